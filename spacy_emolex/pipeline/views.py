"""A Doc's record, seen by token, span and sentence."""

from dataclasses import replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc, Span, Token

from ..base.arrays import reduce_segments
from ..lexicon.table import AXES
from ..scoring import mentions
from ..scoring.legend import NEUTRAL
from ..scoring.scored import Scored, plain_values
from ..text.sentences import sentence_spans
from . import records
from .records import Record

Owner = Doc | Span | Token

_views: "WeakKeyDictionary[Doc, dict[tuple, View]]" = WeakKeyDictionary()


class _Tokens:
    """The matches shared among the tokens as they now are."""

    def __init__(self, whole: Scored, doc: Doc) -> None:
        starts, lengths = doc.to_array(["IDX", "LENGTH"]).astype(np.intp).reshape(-1, 2).T
        self.starts = starts.tolist()
        self.scored = whole.parts(np.zeros(len(doc), dtype=np.intp), starts + lengths)

    def still_fit(self, doc: Doc, *edges: int) -> bool:
        return len(self.starts) == len(doc) and all(
            i >= len(doc) or doc[i].idx == self.starts[i] for i in edges
        )

    @cached_property
    def shares(self) -> np.ndarray:
        matches = self.scored.matches
        weights = reduce_segments(np.add, matches.weights * matches.attention, self.scored.offsets)
        return weights / (weights.sum() or 1)


class View:
    """Each public method is an extension's getter. A view must not hold its Doc, or neither is freed."""

    def __init__(self, record: Record, doc: Doc) -> None:
        self.record = record
        self.whole = records.read(record, lambda: doc.text)
        self._by_token: _Tokens | None = None

    def _tokens(self, doc: Doc, *edges: int) -> _Tokens:
        """Aligned anew only if the tokens at these edges have moved, so that reading all stays linear."""
        if self._by_token is None or not self._by_token.still_fit(doc, *edges):
            self._by_token = _Tokens(self.whole, doc)
        return self._by_token

    def _locate(self, owner: Owner) -> tuple[Scored, int]:
        """Segments of which the owner is one, and which."""
        if isinstance(owner, Doc):
            return self.whole, 0
        if isinstance(owner, Token):
            return self._tokens(owner.doc, owner.i, owner.i + 1).scored, owner.i
        offsets = self._tokens(owner.doc, owner.start, owner.end).scored.offsets
        matches = self.whole.matches[offsets[owner.start] : offsets[owner.end]]
        return replace(self.whole, matches=matches, offsets=np.array([0, len(matches)], dtype=np.intp)), 0

    def vector(self, owner: Owner) -> np.ndarray:
        scored, i = self._locate(owner)
        return scored.scores[i].copy()

    def weight(self, token: Token) -> float:
        return float(self._tokens(token.doc, token.i, token.i + 1).shares[token.i])

    def matrix(self, doc: Doc) -> np.ndarray:
        self._by_token = _Tokens(self.whole, doc)
        return self._by_token.scored.scores.copy()

    def label(self, owner: Owner) -> str | None:
        scored, i = self._locate(owner)
        # A token's is always a string, since spaCy's Matcher raises an error on None.
        return (scored.term_labels[i] or NEUTRAL) if isinstance(owner, Token) else scored.labels[i]

    def valence(self, owner: Owner) -> float | None:
        return self._axis(owner, 0)

    def arousal(self, owner: Owner) -> float | None:
        return self._axis(owner, 1)

    def _axis(self, owner: Owner, axis: int) -> float | None:
        scored, i = self._locate(owner)
        value = float(scored.axes[i, axis])
        return value if value == value else None

    def coverage(self, owner: Doc | Span) -> float:
        return float(self._locate(owner)[0].coverage[0])

    @cached_property
    def _surroundings(self) -> mentions.Surroundings:
        return mentions.Surroundings(self.whole)

    def context(self, span: Span) -> dict[str, Any]:
        around, starts, ends = self._surroundings.of([0], [span.start_char], [span.end_char])
        return {
            "emotions": dict(zip(around.legend.emotions, around.scores[0].tolist(), strict=True)),
            "label": around.labels[0],
            **dict(zip(AXES, plain_values(around.axes[0]), strict=True)),
            "start_char": int(starts[0]),
            "end_char": int(ends[0]),
        }

    def sentences(self, doc: Doc) -> list[dict[str, Any]]:
        legend = self.whole.legend
        if len(doc) > 1 and doc.has_annotation("SENT_START"):
            spans = [(sentence.start_char, sentence.end_char) for sentence in doc.sents]
        else:
            spans = sentence_spans(doc.text, legend.language)
        if not spans:
            return []
        scored = self.whole.parts([0] * len(spans), [end for _, end in spans])
        columns = map(plain_values, (scored.labels, scored.label_scores, *scored.axes.T))
        return [
            {"start_char": start, "end_char": end, "label": label, "score": score}
            | legend.describe(label)
            | {"valence": valence, "arousal": arousal}
            for (start, end), label, score, valence, arousal in zip(spans, *columns, strict=True)
        ]


def view_of(doc: Doc, key: tuple, record: Record) -> View:
    """The record's view, kept while the Doc lives."""
    views = _views.get(doc)
    if views is None:
        views = _views[doc] = {}
    view = views.get(key)
    if view is None or view.record is not record:
        view = views[key] = View(record, doc)
    return view
