"""Training texts as the scorer's own matcher reads them, with their targets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...base.arrays import offsets_of, ranges, reduce_segments
from ...base.batches import batched_by_size
from ...base.errors import EmolexError
from ...corpora.labelled import Corpus
from ...lexicon.table import Lexicon
from ...scoring.matching import Matcher, term_of_entry
from ...scoring.scorer import BATCH_CHARS
from .layout import Layout


@dataclass(frozen=True)
class Uses:
    """The matches that count. Text i has ``offsets[i]:offsets[i + 1]``."""

    terms: np.ndarray
    negated: np.ndarray
    degree: np.ndarray
    attention: np.ndarray
    offsets: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[str], lexicon: Lexicon) -> "Uses":
        matcher, counts = Matcher(lexicon, lexicon.card.reading()), np.append(False, lexicon.counts)
        parts = []
        for batch in batched_by_size(texts, BATCH_CHARS):
            found = matcher.match_texts(batch)
            context = found.context
            kept = counts[found.terms] & ~found.continues & (context.attention > 0)
            lengths = reduce_segments(np.add, kept, found.pieces.offsets)
            parts.append(
                (*term_of_entry(found.entries[kept]), context.degree[kept], context.attention[kept], lengths)
            )
        terms, negated, degree, attention, lengths = map(np.concatenate, zip(*parts, strict=True))
        return cls(terms, negated, degree, attention, offsets_of(lengths))

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def take(self, texts: np.ndarray) -> "Uses":
        starts = self.offsets[texts]
        lengths = self.offsets[texts + 1] - starts
        at = ranges(starts, lengths)
        return Uses(
            self.terms[at], self.negated[at], self.degree[at], self.attention[at], offsets_of(lengths)
        )


@dataclass(frozen=True)
class Examples:
    """targets: 0 where not ``known``. shares: each text's chance to be drawn.

    scales: for each text, 0 if its targets are on the lexicon's scale, else the number of its own.
    """

    uses: Uses
    targets: np.ndarray
    known: np.ndarray
    shares: np.ndarray
    scales: np.ndarray

    @classmethod
    def of(cls, corpora: Sequence[Corpus], layout: Layout, lexicon: Lexicon) -> "Examples":
        """lexicon: says which terms count, and which of them have a feeling for a shifter to act on."""
        uses = Uses.of([text for corpus in corpora for text in corpus.texts], lexicon)
        sizes = [len(corpus.texts) for corpus in corpora]
        targets = np.vstack(
            [np.hstack([c.aligned(layout.emotions), c.rated_axes(layout.axes)]) for c in corpora]
        )
        names = [None, *dict.fromkeys(corpus.name for corpus in corpora if corpus.own_scale)]
        scales = np.repeat([names.index(corpus.name) if corpus.own_scale else 0 for corpus in corpora], sizes)
        usable = ((uses.lengths > 0) & ~np.isnan(targets).all(axis=1)).nonzero()[0]
        if not len(usable):
            raise EmolexError("no labelled text holds a term")
        targets, shares = targets[usable], np.repeat([corpus.weight for corpus in corpora], sizes)[usable]
        known = ~np.isnan(targets)
        return cls(uses.take(usable), np.nan_to_num(targets), known, shares / shares.sum(), scales[usable])

    def balance(self, power: float) -> np.ndarray:
        """(scales, columns) factors that make an error count more where targets vary less, as in r."""
        factors = np.ones((self.scales.max() + 1, self.targets.shape[1]), dtype=np.float32)
        for scale in range(1, len(factors)):
            own = self.scales == scale
            variances = np.ma.array(self.targets[own], mask=~self.known[own]).var(axis=0).filled(1)
            factors[scale] = (0.04 / (variances + 0.01)) ** power
        return factors
