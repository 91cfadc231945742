"""Streaming counts of terms by label, shared by the builders. Memory follows the vocabulary."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse
from spacy.lookups import load_lookups

from ..base.batches import batched_by_size
from ..base.errors import EmolexError, require
from ..base.processes import map_batches
from ..base.progress import progress_bar
from ..lexicon.card import Reading
from ..text.pipelines import default_segmenter
from ..text.splitting import HAS_UNSPACED, SYMBOL, WORD
from ..text.units import CACHE_SIZE, make_reader

BATCH_CHARS = 2_000_000


def reading_for(
    lang: str, terms: str = "token", segmenter: str | None = None, model: str | None = None
) -> Reading:
    return Reading(lang, terms, segmenter or default_segmenter(lang), model)


@cache
def wordnet_terms(kind: str) -> frozenset[str]:
    require("spacy_lookups_data", "wordnet", "The WordNet filter")
    index = load_lookups("en", ["lemma_index"]).get_table("lemma_index")
    tags = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
    return frozenset(
        f"{word}#{tag}" if kind == "lemmapos" else word for name, tag in tags.items() for word in index[name]
    )


class Vocabulary:
    """Numbers the forms that a reader meets, from 1. ``kinds`` are the flags that make a piece a term."""

    def __init__(self, reading: Reading, *, wordnet: bool = False, kinds: int = WORD | SYMBOL) -> None:
        self._allowed = wordnet_terms(reading.terms) if wordnet else None
        self._kinds = kinds
        self.forms = [""]
        self._ids: dict[str, int] = {}
        self.reader = make_reader(reading, self._identify)

    def _identify(self, form: str, flags: int) -> int:
        if not (form and flags & self._kinds) or (self._allowed is not None and form not in self._allowed):
            return 0
        found = self._ids.setdefault(form, len(self.forms))
        if found == len(self.forms):
            self.forms.append(form)
        return found


_idle: dict[tuple[Reading, bool], Vocabulary] = {}


def word_by_document(texts: Sequence[str], reading: Reading, wordnet: bool = False) -> tuple[list[str], Any]:
    """M_WD with raw frequencies, for the terms that occur in these texts."""
    # A vocabulary's cache is worth keeping between batches, but only one thread may use it at a time.
    vocabulary = _idle.pop((reading, wordnet), None) or Vocabulary(reading, wordnet=wordnet)
    ids, _, offsets = vocabulary.reader.read_texts(texts)
    matrix = sparse.csc_array(
        (np.ones(len(ids)), ids, offsets), shape=(len(vocabulary.forms), len(texts))
    ).tocsr()
    matrix.sum_duplicates()
    used = np.diff(matrix.indptr)[1:].nonzero()[0] + 1
    terms = [vocabulary.forms[i] for i in used.tolist()]
    _idle.clear()
    if len(vocabulary.forms) < CACHE_SIZE:
        _idle[reading, wordnet] = vocabulary
    return terms, matrix[used]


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
    _idle.clear()
    return counts


def check_language(terms: Iterable[str], occurrences: np.ndarray, reading: Reading) -> None:
    """Chinese read as English would be cut into single characters, and score poorly without a word of it."""
    if reading.lang == "en" and reading.segmenter == "char":
        unspaced = np.array([bool(HAS_UNSPACED(term)) for term in terms], dtype=bool)
        if occurrences[unspaced].sum() > 0.7 * occurrences.sum():
            raise EmolexError("these texts are not written with spaces; give their language, as in --lang zh")
