"""Segments of text with their matches. Each result is worked out when it is first read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..base.arrays import offsets_of
from ..text.languages import Language
from ..text.sentences import sentence_spans
from . import rule
from .labels import choose, term_labels
from .legend import Legend
from .matches import Matches
from .matching import Found

Places = Sequence[int] | np.ndarray
Sentence = tuple[int, int, int]  # its text's number, its start and its end


@dataclass(frozen=True)
class Scored:
    """Segment i has the matches ``offsets[i]:offsets[i + 1]``. found: their terms, unless read from a Doc."""

    legend: Legend
    matches: Matches
    offsets: np.ndarray
    found: Found | None = None

    @cached_property
    def _sides(self) -> rule.Sides:
        return rule.weighted(self.legend, self.matches)

    @cached_property
    def scores(self) -> np.ndarray:
        return rule.weighted_mean(*self._sides, self.offsets, self.legend.resting or 0)

    @cached_property
    def axes(self) -> np.ndarray:
        return rule.axes(self.legend, self.matches, self.offsets)

    @cached_property
    def _choice(self) -> tuple[np.ndarray, np.ndarray]:
        return choose(self.legend, self.matches, self.offsets, self.scores, self._sides)

    @property
    def labels(self) -> np.ndarray:
        return self._choice[0]

    @property
    def label_scores(self) -> np.ndarray:
        return self._choice[1]

    @cached_property
    def term_labels(self) -> np.ndarray:
        """The labels of segments that are terms or tokens."""
        return term_labels(self.legend, self.matches, self.offsets, self.scores)

    @property
    def coverage(self) -> np.ndarray:
        return rule.coverage(self.matches, self.offsets)

    @property
    def has_evidence(self) -> np.ndarray:
        return rule.has_evidence(self.matches, self.offsets)

    @cached_property
    def _end_to_end(self) -> tuple[np.ndarray, np.ndarray]:
        """With whole texts laid end to end: where each starts, and where each piece's middle is."""
        origins = offsets_of(self.matches.ends.take(self.offsets[1:] - 1))  # a text's last piece is its end
        middles = (self.matches.starts.astype(np.intp) + self.matches.ends - 1) // 2
        return origins, middles + origins[:-1].repeat(np.diff(self.offsets))

    def pieces_before(self, texts: Places, characters: Places) -> np.ndarray:
        """The number of the first piece whose middle is at or past each character of a whole text."""
        origins, middles = self._end_to_end
        return middles.searchsorted(np.minimum(origins.take(texts) + characters, origins[1:].take(texts) - 1))

    def parts(self, texts: Places, ends: Places) -> "Scored":
        """Regroup whole texts into consecutive parts, such as tokens, given each part's text and end."""
        return replace(self, offsets=np.append(0, self.pieces_before(texts, ends)))

    def by_term(self) -> "Scored":
        """A segment for each phrase, and for each other piece."""
        return replace(self, offsets=self.matches.whole_terms())

    def by_sentence(self, texts: Sequence[str]) -> tuple[list[Sentence], "Scored"]:
        """The texts' sentences, and the same matches grouped by them."""
        spans = sentences_of(texts, self.legend.language)
        return spans, self.parts([i for i, _, _ in spans], [end for _, _, end in spans])


def sentences_of(texts: Sequence[str], language: Language) -> list[Sentence]:
    """A blank text has one empty sentence."""
    return [
        (i, start, end)
        for i, text in enumerate(texts)
        for start, end in sentence_spans(text, language) or [(0, 0)]
    ]


def plain_values(column: np.ndarray) -> list[Any]:
    """Python's own values, with ``None`` for NaN."""
    values = column.tolist()
    for i in (column != column).nonzero()[0].tolist():
        values[i] = None
    return values
