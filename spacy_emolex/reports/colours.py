"""Okabe and Ito's palette, which colour-blind readers can tell apart."""

from collections.abc import Sequence

PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#F0E442")
SERIES = PALETTE[:6]  # for groups: yellow is too faint for a thin line
GREY = "#777777"
_AXES = {"valence": "#222222", "arousal": "#666666"}
_USUAL = {"sadness": 0, "anger": 1, "disgust": 2, "fear": 3, "joy": 4, "surprise": 5}


def colours_for(names: Sequence[str]) -> dict[str, str]:
    """The six basic emotions always get the same colours. Names beyond the palette are grey."""
    free = (colour for i, colour in enumerate(PALETTE) if i not in map(_USUAL.get, names))
    fixed = _AXES | {name: PALETTE[i] for name, i in _USUAL.items()}
    return {name: fixed.get(name) or next(free, GREY) for name in names}
