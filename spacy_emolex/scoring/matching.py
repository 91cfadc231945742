"""Units to terms: words, phrases, respellings and negation. The same for scoring and fitting."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..lexicon.card import Reading
from ..text.docs import DocReader
from ..text.languages import word_lists
from ..text.splitting import MARK, NEGATOR, STOP, WORD
from ..text.units import LENGTH_SHIFT, LemmaReader, Units, make_reader
from .phrases import Phrases

# What matching adds to a unit's flags. These bits are saved inside Docs: never renumber them.
KNOWN = 32
CONTINUES = 64  # a phrase's second or later unit
NEGATED = 128

NEGATION_REACH = 8  # units; it bounds a negator in text with no punctuation
_MARK_REACH = np.arange(1, 5)


class Matches(NamedTuple):
    """For each unit, its term's position plus one (0 for none), and its length and flags."""

    terms: np.ndarray
    meta: np.ndarray
    offsets: np.ndarray


class Matcher:
    """positions: a term's key -> its position, below ``size``. excluded: keys that must not match."""

    def __init__(
        self, positions: Mapping[str, int], size: int, reading: Reading, excluded: Iterable[str] = ()
    ) -> None:
        self._positions, self._size = positions, size
        unusual = {key: i for key, i in positions.items() if not key.isalpha()}
        self._stems = {key[:-1]: i for key, i in unusual.items() if key[-1:] == "*" and key[-2:-1].isalnum()}
        self._longest_stem = max(map(len, self._stems), default=0)
        # Ids up to `size` are terms. Later ones are forms that only matter beside another.
        self._extra: dict[str, int] = {}
        self._extra_terms: list[int] = []
        for key in excluded:
            self._add_extra(key, 0)
        lists = word_lists(reading.lang)
        idioms = [self._reserve(first) << 32 | self._reserve(second) for first, second in lists.idioms]
        self._idioms = np.array([*sorted(idioms), 2**62])
        phrases = {
            tuple(map(self._reserve, key.split(" "))): i + 1 for key, i in unusual.items() if " " in key
        }
        self._phrases = Phrases(phrases, size + 1 + len(self._extra_terms))
        self._terms = np.concatenate([np.arange(size + 1), np.array(self._extra_terms, dtype=np.intp)])
        self.reader = make_reader(reading, self._identify)
        self._docs = self.reader if isinstance(self.reader, LemmaReader) else DocReader(self.reader)
        self._lock = threading.Lock()

    def _add_extra(self, form: str, term: int) -> int:
        self._extra_terms.append(term)
        self._extra[form] = self._size + len(self._extra_terms)
        return self._extra[form]

    def _exact(self, form: str) -> int:
        return self._positions.get(form, -1) + 1 or self._extra.get(form, 0)

    def _reserve(self, form: str) -> int:
        return self._exact(form) or self._add_extra(form, self._wildcard(form))

    def _wildcard(self, form: str) -> int:
        for length in range(min(len(form), self._longest_stem), 0, -1):
            if form[:length] in self._stems:
                return self._stems[form[:length]] + 1
        return 0

    def _identify(self, form: str, flags: int) -> int:
        if found := self._exact(form):
            return found
        for spelling in self.reader.splitter.respellings(form):
            if found := self._exact(spelling):
                return found
        return self._wildcard(form) if self._stems and flags & WORD else 0

    def match_texts(self, texts: Sequence[str], negation: bool) -> Matches:
        with self._lock:
            units = self.reader.read_texts(texts)
        return self._match(units, negation)

    def match_docs(self, docs: Sequence[Doc], negation: bool) -> Matches:
        with self._lock:
            units = self._docs.read_docs(docs)
        return self._match(units, negation)

    def _match(self, units: Units, negation: bool) -> Matches:
        ids, meta, offsets = units
        terms = self._terms.take(ids)
        flags = meta.astype(np.uint8)
        phrases = self._phrases.find(ids)
        if phrases is not None:
            starts, lengths, values = phrases
            inside = _ranges(starts, lengths)
            terms[inside] = values.repeat(lengths)
            # A phrase is one term: no word of it negates or ends a clause by itself.
            flags[inside] &= 0xFF ^ (NEGATOR | STOP | MARK)
            meta[inside] |= CONTINUES
            meta[starts] ^= CONTINUES
        _drop_lone_marks(terms, flags, meta)
        if negation:
            self._negate(ids, flags, meta)
        return Matches(terms, meta, offsets)

    def _negate(self, ids: np.ndarray, flags: np.ndarray, meta: np.ndarray) -> None:
        """Flag what follows each negator, up to the clause's end or the next negator."""
        negators = (flags & NEGATOR != 0).nonzero()[0]
        if not len(negators):
            return
        pairs = ids.take(negators) << 32 | ids.take(negators + 1)
        starts = negators[self._idioms.take(self._idioms.searchsorted(pairs)) != pairs] + 1
        stops = (flags & (STOP | NEGATOR) != 0).nonzero()[0]
        ends = np.minimum(stops.take(stops.searchsorted(starts)), starts + NEGATION_REACH)
        while (cut := meta.take(ends) & CONTINUES != 0).any():
            ends += cut  # a phrase is negated whole
        meta[_ranges(starts, ends - starts)] |= NEGATED


def _drop_lone_marks(terms: np.ndarray, flags: np.ndarray, meta: np.ndarray) -> None:
    """A "!" or "?" colours a term shortly before it, and is no evidence alone."""
    marks = (flags & MARK != 0).nonzero()[0]
    if len(marks):
        before = marks[:, None] - _MARK_REACH
        before %= len(terms)  # the last unit is a break, so nothing is found before the start
        reachable = np.logical_and.accumulate(meta[before] >> LENGTH_SHIFT != 0, axis=1)
        backed = (reachable & (terms[before] != 0) & (flags[before] & MARK == 0)).any(axis=1)
        terms[marks[~backed]] = 0


def _ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Every position of these ranges, in order."""
    shifts = (starts - lengths.cumsum() + lengths).repeat(lengths)
    return shifts + np.arange(len(shifts))
