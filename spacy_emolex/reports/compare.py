"""Compare the emotions of groups of documents, and find the words behind each difference."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ..base.arrays import reduce_segments
from ..base.errors import EmolexError, check_positive
from ..base.files import PathLike
from ..lexicon.table import Lexicon
from ..scoring.scorer import Scorer, get_scorer
from ..scoring.wrong_language import check_tables
from ..tables.reading import open_tables, take_options
from .compare_result import THE_REST, Comparison
from .documents import Document, Groups, in_batches
from .measures import NO_TERM, Measures
from .statistics import Sample, check_level, difference, mean_interval, moments, sums_by

_ROUNDING = 1e-12


class _Totals:
    """Sums of rows by key, in memory that grows with the distinct keys alone."""

    def __init__(self) -> None:
        self._parts: list[tuple[np.ndarray, np.ndarray]] = []

    def add(self, keys: np.ndarray, rows: np.ndarray) -> None:
        self._parts.append(self._summed(keys, rows))
        # Merging only when the waiting rows outnumber the merged ones keeps the time linear.
        if sum(len(keys) for keys, _ in self._parts) > 2 * len(self._parts[0][0]):
            self._parts = [self.result()]

    def result(self) -> tuple[np.ndarray, np.ndarray]:
        """The keys in order, and their sums."""
        return self._summed(*map(np.concatenate, zip(*self._parts, strict=True)))

    @staticmethod
    def _summed(keys: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        distinct, which = np.unique(keys, return_inverse=True)
        return distinct, sums_by(which, rows, len(distinct))


def _accumulate(
    scorer: Scorer, measures: Measures, batches: Iterable[list[Document]]
) -> tuple[_Totals, _Totals]:
    """By group, the fields of a Sample. By group and term, its part of each measure and then its uses."""
    by_group, by_term, stride = _Totals(), _Totals(), len(scorer.entries)
    for batch in batches:
        found = scorer.matcher.match_texts([document.text for document in batch])
        scored, groups = scorer.score_found(found), np.array([d.group for d in batch], dtype=np.int64)
        values, parts = measures.values(scored), measures.parts(scored)
        keys = (groups * stride).repeat(np.diff(scored.offsets)) + found.entries
        by_term.add(keys, np.vstack([parts.T, scored.matches.known > found.continues]).T)
        # The sums are taken of the parts, so that they agree to the last digit. A text with no weight
        # has no parts, but may rest at the middle of its lexicon's scale.
        sums = reduce_segments(np.add, parts, scored.offsets)
        resting = np.where((sums == 0) & (abs(values) > 1e-6), values, 0)
        if resting.any():
            by_term.add(groups * stride + NO_TERM, np.column_stack([resting, resting.any(axis=1)]))
        by_group.add(groups, np.hstack(moments(np.where(np.isnan(values), np.nan, sums + resting))))
    return by_group, by_term


class _Words:
    """Each term's part in the differences between groups. kept: the groups that are compared."""

    def __init__(self, by_term: _Totals, stride: int, kept: list[int]) -> None:
        keys, sums = by_term.result()
        chosen = np.isin(keys // stride, kept)
        self._groups, self._sums = keys[chosen] // stride, sums[chosen]
        self.entries, self._terms = np.unique(keys[chosen] % stride, return_inverse=True)
        self._total = sums_by(self._terms, self._sums, len(self.entries))

    def means(
        self, group: int, own_sizes: np.ndarray, other_sizes: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each term, its mean parts and uses in a document of this group, and in one of the others."""
        own, rows = np.zeros_like(self._total), slice(*self._groups.searchsorted([group, group + 1]))
        own[self._terms[rows]] = self._sums[rows]
        return own / np.maximum(own_sizes, 1), (self._total - own) / np.maximum(other_sizes, 1)


def _strongest(gaps: np.ndarray, top: int) -> Iterator[int]:
    """The places of those furthest above zero, and then of those furthest below."""
    for sign in (1, -1):
        found = (sign * gaps > _ROUNDING).nonzero()[0]
        if len(found) > top:
            found = np.sort(found[np.argpartition(-sign * gaps[found], top)[:top]])
        yield from found[np.argsort(-sign * gaps[found], kind="stable")].tolist()


def _word_rows(
    measures: Measures,
    entries: np.ndarray,
    own: np.ndarray,
    other: np.ndarray,
    sides: tuple[str, str],
    top: int,
) -> Iterator[dict[str, Any]]:
    for column, emotion in enumerate(measures.names):
        gaps = own[:, column] - other[:, column]
        for i in _strongest(gaps, top):
            # A side has the word if it is both commoner and weightier there.
            leans = np.sign([own[i, -1] - other[i, -1], abs(own[i, column]) - abs(other[i, column])]).sum()
            yield {
                "group": sides[0],
                "emotion": emotion,
                "term": measures.term(entries[i]),
                "contribution": float(gaps[i]),
                "used_more_by": {2: sides[0], -2: sides[1]}.get(leans),
                "uses": float(own[i, -1]),
                "against_uses": float(other[i, -1]),
            }


def compare(
    table: Any,
    by: str,
    lexicon: PathLike | Lexicon | None = None,
    *,
    text_column: str | None = None,
    groups: str | Sequence[str] | None = None,
    min_size: int | None = None,
    emotions: str | Sequence[str] | None = None,
    level: float = 0.95,
    top: int = 10,
    progress: bool = False,
    **settings: Any,
) -> Comparison:
    """Compare the groups that a column names.

    table: a path, several paths, or a DataFrame. by: a column, or "file" for one group a file.
    groups: compare only these, in this order. min_size: leave out groups with fewer documents; by default 5.
    emotions: only these, which may include valence and arousal.
    top: words for each direction of each difference.
    settings: ``encoding``, ``sheet``, ``delimiter``, ``header``, and those of ``score``.
    """
    check_level(level)
    check_positive(top=top, min_size=min_size)
    options = take_options(settings)
    scorer = get_scorer(lexicon, **settings)
    measures, found = Measures(scorer, emotions), Groups(by, groups)
    tables = open_tables(table, wanted=[by, text_column], **options)
    check_tables(tables, text_column, scorer)
    by_group, by_term = _accumulate(
        scorer, measures, in_batches(found.documents(tables, text_column), progress)
    )
    kept, small = found.large_enough(min_size)
    if len(kept) < 2:
        enough = f"{min_size:,} texts or more" if small else "text"
        raise EmolexError(
            f"{tables[0].name}: comparing needs two groups; the column {by!r} has {len(kept)} with {enough}"
        )

    def rows(values: dict[str, np.ndarray], **keys: Any) -> list[dict[str, Any]]:
        return [
            keys | {"emotion": emotion} | {name: float(v[i]) for name, v in values.items()}
            for i, emotion in enumerate(measures.names)
        ]

    fields = by_group.result()[1].reshape(len(found.names), len(Sample._fields), -1)
    total, documents = fields[kept].sum(axis=0), sum(found.sizes[i] for i in kept)
    if len(kept) > 2 and not found.have_own_order:
        kept.sort(key=lambda i: -np.nan_to_num(Sample(*fields[i]).mean[measures.lead]))
    terms = _Words(by_term, len(scorer.entries), kept)
    means, differences, words = [], [], list[dict[str, Any]]()
    for i in kept:
        name, size = found.names[i], found.sizes[i]
        sample, rest = Sample(*fields[i]), Sample(*(total - fields[i]))
        means += rows(mean_interval(sample, level), group=name, documents=size)
        if len(kept) > 2 or i == kept[0]:
            against = THE_REST if len(kept) > 2 else found.names[kept[1]]
            differences += rows(difference(sample, rest, level), group=name, against=against)
            own, other = terms.means(i, np.append(sample.size, size), np.append(rest.size, documents - size))
            words += _word_rows(measures, terms.entries, own, other, (name, against), top)
    return Comparison(level, means, differences, words, small, measures.signed)
