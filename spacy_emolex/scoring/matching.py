"""Pieces to matches in context: words, phrases and shifters. The same for scoring and fitting."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..lexicon.table import Lexicon
from ..text.lemmas import reader_for
from ..text.pieces import BREAK, MARK, Pieces
from ..text.reading import Reading
from ..text.splitting import Splitter
from .clauses import BY_KIND, Clauses
from .context import Context, Effects
from .cues import Cues, Wording
from .index import LEFT_OUT, Index
from .phrases import Phrases, Spans, longest_first

_MARK_REACH = np.arange(1, 5, dtype=np.intp)


@dataclass(frozen=True)
class Found:
    """What each piece matches.

    terms: its term's position plus one, or 0.
    continues: it is a phrase's second or later piece.
    boundaries: how strong an end of a clause it is.
    """

    pieces: Pieces
    terms: np.ndarray
    continues: np.ndarray
    boundaries: np.ndarray
    context: Context

    @property
    def entries(self) -> np.ndarray:
        """Each piece's row in a table made by ``by_entry``."""
        return 2 * self.terms + self.context.negated


def by_entry(plain: np.ndarray, negated: np.ndarray | None) -> np.ndarray:
    """One table for ``Found.entries``: zeros for no match, then each term as it is and negated."""
    table = np.zeros((len(plain) + 1, 2, *plain.shape[1:]), dtype=plain.dtype)
    table[1:, 0] = plain
    if negated is not None:
        table[1:, 1] = negated
    return table.reshape(-1, *plain.shape[1:])


def term_of_entry(entries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each entry's position in the lexicon, and whether it is negated."""
    return entries // 2 - 1, entries % 2 == 1


class Matcher:
    """Holds no state that changes with use, so threads may share one."""

    def __init__(self, lexicon: Lexicon, reading: Reading, negation: bool = True) -> None:
        self.reading, self.reader = reading, reader_for(reading)
        keys, terms = lexicon.keys_by_rank(reading)
        shifters = [*reading.language.grammar, *lexicon.card.shifters]
        wording, excluded = Wording.of(shifters), lexicon.card.excluded
        cue_keys = Splitter(reading.by_token()).keys(wording.phrases)
        self._feeling = feeling = np.append(False, lexicon.feeling)
        others = np.array([LEFT_OUT, 0], dtype=np.intp).repeat([len(excluded), len(cue_keys)])
        self._index = index = Index(
            [*keys, *excluded, *cue_keys], np.append(terms + 1, others), feeling, reading
        )
        starts, ends = index.offsets[:-1], index.offsets[1:]
        self.lengths = np.ones(len(lexicon), dtype=np.intp)  # of each term, in pieces
        self.lengths[terms] = (ends - starts)[: len(keys)]

        several = (ends - starts > 1).nonzero()[0]
        self._phrases = Phrases(index.ids, starts[several], ends[several])
        self._term_of_phrase = np.zeros(self._phrases.count, dtype=np.intp)
        own = (several < len(keys)).nonzero()[0][::-1]
        self._term_of_phrase[self._phrases.numbers[own]] = terms[several[own]] + 1
        self._first_phrase_cue = len(index.term_of)
        cues = index.ids.take(starts)
        cues[several] = self._first_phrase_cue + self._phrases.numbers
        count = self._first_phrase_cue + self._phrases.count
        counts = np.append(False, lexicon.counts).take(index.term_of)
        self._cues = Cues(shifters, wording, cues[len(cues) - len(cue_keys) :], count, counts)
        self.shifters, self._effects = shifters, Effects(shifters, feeling, negation)

    def match_texts(self, texts: Sequence[str]) -> Found:
        return self.match(self.reader.read_texts(texts))

    def match(self, pieces: Pieces) -> Found:
        exact = self._index.exact(pieces.forms)
        ids = self._index.nearest(pieces, exact)
        terms, size = self._index.term_of.take(ids), len(ids)
        phrases, cues = self._runs(ids)
        words = (
            ids
            if self.reading.tidy
            else exact
            if pieces.written is None
            else self._index.exact(pieces.written)
        )
        at = self._cues.is_cue.take(words).nonzero()[0]
        cues.append(Spans(at, at + 1, words.take(at)))

        # A phrase is one term: no part of it ends a clause by itself.
        in_phrase, punctuation = np.zeros(size, dtype=bool), BY_KIND.take(pieces.kinds)
        if len(phrases.starts):
            lengths, inside = phrases.ends - phrases.starts, phrases.pieces()
            terms[inside], in_phrase[inside], punctuation[inside] = phrases.values.repeat(lengths), True, 0
        _drop_lone_marks(terms, pieces.kinds, in_phrase)

        clauses = Clauses(punctuation)
        uses = self._cues.uses(Spans.joined(cues), pieces, words, clauses, phrases)
        clauses = self._effects.clauses(uses, clauses, in_phrase)
        context = self._effects.apply(uses, clauses, pieces.kinds, terms)
        if len(phrases.starts):
            firsts = phrases.starts.repeat(lengths)
            context.negated[phrases.starts] |= context.negated[phrases.ends - 1]  # by a negator that follows
            for values in (context.negated, context.degree, context.attention):
                values[inside] = values.take(firsts)
            in_phrase[phrases.starts] = False
        return Found(pieces, terms, in_phrase, clauses.boundaries, context)

    def _by_rank(self, spans: Spans) -> list[Spans]:
        """Unspaced words often overlap. One of feeling then wins: 不高兴 holds 高兴, not 不高."""
        if not self.reading.language.whole_words:
            return [spans]
        feels = self._feeling.take(spans.values)
        return [spans.take(~feels), spans.take(feels)]

    def _runs(self, ids: np.ndarray) -> tuple[Spans, list[Spans]]:
        """The terms of several words, which never overlap, and the cues of several words."""
        terms, cues = [], []
        for starts, ends, numbers in self._phrases.find(ids):
            found = Spans(starts, ends, self._term_of_phrase.take(numbers))
            if len(whole := found.values.nonzero()[0]):
                terms += self._by_rank(found.take(whole))
            found = Spans(starts, ends, numbers + self._first_phrase_cue)
            if len(whole := self._cues.is_cue.take(found.values).nonzero()[0]):
                cues.append(found.take(whole))
        return longest_first(terms, len(ids)), cues


def _drop_lone_marks(terms: np.ndarray, kinds: np.ndarray, in_phrase: np.ndarray) -> None:
    """A "!" or "?" colours a term shortly before it, and is no evidence alone."""
    marks = ((kinds == MARK) > in_phrase).nonzero()[0]
    if len(marks):
        before = (marks[:, None] - _MARK_REACH) % len(terms)  # the last piece is an end
        reachable = np.logical_and.accumulate(kinds.take(before) < BREAK, axis=1)
        backing = (terms.take(before) != 0) & ((kinds.take(before) != MARK) | in_phrase.take(before))
        terms[marks[~(reachable & backing).any(axis=1)]] = 0
