"""One scorer for every lexicon and every way in, and ``score()`` for raw texts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..base.batches import batched_by_size
from ..base.errors import EmolexError, check_choice
from ..base.files import PathLike
from ..lexicon.card import METHODS
from ..lexicon.loading import default_name
from ..lexicon.placement import Placement, place
from ..lexicon.table import Lexicon
from ..tables.table import Table
from ..text.sentences import sentence_spans
from ..text.units import visible_length
from . import rule as scoring
from .labels import Labelling, choose
from .matching import KNOWN, NEGATED, Matcher, Matches

BATCH_CHARS = 100_000  # small enough for a batch's arrays to stay in the processor's cache


class Scored(NamedTuple):
    """Segments of text, scored. ``terms`` holds each entry's position in the lexicon plus one."""

    terms: np.ndarray
    entries: np.ndarray
    offsets: np.ndarray
    scores: np.ndarray


class Scorer:
    """A lexicon made ready to score. The keywords are the component's settings."""

    def __init__(
        self,
        lexicon: Lexicon,
        *,
        method: str | None = None,
        negation: bool = True,
        lang: str | None = None,
        model: str | None = None,
        placement: Placement | None = None,
    ) -> None:
        card = lexicon.card
        method = method or card.method
        check_choice("method", method, METHODS)
        if method == "svm" and card.svm is None:
            raise EmolexError("method svm needs a lexicon built with one: emolex build emoticons --svm 50")
        self.lexicon, self.negation = lexicon, negation
        self.reading = card.reading(lang, model)
        self.matcher = Matcher(lexicon.positions, len(lexicon), self.reading, card.excluded)
        self.labelling = Labelling(
            lexicon.emotions,
            method,
            [
                None if name in card.dimensions else card.thresholds.get(name, 0.0)
                for name in lexicon.emotions
            ],
            list(place(lexicon.emotions, card.placement | (placement or {})).values()),
            card.svm["bias"] if card.svm else 0.0,
            self.reading.lang,
        )
        self._table = self._make_table()

    def _make_table(self) -> np.ndarray:
        """Entries by term: row ``2 * term`` as it is, and the next row negated. Term 0 is no match."""
        lexicon, size = self.lexicon, len(self.lexicon.emotions)
        table = np.zeros((len(lexicon) + 1, 2, self.labelling.width), dtype=np.float32)
        plain, negated = table[1:, 0], table[1:, 1]
        plain[:, :size], plain[:, size] = lexicon.rows, lexicon.weights
        if lexicon.negated_rows is not None:
            negated[:, :size], negated[:, size] = lexicon.negated_rows, lexicon.negated_weights
        if self.labelling.method != "mean":
            table[:, :, size + 1] = table[:, :, size]
            if lexicon.strengths is not None:
                plain[:, size + 1] = lexicon.strengths * (lexicon.weights > 0)
        if self.labelling.method == "svm" and lexicon.card.svm:
            for term, weight in lexicon.card.svm["weights"].items():
                if term in lexicon:
                    plain[lexicon.position(term), size + 2 : size + 4] = weight, 1
        # Every unit of a phrase gets its entry, so they share its weight.
        phrases = [(i, key.count(" ") + 1) for i, key in enumerate(lexicon.keys, 1) if " " in key]
        if phrases:
            positions, lengths = np.array(phrases).T
            table[positions, :, size] /= lengths[:, None]
        table.view(np.uint32)[1:, :, -1] = KNOWN
        return table.reshape(-1, self.labelling.width)

    def _score(self, matches: Matches) -> Scored:
        terms, meta, offsets = matches
        entries = self._table.take(terms * 2 + (meta & NEGATED != 0), axis=0)
        entries.view(np.uint32)[:, -1] |= meta
        return self._scored(terms, entries, offsets)

    def _scored(self, terms: np.ndarray, entries: np.ndarray, offsets: np.ndarray) -> Scored:
        products = scoring.weighted(entries, len(self.lexicon.emotions))
        return Scored(terms, entries, offsets, scoring.weighted_mean(products, offsets))

    def score_docs(self, docs: Sequence[Doc]) -> Scored:
        return self._score(self.matcher.match_docs(docs, self.negation))

    def score_texts(self, texts: Sequence[str]) -> Scored:
        return self._score(self.matcher.match_texts(texts, self.negation))

    def split_sentences(
        self, texts: Sequence[str], scored: Scored
    ) -> tuple[list[tuple[int, int, int]], Scored]:
        """Regroup scored texts by sentence, with each one's text number, start and end.

        A blank text has one empty sentence.
        """
        spans = [
            (i, start, end)
            for i, text in enumerate(texts)
            for start, end in sentence_spans(text, self.reading.lang) or [(0, 0)]
        ]
        lengths = [visible_length(texts[i][start:end]) for i, start, end in spans]
        offsets = scoring.locate(scoring.meta_of(scored.entries), lengths)
        return spans, self._scored(scored.terms, scored.entries, offsets)

    def score_sentences(self, texts: Sequence[str]) -> tuple[list[tuple[int, int, int]], Scored]:
        return self.split_sentences(texts, self.score_texts(texts))

    def batches(self, texts: Iterable[str]) -> Iterator[Scored]:
        return map(self.score_texts, batched_by_size(texts, BATCH_CHARS))

    def labels(self, scored: Scored) -> list[str | None]:
        return choose(self.labelling, scored.entries, scored.offsets, scored.scores)[0]

    @property
    def column_names(self) -> list[str]:
        names = [*self.lexicon.emotions, "emotion", "coverage"]
        if len(set(names)) < len(names):
            raise EmolexError("a lexicon's emotions cannot be called 'emotion' or 'coverage'")
        return names

    def columns(self, scored: Scored) -> list[list[Any]]:
        """The values of ``column_names``, one list a column."""
        covered = scoring.coverage(scoring.meta_of(scored.entries), scored.offsets)
        return [*scored.scores.T.tolist(), self.labels(scored), covered.tolist()]

    def table(self, texts: Iterable[str]) -> dict[str, list[Any]]:
        result: dict[str, list[Any]] = {name: [] for name in self.column_names}
        for scored in self.batches(texts):
            for column, values in zip(result.values(), self.columns(scored), strict=True):
                column.extend(values)
        return result


