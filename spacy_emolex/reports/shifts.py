"""What each shifter did in a text, in words."""

from dataclasses import dataclass

import numpy as np

from ..scoring.matching import Found
from ..text.shifters import Shifter

_NAMED_TERMS = 4


@dataclass(frozen=True)
class Shift:
    """One use of a shifter. acts_on: the terms that count and that it changed."""

    text: str
    start: int
    end: int
    kind: str
    effect: str
    acts_on: list[str]

    def row(self) -> dict[str, str]:
        named = ", ".join(self.acts_on[:_NAMED_TERMS]) + ", ..." * (len(self.acts_on) > _NAMED_TERMS)
        return {"shifter": self.text, "kind": self.kind, "effect": self.effect, "on": named}


def effect_of(shifter: Shifter) -> str:
    """On other words or, if it has none, on its own."""
    effects = {
        "negates": shifter.negation is True,
        "lifts negation": shifter.negation is False,
        "restores": shifter.restores and shifter.negation is None,
        f"degree x{shifter.degree:g}": shifter.degree != 1,
        f"attention x{shifter.attention:g}": shifter.attention != 1,
        f"own attention x{shifter.own_attention:g}": shifter.own_attention != 1 and not shifter.has_scope,
    }
    return ", ".join(effect for effect, holds in effects.items() if holds)


def _terms(pieces: list[int], continues: np.ndarray) -> list[list[int]]:
    """These pieces, with those of one phrase together: a Chinese word is a phrase of characters."""
    runs: list[list[int]] = []
    for i in pieces:
        if runs and continues[i] and runs[-1][-1] == i - 1:
            runs[-1].append(i)
        else:
            runs.append([i])
    return runs


def shifts_in(text: str, found: Found, shifters: list[Shifter], counts: np.ndarray) -> list[Shift]:
    """The uses that changed anything, in order. counts: by piece, whether it weighs enough to name."""
    starts, ends = found.pieces.starts.tolist(), found.pieces.ends.tolist()
    shifts = []
    for which, start, end, first, last in zip(*(part.tolist() for part in found.context.shifts), strict=True):
        shifter = shifters[which]
        reached = (
            [i for i in range(first, last) if not start <= i < end]
            if shifter.has_scope
            else range(start, end)
        )
        if shifter.negation and not shifter.restores:
            reached = [i for i in reached if found.context.negated[i]]
        runs = _terms([i for i in reached if counts[i]], found.continues)
        if words := [text[starts[run[0]] : ends[run[-1]]] for run in runs]:
            start, end = starts[start], ends[end - 1]
            shifts.append(Shift(text[start:end], start, end, shifter.kind, effect_of(shifter), words))
    once = {(shift.start, shift.effect, *shift.acts_on): shift for shift in shifts}
    return sorted(once.values(), key=lambda shift: shift.start)
