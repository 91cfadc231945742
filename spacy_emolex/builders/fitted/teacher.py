"""Soft targets from a sentence-embedding model. Only building needs it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ...base.files import PathLike
from ...corpora.labelled import Corpus
from ..embeddings import embed

_FIRST_RIDGE, _SECOND_RIDGE = 2.0, 3.0

Head = Callable[[np.ndarray], np.ndarray]


def _ridge(inputs: np.ndarray, gold: np.ndarray, penalty: float) -> np.ndarray:
    inputs, gold = inputs - inputs.mean(axis=0), gold - gold.mean(axis=0)
    return np.linalg.solve(
        inputs.T @ inputs + penalty * np.eye(inputs.shape[1], dtype=np.float32), inputs.T @ gold
    )


def _head(vectors: np.ndarray, gold: np.ndarray, others: np.ndarray) -> Head:
    """A ridge regression on the embedding, and on the opinions of the other corpora's heads."""
    centre, spread = (vectors @ others).mean(axis=0), (vectors @ others).std(axis=0) + 1e-6

    def inputs(vectors: np.ndarray) -> np.ndarray:
        opinions = (vectors @ others - centre) / spread
        return np.hstack([vectors, 0.1 * opinions, 0.1 * np.maximum(opinions - 1, 0)])

    seen = inputs(vectors)
    origin, weights = seen.mean(axis=0), _ridge(seen, gold, _SECOND_RIDGE)
    return lambda vectors: ((inputs(vectors) - origin) @ weights + gold.mean(axis=0)).clip(0, 1)


def fit_heads(corpora: Sequence[Corpus], embeddings: Sequence[np.ndarray]) -> list[Head]:
    """For each corpus, a function from embeddings to scores on its own emotions and scale.

    Each head also sees what a plain head of every other corpus says, so small corpora gain from large ones.
    """
    labelled = [~np.isnan(corpus.gold).any(axis=1) for corpus in corpora]
    data = [
        (v[rows], corpus.gold[rows]) for corpus, v, rows in zip(corpora, embeddings, labelled, strict=True)
    ]
    plain = [_ridge(vectors, gold, _FIRST_RIDGE) for vectors, gold in data]
    return [
        _head(*pair, np.hstack([plain[i][:, :0], *plain[:i], *plain[i + 1 :]])) for i, pair in enumerate(data)
    ]


def blend(corpus: Corpus, taught: np.ndarray, share: float) -> Corpus:
    """Mix the teacher's scores into the gold ones. Unlabelled texts get the teacher's alone."""
    return replace(
        corpus, gold=np.where(np.isnan(corpus.gold), taught, share * taught + (1 - share) * corpus.gold)
    )


def distil(
    corpora: Sequence[Corpus], model: str, share: float, cache: PathLike | None, *, progress: bool
) -> list[Corpus]:
    everything = embed([text for corpus in corpora for text in corpus.texts], model, cache, progress=progress)
    embeddings = np.split(everything, np.cumsum([len(corpus.texts) for corpus in corpora])[:-1])
    heads = fit_heads(corpora, embeddings)
    return [blend(corpus, head(v), share) for corpus, v, head in zip(corpora, embeddings, heads, strict=True)]
