"""Okabe and Ito's palette, which colour-blind readers can tell apart."""

from collections.abc import Sequence

PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#F0E442")
GREY = "#777777"
_USUAL = {"sadness": 0, "anger": 1, "disgust": 2, "fear": 3, "joy": 4, "surprise": 5}


def colours_for(names: Sequence[str]) -> dict[str, str]:
    """The six basic emotions always get the same colours. Names beyond the palette are grey."""
    free = (colour for i, colour in enumerate(PALETTE) if i not in map(_USUAL.get, names))
    return {name: PALETTE[_USUAL[name]] if name in _USUAL else next(free, GREY) for name in names}
