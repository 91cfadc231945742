"""Ratings on a scale, such as NRC VAD's, whose neutral point is its middle and not 0."""

import warnings
from dataclasses import replace

import numpy as np

from .table import Lexicon

VAD = ("valence", "arousal", "dominance")
#: Columns that measure something other than an emotion, and so are never a label.
DIMENSIONS = (*VAD, "score", "value", "polarity", "sentiment")
_SCALES = ((0, 1), (1, 5), (1, 7), (1, 9), (0, 10), (0, 100))


def _midpoint(lowest: float, highest: float, name: str) -> float:
    """Of the narrowest usual scale that the ratings fit. One that goes below 0 is centred on 0."""
    if lowest < 0:
        return 0.0
    for bottom, top in _SCALES:
        if bottom <= lowest and highest <= top and (top == 1 or 2 * highest > bottom + top):
            return (bottom + top) / 2
    middle = (lowest + highest) / 2
    message = f"ratings from {lowest:g} to {highest:g} fit no usual scale, so {middle:g} is taken as neutral"
    warnings.warn(f"{name}: {message}", stacklevel=2)
    return middle


def with_midpoint(lexicon: Lexicon, ratings: np.ndarray) -> Lexicon:
    """A VAD lexicon that rests at its scale's midpoint, and is mirrored round it after a negator.

    ratings: its rows, with NaN for a missing one. Any other lexicon is unchanged.
    """
    if not set(lexicon.emotions) <= set(VAD) or np.isnan(ratings).all():
        return lexicon
    middle = _midpoint(float(np.nanmin(ratings)), float(np.nanmax(ratings)), lexicon.card.name)
    card = replace(lexicon.card, resting=dict.fromkeys(lexicon.emotions, middle))
    lexicon = replace(lexicon, rows=np.nan_to_num(ratings, nan=middle), card=card)
    if lexicon.negated_rows is not None:
        return lexicon
    return replace(lexicon, negated_rows=2 * middle - lexicon.rows, negated_weights=lexicon.weights)