@lru_cache(maxsize=4)
def _cached_scorer(lexicon: Lexicon, **settings: Any) -> Scorer:
    return Scorer(lexicon, **settings)


def get_scorer(
    lexicon: PathLike | Lexicon | None = None,
    *,
    method: str | None = None,
    negation: bool = True,
    lang: str | None = None,
    model: str | None = None,
) -> Scorer:
    """A scorer for these settings, reused from a recent call where possible."""
    loaded = Lexicon.load(default_name(lang or "en") if lexicon is None else lexicon)
    return _cached_scorer(loaded, method=method, negation=negation, lang=lang, model=model)


def score(
    texts: Iterable[object] | str,
    lexicon: PathLike | Lexicon | None = None,
    *,
    method: str | None = None,
    negation: bool = True,
    lang: str | None = None,
    model: str | None = None,
) -> dict[str, list[Any]]:
    """Score raw texts, with the values that the component gives.

    lexicon: a bundled name, a path or a ``Lexicon``; by default the bundled one for ``lang``.
    lang: the texts' language, for a lexicon that names none.
    model: the spaCy pipeline that tags texts for a lemma lexicon.

    Returns one list a column: each emotion, ``emotion`` and ``coverage``.
    """
    if hasattr(texts, "columns"):
        raise EmolexError("score() takes one column of texts, not a whole table: score(table['text'])")
    scorer = get_scorer(lexicon, method=method, negation=negation, lang=lang, model=model)
    return scorer.table(map(Table.text, [texts] if isinstance(texts, str) else texts))
