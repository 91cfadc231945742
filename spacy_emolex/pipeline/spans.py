"""The emotional terms of Docs, as labelled spans."""

from collections.abc import Sequence

from spacy.tokens import Doc, Span

from ..scoring.legend import NEUTRAL
from ..scoring.scored import Scored


def emotional_spans(docs: Sequence[Doc], scored: Scored) -> list[list[Span]]:
    """For each Doc, a span for each term that has a label. Terms inside one token give one span."""
    terms = scored.by_term()
    labels, matches = terms.term_labels, scored.matches
    wanted = (labels.astype(bool) & (labels != NEUTRAL)).nonzero()[0]
    firsts, lasts = terms.offsets[wanted], terms.offsets[wanted + 1] - 1
    owners = scored.offsets.searchsorted(firsts, side="right") - 1
    spans: list[list[Span]] = [[] for _ in docs]
    places = (part.tolist() for part in (owners, matches.starts[firsts], matches.ends[lasts], labels[wanted]))
    for i, start, end, label in zip(*places, strict=True):
        span = docs[i].char_span(start, end, label, alignment_mode="expand")
        if span is not None and not (spans[i] and span.start < spans[i][-1].end):
            spans[i].append(span)
    return spans
