"""What the reports follow, which is a lexicon's emotions and then its axes, and each term's part in them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..base.arrays import reduce_segments
from ..base.errors import EmolexError
from ..lexicon.table import AXES, LIGHT_WEIGHT
from ..scoring import rule
from ..scoring.matching import by_entry, term_of_entry
from ..scoring.scored import Scored
from ..scoring.scorer import Scorer
from ..text.pieces import MARK

NO_TERM = 0  # the entry of a piece that matches nothing


class Leaders(NamedTuple):
    """(segments, measures): the entry of the term that gives most to each value, and how much it gives."""

    entries: np.ndarray
    parts: np.ndarray


class Measures:
    """wanted: names, which may be joined by commas; by default all.

    signed: those that run below zero. lead: the one to sort by, which is valence or else the first.
    """

    def __init__(self, scorer: Scorer, wanted: str | Sequence[str] | None) -> None:
        self._lexicon = lexicon = scorer.lexicon
        every = [*lexicon.emotions, *AXES]
        known = {name.lower(): every.index(name) for name in [*lexicon.emotions, *scorer.legend.axes]}
        names = [
            name.strip().lower() for name in (wanted.split(",") if isinstance(wanted, str) else wanted or ())
        ]
        if unknown := [name for name in names if name not in known]:
            listing = ", ".join(every[i] for i in known.values())
            raise EmolexError(f"the lexicon has no emotion {unknown[0]!r}; it has {listing}")
        self._columns = [known[name] for name in dict.fromkeys(names or known)]
        self.names = [every[i] for i in self._columns]
        below_zero = [*(lexicon.rows.min(axis=0) < 0), *[True] * len(AXES)]
        self.signed = [every[i] for i in self._columns if below_zero[i]]
        self.lead = self.names.index("valence") if "valence" in self.names else 0

    @cached_property
    def _tells(self) -> np.ndarray:
        """By entry, whether the term weighs enough to name anything by, as "with" does not."""
        lexicon = self._lexicon
        tells = lexicon.feeling | (lexicon.weights >= LIGHT_WEIGHT * min(lexicon.weights.max(), 1))
        return by_entry(tells, tells)

    def values(self, scored: Scored) -> np.ndarray:
        """(segments, measures). An axis is NaN where nothing matched."""
        return np.hstack([scored.scores, scored.axes])[:, self._columns]

    def weighted(self, scored: Scored) -> tuple[np.ndarray, np.ndarray]:
        """(pieces, measures) twice: each piece's part of the rule's numerator, and of its denominator."""
        products, weights = rule.weighted(scored.legend, scored.matches)
        columns = [(column, weights) for column in products.T]
        if scored.legend.axes:
            columns += zip(*(part.T for part in rule.weighted_axes(scored.matches)), strict=True)
        above, below = zip(*(columns[i] for i in self._columns), strict=True)
        return np.array(above).T, np.array(below).T

    def parts(self, scored: Scored) -> np.ndarray:
        """(pieces, measures): what each piece gives to its segment's values, in its context."""
        products, weights = self.weighted(scored)
        totals = reduce_segments(np.add, weights, scored.offsets)
        divisors = np.where(totals > 0, totals, 1).repeat(np.diff(scored.offsets), axis=0)
        return products[: len(divisors)] / divisors  # a text's end is in none of its sentences

    def leaders(self, scored: Scored, entries: np.ndarray) -> Leaders:
        """entries: of the segments' pieces."""
        parts, lengths = self.parts(scored), np.diff(scored.offsets)
        tells = self._tells.take(entries) & (scored.matches.kinds != MARK)
        sizes = abs(parts) * tells[: len(parts), None]
        greatest = reduce_segments(np.maximum, sizes, scored.offsets).repeat(lengths, axis=0)
        pieces, columns = ((sizes == greatest) & (sizes > 0)).nonzero()
        at = np.arange(len(lengths)).repeat(lengths).take(pieces), columns
        shape = len(lengths), len(self.names)
        found = Leaders(np.full(shape, NO_TERM, dtype=np.int32), np.zeros(shape, dtype=np.float32))
        found.entries[at], found.parts[at] = entries.take(pieces), parts[pieces, columns]
        return found

    def term(self, entry: int) -> str:
        position, negated = term_of_entry(np.asarray(entry))
        return (
            "(no known word)"
            if position < 0
            else self._lexicon.terms[position] + " (negated)" * bool(negated)
        )

    def best_terms(self, entries: np.ndarray, merits: np.ndarray, count: int) -> list[str]:
        """The terms whose merits add up to most, and to more than nothing. Entries may repeat."""
        distinct, which = np.unique(entries, return_inverse=True)
        sums = np.bincount(which, merits)
        return [self.term(distinct[i]) for i in np.argsort(-sums, kind="stable")[:count] if sums[i] > 0]


def only_words(terms: Iterable[str]) -> list[str]:
    """For pictures: emoji are missing from most fonts, and a lone "!" says little."""
    return [term for term in terms if any(map(str.isalnum, term.removesuffix(" (negated)")))]
