"""What the model knows of a term before training: its vector, its rating, and the parts it shares."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from spacy.vocab import Vocab

from ...base.errors import EmolexError
from ...lexicon.table import AXES, Lexicon
from ...text.alphabet import has_unspaced
from ...text.pipelines import load_pipeline
from ..neighbours import Neighbours

_NEIGHBOURS, _SHARPNESS = 8, 10


class Vectors(NamedTuple):
    """words: those worth a row though no corpus has them, commonest first. of: gives terms' unit vectors."""

    name: str
    words: list[str]
    of: Callable[[list[str]], np.ndarray]


def load_vectors(name: str) -> Vocab:
    vocab = load_pipeline(name).vocab
    if not vocab.vectors_length:
        raise EmolexError(f"the pipeline {name!r} has no word vectors; use one such as en_core_web_lg")
    return vocab


def vector_words(vocab: Vocab) -> Iterator[str]:
    """The plain words that have a vector, in the table's order, which is commonest first."""
    for key in vocab.vectors.key2row:
        word = vocab.strings[key] if key in vocab.strings else ""  # noqa: SIM401 (a StringStore has no get)
        if word.isalpha():
            yield word.lower()


def term_vectors(terms: list[str], vocab: Vocab) -> np.ndarray:
    """Unit vectors; for a phrase, of the sum of its words'. Zeros where there is none."""
    vectors = np.zeros((len(terms), vocab.vectors_length), dtype=np.float32)
    for i, term in enumerate(terms):
        for word in term.split(" "):
            for spelling in (word, word.title(), word.upper(), word.replace("'", "")):
                if vocab.has_vector(spelling):
                    vectors[i] += vocab.get_vector(spelling)
                    break
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def pipeline_vectors(name: str) -> Vectors:
    vocab = load_vectors(name)
    return Vectors(
        Path(name).name, list(dict.fromkeys(vector_words(vocab))), partial(term_vectors, vocab=vocab)
    )


class Rated(NamedTuple):
    """Terms' ratings from -1 to 1, and all that the network is told of them."""

    rows: np.ndarray
    axes: np.ndarray
    features: np.ndarray


def rated_terms(terms: list[str], ratings: Lexicon, vectors: np.ndarray) -> Rated:
    """Each term's rating, and the mean of its nearest rated words, which also stands in for a missing one."""
    at = ratings.positions_of(terms)
    own, rated = ratings.rows[at] / max(float(np.abs(ratings.rows).max()), 1e-9), at >= 0
    own = np.hstack([own, np.zeros((len(at), len(AXES))) if ratings.axes is None else ratings.axes[at]])
    nearby = np.zeros_like(own)
    has_vector = np.count_nonzero(vectors, axis=1) > 0
    anchors = (rated & has_vector & np.array([" " not in term for term in terms])).nonzero()[0]
    if len(anchors) > _NEIGHBOURS:
        nearest = Neighbours.of(vectors[has_vector], vectors[anchors], _NEIGHBOURS, itself=False)
        nearby[has_vector] = nearest.mean(own[anchors], _SHARPNESS)
    own = np.where(rated[:, None], own, nearby)
    features = np.column_stack([own, nearby, abs(own).max(axis=1), rated / 4]).astype(np.float32)
    return Rated(own[:, : -len(AXES)], own[:, -len(AXES) :], features)


def _parts(term: str) -> list[str]:
    if " " in term:
        return term.split(" ")
    if has_unspaced(term):
        return [f"{character}~" for character in term]
    return [f"{term[:5]}~"] if len(term) > 4 and term.isalpha() else []


def shared_parts(terms: list[str], seen: np.ndarray) -> Any:
    """Sparse (terms, slots): whose corrections add up to each term's.

    A term seen in training has a slot of its own. It also shares slots with its relatives: the words
    of a phrase, the characters of a Chinese word, or the stem of a long word.
    """
    slots = {terms[i]: n for n, i in enumerate(seen.nonzero()[0])}
    uses = Counter(part for term in slots for part in _parts(term))
    for part, count in uses.items():
        if count > 1:
            slots.setdefault(part, len(slots))
    cells = []
    for i, term in enumerate(terms):
        parts = _parts(term)
        cells += [(i, slots[part], len(parts) ** -0.5) for part in parts if part in slots]
        if term in slots:
            cells.append((i, slots[term], 1.0))
    rows, columns, shares = zip(*cells, strict=True)
    return sparse.csr_array(
        (np.array(shares, dtype=np.float32), (rows, columns)), shape=(len(terms), len(slots))
    )
