"""A user's own terms and shifters, as the rows and the ``Shifter`` objects of a lexicon."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from ..base.errors import EmolexError
from ..base.settings import checked
from ..text.shifters import Shifter
from .card import Card
from .placement import place, polarity_of

AXES = ("valence", "arousal")
SCALE = "rating_scale"  # in the settings of a VAD lexicon's card: its bottom and top
_SHIFTING = {"like", "negator", "degree", "attention"}
_DEGREE_REACH = 3

Row = Mapping[str, Any]


def is_shifter(row: Row, emotions: Sequence[str]) -> bool:
    return any(name in _SHIFTING and name not in emotions for name in row)


def with_shifters(card: Card, added: Mapping[str, Row], lang: str | None) -> Card:
    """The card with the user's shifters, each in place of the card's own for the same words."""
    replaced, kept = {" ".join(word.lower().split()) for word in added}, []
    for shifter in card.shifters:
        phrases = shifter.phrases
        others = [phrase for phrase in phrases if phrase.lower() not in replaced]
        if others:
            kept.append(shifter if others == phrases else replace(shifter, words=others))
    known = [*card.reading(lang).language.grammar, *card.shifters]
    own = [shifter for word, row in added.items() for shifter in _own_shifters(word, row, known)]
    return replace(card, shifters=[*kept, *own])


def _own_shifters(word: str, row: Row, known: list[Shifter]) -> list[Shifter]:
    """From ``{"like": "very"}``, ``{"negator": True}``, ``{"degree": 1.4}``, or a ``Shifter``'s fields."""
    if "like" in row:
        if len(row) > 1:
            raise EmolexError(f"the added shifter {word!r} has `like`, which takes no other field")
        model = str(row["like"]).lower()
        found = [shifter for shifter in known if model in shifter.phrases]
        if not found:
            raise EmolexError(
                f"{word!r} cannot act like {model!r}, which is no negator or shifter of this lexicon"
            )
        return [replace(shifter, words=[word]) for shifter in found]
    usual = Shifter.negator([]).to_dict() if row.get("negator") else {"kind": "shifter"}
    if "degree" in row and not row.get("negator"):
        usual |= {"until": "join", "reach": _DEGREE_REACH, "own_attention": 0}
    own = {name: value for name, value in row.items() if name != "negator"}
    return [checked(Shifter, usual | own | {"words": [word]}, f"the added shifter {word!r}")]


def own_arrays(
    added: Mapping[str, Row], emotions: list[str], card: Card, has_axes: bool
) -> dict[str, np.ndarray]:
    """The rows and weights of added terms. A valence that is not given follows from the emotions."""
    for term, row in added.items():
        if unknown := set(row) - {*emotions, "weight", *AXES * has_axes}:
            raise EmolexError(
                f"the added term {term!r} has {', '.join(sorted(unknown))}, "
                f"but the lexicon's emotions are {', '.join(emotions)}"
            )
        if not all(isinstance(value, Real) for value in row.values()):
            raise EmolexError(f"the added term {term!r} has a score that is not a number")

    def columns(names: Sequence[str], missing: float) -> np.ndarray:
        return np.array(
            [[row.get(name, missing) for name in names] for row in added.values()], dtype=np.float32
        )

    rows = columns(emotions, 0)
    weights = np.ones(len(rows), dtype=np.float32) if "weight" in emotions else columns(["weight"], 1)[:, 0]
    axes = as_axes(columns(AXES, np.nan), card)
    axes[:, 0] = np.where(np.isnan(axes[:, 0]), implied_valence(rows, emotions, card), axes[:, 0])
    axis_weights = weights[:, None] * ~np.isnan(axes)
    return {"rows": rows, "weights": weights, "axes": np.nan_to_num(axes), "axis_weights": axis_weights}


def as_axes(ratings: np.ndarray, card: Card) -> np.ndarray:
    """From the scale of a VAD lexicon's columns to -1 to 1. Other lexicons' are that already."""
    if SCALE not in card.settings:
        return ratings
    bottom, top = checked(tuple[float, float], card.settings[SCALE], "the lexicon's card is damaged")
    return np.clip((2 * ratings - bottom - top) / (top - bottom or 1), -1, 1)


def implied_valence(rows: np.ndarray, emotions: list[str], card: Card) -> np.ndarray:
    """The strongest positive emotion less the strongest negative one. Surprise is neither."""
    sides = [
        None if name == "surprise" else polarity_of(quadrant)
        for name, (_, quadrant) in place(emotions, card.placement).items()
    ]
    positive, negative = (
        rows[:, [side == wanted for side in sides]].max(axis=1, initial=0)
        for wanted in ("positive", "negative")
    )
    return positive - negative
