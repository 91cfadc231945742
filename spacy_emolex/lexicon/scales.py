"""Ratings on a scale, such as NRC VAD's, whose neutral point is its middle and not 0."""

import warnings
from dataclasses import replace

import numpy as np

from .editing import AXES, SCALE, as_axes
from .table import Lexicon

VAD = ("valence", "arousal", "dominance")
#: Columns that measure something other than an emotion, and so are never a label.
DIMENSIONS = (*VAD, "score", "value", "polarity", "sentiment")
_SCALES = ((0, 1), (1, 5), (1, 7), (1, 9), (0, 10), (0, 100))
_SIGNED_TOPS = (1, 2, 3, 4, 5, 10, 100)


def _scale(lowest: float, highest: float, name: str) -> tuple[float, float]:
    """The narrowest usual scale that the ratings fit. One that goes below 0 is centred on 0."""
    if lowest < 0:
        size = max(-lowest, highest)
        size = next((top for top in _SIGNED_TOPS if size <= top), size)
        return -size, size
    for bottom, top in _SCALES:
        if bottom <= lowest and highest <= top and (top == 1 or 2 * highest > bottom + top):
            return bottom, top
    middle = (lowest + highest) / 2
    message = f"ratings from {lowest:g} to {highest:g} fit no usual scale, so {middle:g} is taken as neutral"
    warnings.warn(f"{name}: {message}", stacklevel=2)
    return lowest, highest


def with_midpoint(lexicon: Lexicon, ratings: np.ndarray) -> Lexicon:
    """A VAD lexicon that rests at its scale's midpoint, and is mirrored round it after a negator.

    ratings: its rows, with NaN for a missing one. Any other lexicon is unchanged.
    """
    if not set(lexicon.emotions) <= set(VAD) or np.isnan(ratings).all():
        return lexicon
    scale = _scale(float(np.nanmin(ratings)), float(np.nanmax(ratings)), lexicon.card.name)
    middle = sum(scale) / 2
    resting, settings = dict.fromkeys(lexicon.emotions, middle), lexicon.card.settings | {SCALE: list(scale)}
    card = replace(lexicon.card, resting=resting, settings=settings)
    lexicon = replace(lexicon, rows=np.nan_to_num(ratings, nan=middle), card=card)
    if lexicon.negated_rows is None:
        lexicon = replace(lexicon, negated_rows=2 * middle - lexicon.rows, negated_weights=lexicon.weights)
    return with_rated_axes(lexicon)


def with_rated_axes(lexicon: Lexicon) -> Lexicon:
    """A VAD lexicon with its ratings also as axes, from -1 to 1. Any other lexicon is unchanged."""
    if SCALE not in lexicon.card.settings:
        return lexicon
    arrays, rated = lexicon.arrays(), np.isin(AXES, lexicon.emotions)
    columns = [lexicon.emotions.index(axis) if axis in lexicon.emotions else 0 for axis in AXES]
    for prefix in ("", "negated_"):
        if f"{prefix}rows" in arrays:
            arrays[f"{prefix}axes"] = as_axes(arrays[f"{prefix}rows"][:, columns], lexicon.card) * rated
            arrays[f"{prefix}axis_weights"] = np.outer(arrays[f"{prefix}weights"], rated)
    return Lexicon(lexicon.terms, lexicon.emotions, card=lexicon.card, **arrays)
