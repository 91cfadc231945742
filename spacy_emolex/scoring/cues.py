"""Find the shifters in a batch of pieces, and keep the uses whose conditions hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from ..base.arrays import offsets_of, ranges, reduce_segments, unique
from ..text.pieces import Pieces
from ..text.shifters import ANY_NAME, Shifter, spelled_out
from .clauses import PAUSE, SENTENCE, Clauses
from .names import find_names
from .phrases import Spans


@dataclass(frozen=True)
class Wording:
    """Every phrase of some shifters, to be indexed with the lexicon's terms.

    owners: the shifter of each of the first phrases. The rest are the words of conditions.
    lists: (shifter, condition) -> its words' places among the phrases.
    """

    phrases: list[str]
    owners: np.ndarray
    lists: dict[tuple[int, str], slice]

    @classmethod
    def of(cls, shifters: Sequence[Shifter]) -> "Wording":
        own = [spelled_out([word for word in shifter.words if word != ANY_NAME]) for shifter in shifters]
        phrases, lists = [phrase for words in own for phrase in words], {}
        for i, shifter in enumerate(shifters):
            for name, words in shifter.conditions.items():
                start = len(phrases)
                phrases += spelled_out(words)
                lists[i, name] = slice(start, len(phrases))
        return cls(phrases, np.arange(len(own), dtype=np.intp).repeat(list(map(len, own))), lists)


class Cues:
    """A cue is a word's id or, after all of those, a phrase's number. It may belong to several shifters.

    cues: that of each phrase of the wording. count: how many cues there can be.
    counts: by id, whether the word has any weight.
    """

    def __init__(
        self, shifters: Sequence[Shifter], wording: Wording, cues: np.ndarray, count: int, counts: np.ndarray
    ) -> None:
        self._shifters, self._counts = shifters, counts
        own = cues[: len(wording.owners)]
        pairs = unique((own * len(shifters) + wording.owners)[own > 0])
        self._owners = pairs % len(shifters)
        self._offsets = offsets_of(np.bincount(pairs // len(shifters), minlength=count))
        self.is_cue = np.diff(self._offsets) > 0
        self._lists = {key: np.zeros(count, dtype=bool) for key in wording.lists}
        for key, places in wording.lists.items():
            self._lists[key][cues[places]] = True
        self._naming = [i for i, shifter in enumerate(shifters) if ANY_NAME in shifter.words]
        self._conditional = np.array([bool(s.when or s.conditions) for s in shifters])

    def uses(self, found: Spans, pieces: Pieces, ids: np.ndarray, clauses: Clauses, phrases: Spans) -> Spans:
        """From cues to the shifters that act there.

        clauses: by punctuation alone. phrases: the terms of several words.
        """
        firsts = self._offsets.take(found.values)
        counts = self._offsets.take(found.values + 1) - firsts
        which = np.arange(len(counts), dtype=np.intp).repeat(counts)
        parts = [
            Spans(found.starts.take(which), found.ends.take(which), self._owners.take(ranges(firsts, counts)))
        ]
        for i in self._naming:
            names = find_names(pieces, clauses, ids, self._counts, self._lists.get((i, "followed_by")))
            if len(names):
                parts.append(Spans(names, names + 1, np.full(len(names), i, dtype=np.intp)))
        uses = Spans.joined(parts)
        doubtful = self._conditional.take(uses.values).nonzero()[0]
        if len(doubtful):
            holds, owners = np.ones(len(uses.starts), dtype=bool), uses.values.take(doubtful)
            for i in np.bincount(owners).nonzero()[0].tolist():
                own = doubtful[owners == i]
                holds[own] = self._holds(i, uses.starts.take(own), uses.ends.take(own), pieces, ids, clauses)
            uses = uses.take(holds.nonzero()[0])
        return _outermost(uses, phrases, len(ids))

    def _holds(
        self, i: int, starts: np.ndarray, ends: np.ndarray, pieces: Pieces, ids: np.ndarray, clauses: Clauses
    ) -> np.ndarray:
        shifter, tests = self._shifters[i], []
        if shifter.when == "opens":
            tests.append(clauses.boundaries.take(starts - 1) >= SENTENCE)
        if shifter.when == "closes":
            tests.append(clauses.boundaries.take(ends) >= PAUSE)
        if shifter.when in ("capitalised", "before_name"):
            tests.append(pieces.capitalised.take(starts))
        if shifter.when == "before_name":
            tests.append(pieces.capitalised.take(ends))
        if shifter.unless:
            tests.append(~self._lists[i, "unless"].take(ids.take(starts)))
        if shifter.not_after:
            tests.append(~self._lists[i, "not_after"].take(ids.take(starts - 1)))
        if shifter.opened_by:
            tests.append(self._lists[i, "opened_by"].take(ids.take(clauses.start(PAUSE, starts))))
        if shifter.after:
            firsts = np.maximum(clauses.start(PAUSE, starts), starts - shifter.reach)
            tests.append(any_within(self._lists[i, "after"], ids, firsts, starts))
        return reduce(np.logical_and, tests, np.ones(len(starts), dtype=bool))


def any_within(table: np.ndarray, ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Whether each run of pieces holds an id that is true in the table."""
    lengths = ends - starts
    return reduce_segments(np.maximum, table.take(ids.take(ranges(starts, lengths))), offsets_of(lengths))


def _outermost(uses: Spans, phrases: Spans, size: int) -> Spans:
    """Drop each use that lies inside a longer one, or inside a longer term."""
    longer = Spans.joined([uses.take((uses.ends - uses.starts > 1).nonzero()[0]), phrases])
    if not len(longer.starts):
        return uses
    # For each piece, how far the runs reach that open at it, and those that pass over it.
    opening, passing = np.zeros((2, size), dtype=np.int32)
    ends = longer.ends.astype(np.int32)
    np.maximum.at(opening, longer.starts, ends)
    lengths = longer.ends - longer.starts - 1
    np.maximum.at(passing, ranges(longer.starts + 1, lengths), ends.repeat(lengths))
    free = (opening.take(uses.starts) <= uses.ends) & (passing.take(uses.starts) < uses.ends)
    return uses.take(free.nonzero()[0])
