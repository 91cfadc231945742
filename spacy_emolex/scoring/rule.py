"""The scoring rule, over segments of matches. Segment i is ``offsets[i]:offsets[i + 1]``, be it a text,
a sentence or a token.

    score = sum(attention_i * w_i * degree_i * row_i) / sum(attention_i * w_i)
"""

import numpy as np

from ..base.arrays import reduce_segments
from ..text.pieces import SYMBOL, WORD
from .legend import Legend
from .matches import Matches

#: For each piece, its part of the numerator and of the denominator.
Sides = tuple[np.ndarray, np.ndarray]


def shifted(rows: np.ndarray, degree: np.ndarray, weights: np.ndarray, limit: float = 1.0) -> np.ndarray:
    """``weights * degree_i * row_i``, with the last two kept within the lexicon's scale.

    rows: (n, E). weights: (n,), or (E, n) for one a column. Gives (n, E) in column order, which is
    quicker to sum.
    """
    products = np.multiply(rows.T, weights * degree, order="C")
    if len(raised := (degree > 1).nonzero()[0]):
        values = np.minimum(np.maximum(rows[raised].T * degree.take(raised), -limit), limit)
        products[:, raised] = values * weights.take(raised, axis=-1)
    return products.T


def weighted(legend: Legend, matches: Matches) -> Sides:
    weights = np.multiply(matches.weights, matches.attention, dtype=np.float64)
    return shifted(matches.rows, matches.degree, weights, legend.limit), weights


def weighted_mean(
    products: np.ndarray, weights: np.ndarray, offsets: np.ndarray, empty: float | list[float] = 0
) -> np.ndarray:
    """(segments, E) float32. empty: the scores of a segment with no weight."""
    sums, totals = (reduce_segments(np.add, part, offsets) for part in (products, weights))
    totals = totals if totals.ndim == 2 else totals[:, None]
    return np.where(totals > 0, sums / np.where(totals > 0, totals, 1), empty).astype(np.float32)


def weighted_axes(matches: Matches) -> Sides:
    """As ``weighted``, for valence and arousal, which each have weights of their own."""
    weights = np.multiply(matches.entries["axis_weights"].T, matches.attention, order="C", dtype=np.float64)
    return shifted(matches.entries["axes"], matches.degree, weights), weights.T


def axes(legend: Legend, matches: Matches, offsets: np.ndarray) -> np.ndarray:
    """(segments, 2) valence and arousal. NaN where nothing matched, or the lexicon lacks the axis."""
    values = np.full((len(offsets) - 1, 2), np.nan, dtype=np.float32)
    if legend.axes:
        wanted = has_evidence(matches, offsets)[:, None] & legend.has_axis
        np.copyto(values, weighted_mean(*weighted_axes(matches), offsets), where=wanted)
    return values


def coverage(matches: Matches, offsets: np.ndarray) -> np.ndarray:
    """The share of each segment's words that are known. A known emoticon counts as a word."""
    known = matches.known & (matches.kinds <= SYMBOL)
    words = reduce_segments(np.add, known | (matches.kinds == WORD), offsets)
    return reduce_segments(np.add, known, offsets) / np.maximum(words, 1)


def has_evidence(matches: Matches, offsets: np.ndarray) -> np.ndarray:
    """Whether any term matched in each segment."""
    return reduce_segments(np.maximum, matches.known, offsets)
