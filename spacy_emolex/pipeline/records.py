"""The results that a Doc carries, and their view by token, span and sentence.

A record is ``(labelling, scores, entries)``: bytes, a list of floats, and bytes. It survives
msgpack, and needs no lexicon to be read. Entries are tied to the text's characters rather than to
tokens, so a later retokenization cannot misalign them.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc, Span, Token

from ..scoring import rule as scoring
from ..scoring.labels import Labelling, choose
from ..text.sentences import sentence_spans
from ..text.units import visible_length

Record = Sequence[Any]

_views: "WeakKeyDictionary[Doc, dict[tuple, View]]" = WeakKeyDictionary()


class View:
    """A record unpacked. It must not hold its Doc, which would then never be freed."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.labelling = Labelling.from_bytes(record[0])
        self.entries = np.frombuffer(record[2], dtype="<f4").reshape(-1, self.labelling.width)
        self._starts: list[int] = []

    @cached_property
    def products(self) -> np.ndarray:
        return scoring.weighted(self.entries, len(self.labelling.emotions))

    def align(self, doc: Doc, first: int, last: int) -> None:
        """Share the entries among the tokens, unless those at the edges are where they were."""
        starts = self._starts
        if len(starts) == len(doc) + 1 and all(
            i >= len(doc) or doc[i].idx == starts[i] for i in (first, last)
        ):
            return
        lengths = [visible_length(token.text) for token in doc]
        self._offsets = scoring.locate(scoring.meta_of(self.entries), lengths)
        self._matrix = scoring.weighted_mean(self.products, self._offsets)
        weights = scoring.reduce_segments(np.add, self.products[:, -1], self._offsets)
        self._shares = weights / (weights.sum() or 1)
        self._starts = [*(token.idx for token in doc), -1]

    def _segment(self, owner: Doc | Span) -> slice:
        if isinstance(owner, Doc):
            return slice(None)
        self.align(owner.doc, owner.start, owner.end)
        return slice(self._offsets[owner.start], self._offsets[owner.end])

    def vector(self, owner: Doc | Span | Token) -> np.ndarray:
        if isinstance(owner, Token):
            self.align(owner.doc, owner.i, owner.i + 1)
            return self._matrix[owner.i].copy()
        if isinstance(owner, Doc):
            return np.array(self.record[1], dtype=np.float32)
        products = self.products[self._segment(owner)]
        return scoring.weighted_mean(products, np.array([0, len(products)]))[0]

    def weight(self, token: Token) -> float:
        self.align(token.doc, token.i, token.i + 1)
        return float(self._shares[token.i])

    def matrix(self, doc: Doc) -> np.ndarray:
        if doc.to_array("IDX").tolist() != self._starts[:-1]:
            self._starts = []
        self.align(doc, 0, 0)
        return self._matrix.copy()

    def label(self, owner: Doc | Span) -> str | None:
        entries = self.entries[self._segment(owner)]
        return choose(self.labelling, entries, np.array([0, len(entries)]), self.vector(owner)[None])[0][0]

    def coverage(self, owner: Doc | Span) -> float:
        meta = scoring.meta_of(self.entries)[self._segment(owner)]
        return float(scoring.coverage(meta, np.array([0, len(meta)]))[0])

    def sentences(self, doc: Doc) -> list[dict[str, Any]]:
        text = doc.text
        if len(doc) > 1 and doc.has_annotation("SENT_START"):
            spans = [(sentence.start_char, sentence.end_char) for sentence in doc.sents]
        else:
            spans = sentence_spans(text, self.labelling.lang)
        offsets = scoring.locate(scoring.meta_of(self.entries), [visible_length(text[a:b]) for a, b in spans])
        labels, scores = choose(
            self.labelling, self.entries, offsets, scoring.weighted_mean(self.products, offsets)
        )
        return [
            {"start_char": start, "end_char": end, "label": label, "score": score}
            | self.labelling.describe(label)
            for (start, end), label, score in zip(spans, labels, scores, strict=True)
        ]


def view_of(doc: Doc, key: tuple, record: Record) -> View:
    """The record's view, kept while the Doc lives so that reading every token stays linear."""
    views = _views.get(doc)
    if views is None:
        views = _views[doc] = {}
    view = views.get(key)
    if view is None or view.record is not record:
        view = views[key] = View(record)
    return view
