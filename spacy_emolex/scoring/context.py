"""What the shifters do to each piece: negation, degree and attention."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..base.arrays import ranges
from ..text.pieces import WORD
from ..text.shifters import Shifter
from .clauses import BOUNDARIES, JOIN, PAUSE, Clauses
from .cues import any_within
from .phrases import Spans

_MOST_FACTOR = 1e6


class Shifts(NamedTuple):
    """Each use of a shifter: its number, its own pieces ``starts:ends``, and those that it acts on."""

    shifters: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    firsts: np.ndarray
    lasts: np.ndarray


@dataclass(frozen=True)
class Context:
    """For each piece, and then the shifts that made it so."""

    negated: np.ndarray
    degree: np.ndarray
    attention: np.ndarray
    shifts: Shifts


_NO_SHIFTS = Shifts(*np.zeros((5, 0), dtype=np.intp))


class Effects:
    """Applies some shifters, whose fields it holds as arrays. feeling: as a lexicon's, by term."""

    def __init__(self, shifters: Sequence[Shifter], feeling: np.ndarray, negation: bool) -> None:
        def column(value: Callable[[Shifter], Any], kind: type = bool) -> np.ndarray:
            return np.array(list(map(value, shifters)), dtype=kind)

        self._feeling = feeling
        self._boundary = column(lambda s: BOUNDARIES.get(s.boundary or "", 0), np.uint8)
        self._is_idiom = column(lambda s: s.kind == "idiom")
        self._is_abbreviation = column(lambda s: s.kind == "abbreviation")
        self._acts = column(lambda s: s.has_scope or s.own_attention != 1)
        self._asks_feeling = column(lambda s: s.feeling_follows is not None)
        self._wants_feeling = column(lambda s: s.feeling_follows)
        self._until = column(lambda s: BOUNDARIES[s.until], np.intp)
        self._reach = column(lambda s: s.reach, np.intp)
        self._backward = column(lambda s: s.has_scope and s.side in ("previous", "both", "last_sentence"))
        self._forward = column(lambda s: s.has_scope and s.side in ("next", "both", "past_aside"))
        self._past_aside = column(lambda s: s.side == "past_aside")
        self._last_sentence = column(lambda s: s.side == "last_sentence")
        self._negates = column(lambda s: negation and s.negation is True)
        self._affirms = column(lambda s: s.negation is False)
        self._restores = column(lambda s: s.restores)
        self._only_strengthens = column(lambda s: s.degree > 1 and s.negation is None and s.side == "next")
        self._degree = column(lambda s: s.degree, np.float32)
        self._attention = column(lambda s: s.attention, np.float32)
        self._own_attention = column(lambda s: s.own_attention, np.float32)

    def clauses(self, uses: Spans, punctuation: Clauses, in_phrase: np.ndarray) -> Clauses:
        """The boundaries of punctuation, with those that words make and unmake."""
        if not len(uses.starts):
            return punctuation
        boundaries, levels = punctuation.boundaries.copy(), self._boundary.take(uses.values)
        levels[self._is_idiom.take(uses.values) & in_phrase.take(uses.starts)] = 0
        np.maximum.at(boundaries, uses.starts, levels)
        boundaries[uses.ends[self._is_abbreviation.take(uses.values)] - 1] = PAUSE
        return Clauses(boundaries)

    def apply(self, uses: Spans, clauses: Clauses, kinds: np.ndarray, terms: np.ndarray) -> Context:
        negated = np.zeros(len(terms), dtype=bool)
        degree, attention = np.ones((2, len(terms)), dtype=np.float32)
        uses = self._acting(uses, clauses, terms)
        if not len(uses.starts):
            return Context(negated, degree, attention, _NO_SHIFTS)
        which, starts, ends, firsts, lasts = shifts = self._scopes(uses, clauses, kinds)

        def pieces_of(chosen: np.ndarray) -> np.ndarray:
            at = chosen.take(which).nonzero()[0]
            return ranges(firsts.take(at), lasts.take(at) - firsts.take(at)) if len(at) else at

        if len(denied := pieces_of(self._negates)):
            # Never an emoticon or a mark.
            negated[denied] = (kinds.take(denied) == WORD) | (clauses.boundaries.take(denied) == 0)
            negated[pieces_of(self._affirms)] = False
            # "Not very good" is no worse than "not good".
            np.copyto(lasts, firsts, where=self._only_strengthens.take(which) & negated.take(starts))
        _multiply(degree, firsts, lasts, self._degree.take(which))
        _multiply(attention, firsts, lasts, self._attention.take(which))
        if len(restored := pieces_of(self._restores)):
            degree[restored], attention[restored] = np.maximum(degree[restored], 1), 1
        _multiply(attention, starts, ends, self._own_attention.take(which))
        return Context(negated, degree, attention, shifts)

    def _acting(self, uses: Spans, clauses: Clauses, terms: np.ndarray) -> Spans:
        acts = self._acts.take(uses.values)
        if len(asking := self._asks_feeling.take(uses.values).nonzero()[0]):
            _, ends, which = uses.take(asking)
            limits = np.minimum(clauses.end(JOIN, ends), ends + self._reach.take(which))
            acts[asking] &= any_within(self._feeling, terms, ends, limits) == self._wants_feeling.take(which)
        return uses.take(acts.nonzero()[0])

    def _scopes(self, uses: Spans, clauses: Clauses, kinds: np.ndarray) -> Shifts:
        starts, ends, which = uses
        firsts, lasts = ends.copy(), starts.copy()
        if len(at := self._past_aside.take(which).nonzero()[0]):
            firsts[at] = clauses.past_aside(ends.take(at), kinds)
        if len(at := self._last_sentence.take(which).nonzero()[0]):
            lasts[at] = clauses.end_of_last_sentence(starts.take(at))
        forward, backward = (side.take(which).nonzero()[0] for side in (self._forward, self._backward))
        after, before = firsts.take(forward), lasts.take(backward)
        if len(forward):
            own = which.take(forward)
            lasts[forward] = np.minimum(
                clauses.end(self._until.take(own), after), after + self._reach.take(own)
            )
        if len(backward):
            own = which.take(backward)
            firsts[backward] = np.maximum(
                clauses.start(self._until.take(own), before), before - self._reach.take(own)
            )
        return Shifts(which, starts, ends, firsts, np.maximum(firsts, lasts))


def _multiply(values: np.ndarray, starts: np.ndarray, ends: np.ndarray, factors: np.ndarray) -> None:
    """Multiply each run of values by its factor. Runs may overlap."""
    if len(at := (factors != 1).nonzero()[0]):
        starts, factors = starts.take(at), factors.take(at)
        lengths = ends.take(at) - starts
        with np.errstate(over="ignore"):
            np.multiply.at(values, ranges(starts, lengths), factors.repeat(lengths))
        np.minimum(values, _MOST_FACTOR, out=values)
