"""Streaming counts of terms by label, shared by the builders. Memory follows the vocabulary."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse

from ..base.arrays import distinct, offsets_of
from ..base.batches import batched_by_size
from ..base.errors import EmolexError, require
from ..base.processes import map_batches
from ..base.progress import progress_bar
from ..text.alphabet import has_unspaced
from ..text.lemmas import reader_for
from ..text.pieces import SYMBOL, Pieces
from ..text.pipelines import default_segmenter
from ..text.reading import Reading

BATCH_CHARS = 900_000


def reading_for(
    lang: str, terms: str = "token", segmenter: str | None = None, model: str | None = None
) -> Reading:
    return Reading(lang, terms, segmenter or default_segmenter(lang), model)


@cache
def wordnet_terms(kind: str) -> frozenset[str]:
    from spacy.lookups import load_lookups

    require("spacy_lookups_data", "wordnet", "The WordNet filter")
    index = load_lookups("en", ["lemma_index"]).get_table("lemma_index")
    tags = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
    return frozenset(
        f"{word}#{tag}" if kind == "lemmapos" else word for name, tag in tags.items() for word in index[name]
    )


def number_forms(pieces: Pieces, wanted: np.ndarray) -> tuple[list[str], np.ndarray]:
    """The different forms of the wanted pieces, and for each of those pieces the number of its form."""
    forms = pieces.forms.take(wanted.nonzero()[0])
    hashes = forms.hashes()
    positions, numbers = distinct(hashes ^ (hashes >> np.uint64(32)))
    return forms.take(positions).strings(), numbers


def word_by_document(texts: Sequence[str], reading: Reading, wordnet: bool = False) -> tuple[list[str], Any]:
    """M_WD with raw frequencies, for the terms that occur in these texts."""
    if not texts:
        return [], sparse.csr_array((0, 0))
    pieces = reader_for(reading).read_texts(texts)
    counted = (pieces.kinds <= SYMBOL) & (pieces.forms.lengths > 0)
    terms, numbers = number_forms(pieces, counted)
    offsets = offsets_of(np.add.reduceat(counted, pieces.offsets[:-1], dtype=np.intp))
    matrix = sparse.csc_array(
        (np.ones(len(numbers)), numbers, offsets), shape=(len(terms), len(texts))
    ).tocsr()
    matrix.sum_duplicates()
    if not wordnet:
        return terms, matrix
    allowed = wordnet_terms(reading.terms)
    kept = [i for i, term in enumerate(terms) if term in allowed]
    return [terms[i] for i in kept], matrix[kept]


@dataclass
class Batch:
    """One batch's counts.

    products: sparse, terms by labels. frequencies: each term's occurrences, and its documents.
    """

    terms: list[str]
    labels: list[str]
    products: Any
    frequencies: np.ndarray
    label_totals: np.ndarray
    tallies: Counter[str]
    documents: tuple[Any, np.ndarray] | None = None  # M_WD and M_DE themselves, for SVD

    @classmethod
    def of(
        cls,
        terms: list[str],
        labels: list[str],
        m_wd: Any,
        products: Any,
        totals: np.ndarray,
        tallies: Counter[str],
    ) -> "Batch":
        frequencies = np.column_stack([m_wd.sum(axis=1), np.diff(m_wd.indptr)])
        return cls(terms, labels, sparse.coo_array(products), frequencies, totals, tallies)


@dataclass
class Counts:
    """The sum of a corpus's batches. Merging them in the same order gives the same bits."""

    name: str
    terms: dict[str, int] = field(default_factory=dict)
    labels: dict[str, int] = field(default_factory=dict)
    label_totals: Counter[str] = field(default_factory=Counter)
    tallies: Counter[str] = field(default_factory=Counter)
    documents: list[tuple[np.ndarray, Any, np.ndarray]] = field(default_factory=list)
    _frequencies: np.ndarray = field(default_factory=lambda: np.zeros((0, 2)))
    _total: Any = field(default_factory=lambda: sparse.csr_array((0, 0)))
    _waiting: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = field(default_factory=list)

    def merge(self, batch: Batch) -> None:
        rows, columns = _number(self.terms, batch.terms), _number(self.labels, batch.labels)
        if len(self.terms) > len(self._frequencies):
            self._frequencies = np.concatenate([self._frequencies, np.zeros((len(self.terms), 2))])
        self._frequencies[rows] += batch.frequencies
        self.label_totals.update(dict(zip(batch.labels, batch.label_totals.tolist(), strict=True)))
        self.tallies.update(batch.tallies)
        if batch.documents is not None:
            self.documents.append((rows, *batch.documents))
        self._waiting.append((batch.products.data, rows[batch.products.row], columns[batch.products.col]))
        # Adding costs as much as the total is large, so wait until there is a fair share to add.
        if 4 * sum(len(values) for values, _, _ in self._waiting) > self._total.nnz:
            self.products()

    def products(self) -> Any:
        """Sparse, terms by labels."""
        if self._waiting:
            values, rows, columns = map(np.concatenate, zip(*self._waiting, strict=True))
            self._waiting.clear()
            self._total.resize(len(self.terms), len(self.labels))
            self._total = self._total + sparse.csr_array((values, (rows, columns)), shape=self._total.shape)
        return self._total

    def frequencies(self) -> np.ndarray:
        return self._frequencies[: len(self.terms)]

    def frequent_terms(self, min_count: int) -> tuple[list[str], np.ndarray]:
        """The terms seen often enough, in alphabetical order, and their rows."""
        keep = (self.frequencies()[:, 0] >= min_count).tolist()
        terms = sorted(term for term, kept in zip(self.terms, keep, strict=True) if kept)
        if not terms:
            cause = (
                f"no term occurs {min_count} times; lower --min-count" if self.terms else "no text has a term"
            )
            raise EmolexError(f"{self.name}: {cause}")
        return terms, np.array([self.terms[term] for term in terms])


def _number(index: dict[str, int], names: list[str]) -> np.ndarray:
    return np.array([index.setdefault(name, len(index)) for name in names], dtype=np.int32)


def batches_of(records: Iterable[tuple], *, progress: bool, description: str = "Counting") -> Iterable[list]:
    """Batches of records that start with their text, behind a progress bar."""
    with progress_bar(description, "texts", show=progress) as bar:
        for batch in batched_by_size(records, BATCH_CHARS, lambda record: len(record[0]) + 20):
            yield batch
            bar.update(len(batch))


def count(
    name: str, job: Callable[[list], Batch], batches: Iterable[list], *, jobs: int, scheduler: str | None
) -> Counts:
    counts = Counts(name)
    for batch in map_batches(job, batches, jobs=jobs, scheduler=scheduler):
        counts.merge(batch)
    return counts


def check_language(terms: Iterable[str], occurrences: np.ndarray, reading: Reading) -> None:
    """Chinese read as English would be cut into single characters, and score poorly without a word of it."""
    if reading.lang == "en" and reading.segmenter == "char":
        unspaced = np.array([has_unspaced(term) for term in terms], dtype=bool)
        if occurrences[unspaced].sum() > 0.7 * occurrences.sum():
            raise EmolexError("these texts are not written with spaces; give their language, as in --lang zh")
