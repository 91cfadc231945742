"""A smooth stand-in for macro-F1, which a search can climb.

It is the F1 of decisions that run from 0 to 1, with a little of the log-likelihood, which still has a
slope for a text that is far on the wrong side.
"""

import numpy as np
from scipy.special import expit, log_expit, log_softmax

_SHARPNESS = 3.0
_LIKELIHOOD_SHARE = 0.15

Slopes = tuple[float, np.ndarray]  # a value, and its slopes


def _soft_f1(decided: np.ndarray, present: np.ndarray) -> Slopes:
    totals = decided.sum(axis=0) + present.sum(axis=0) + 1
    values = 2 * (decided * present).sum(axis=0) / totals
    return values.mean(), (2 * present - values) / totals / len(values)


def _each_by_itself(logits: np.ndarray, present: np.ndarray) -> Slopes:
    decided, rates = expit(logits), (present.sum(axis=0) + 1) / (len(present) + 2)
    # F1 gains by giving a rare label sooner than its odds would.
    shares = _LIKELIHOOD_SHARE * np.where(present, 1.2 * np.sqrt((1 - rates) / rates), 1) / len(present)
    value, slopes = _soft_f1(decided, present)
    return (
        value + (shares * log_expit(np.where(present, logits, -logits))).sum(),
        slopes * decided * (1 - decided) + shares * (present - decided),
    )


def _one_of_all(logits: np.ndarray, present: np.ndarray) -> Slopes:
    logarithms = log_softmax(logits, axis=1)
    decided, shares = np.exp(logarithms), present / (present.sum(axis=0) + 2) ** 0.6
    shares *= _LIKELIHOOD_SHARE / max(shares.sum(), 1e-9)
    value, slopes = _soft_f1(decided, present)
    d_logarithms = slopes * decided + shares
    return value + (shares * logarithms).sum(), d_logarithms - decided * d_logarithms.sum(
        axis=1, keepdims=True
    )


def merit(margins: np.ndarray, present: np.ndarray, *, thresholded: bool) -> Slopes:
    """margins: (texts, labels) the logarithm of each score over its threshold. With none, the top wins."""
    value, slopes = (_each_by_itself if thresholded else _one_of_all)(_SHARPNESS * margins, present)
    return value, _SHARPNESS * slopes
