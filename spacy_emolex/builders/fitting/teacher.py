"""Soft targets from a sentence-embedding model. Only building needs it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from spacy.strings import hash_string

from ...corpora.labelled import Corpus
from ...errors import EmolexError, require
from ...files import PathLike, atomic_write
from ...parallel import progress_bar

_SHARD = 8192
_MAX_TOKENS = 96
_FIRST_RIDGE, _SECOND_RIDGE = 2.0, 3.0


def embed(
    texts: Sequence[str], model: str, cache: PathLike | None = None, *, progress: bool = False
) -> np.ndarray:
    """Unit embeddings. With a cache folder, no text is embedded twice, even across runs."""
    texts = [" ".join(text.encode("utf-8", "replace").decode().split()) for text in texts]
    keys = list(map(hash_string, texts))
    folder = None if cache is None else Path(cache) / model.replace("/", "--")
    known: dict[int, np.ndarray] = {}
    for shard in sorted(folder.glob("*.npz")) if folder else ():
        with np.load(shard) as saved:
            known.update(zip(saved["keys"].tolist(), saved["vectors"], strict=True))
    missing = list({key: text for key, text in zip(keys, texts, strict=True) if key not in known}.items())
    if missing:
        library = require("sentence_transformers", "teacher", "A teacher")
        try:
            encoder = library.SentenceTransformer(model)
        except (OSError, ValueError) as error:
            raise EmolexError(f"the teacher {model!r} could not be loaded: {error}") from error
        encoder.bfloat16().max_seq_length = _MAX_TOKENS
        with progress_bar("Embedding", "texts", show=progress, total=len(missing)) as bar:
            for start in range(0, len(missing), _SHARD):
                new, batch = zip(*missing[start : start + _SHARD], strict=True)
                vectors = encoder.encode(list(batch), batch_size=64, normalize_embeddings=True).astype(
                    np.float16
                )
                known.update(zip(new, vectors, strict=True))
                if folder:
                    folder.mkdir(parents=True, exist_ok=True)
                    with atomic_write(folder / f"{new[0]:016x}.npz") as stream:
                        np.savez(stream, keys=np.array(new, dtype=np.uint64), vectors=vectors)
                bar.update(len(batch))
    return np.array([known[key] for key in keys], dtype=np.float32)


def _ridge(inputs: np.ndarray, gold: np.ndarray, penalty: float) -> np.ndarray:
    return np.linalg.solve(
        inputs.T @ inputs + penalty * np.eye(inputs.shape[1], dtype=np.float32), inputs.T @ gold
    )


def teach(corpora: Sequence[Corpus], embeddings: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Each corpus's predicted scores, (texts, emotions), unlabelled texts included.

    Every corpus gets a ridge head. A second head then also sees what all the first ones say, so a
    small corpus gains from the large ones and still keeps its own scale.
    """
    labelled = [~np.isnan(corpus.gold).any(axis=1) for corpus in corpora]
    heads = []
    for corpus, vectors, rows in zip(corpora, embeddings, labelled, strict=True):
        gold = corpus.gold[rows]
        heads.append(
            _ridge(vectors[rows] - vectors[rows].mean(axis=0), gold - gold.mean(axis=0), _FIRST_RIDGE)
        )
    predictions = []
    for i, (corpus, vectors, rows) in enumerate(zip(corpora, embeddings, labelled, strict=True)):
        opinions = vectors @ np.hstack(
            [np.zeros((vectors.shape[1], 0), np.float32), *heads[:i], *heads[i + 1 :]]
        )
        opinions = (opinions - opinions.mean(axis=0)) / (opinions.std(axis=0) + 1e-6)
        inputs = np.hstack([vectors, 0.1 * opinions, 0.1 * np.maximum(opinions - 1, 0)])
        inputs -= inputs[rows].mean(axis=0)
        mean = corpus.gold[rows].mean(axis=0)
        scores = (inputs @ _ridge(inputs[rows], corpus.gold[rows] - mean, _SECOND_RIDGE) + mean).clip(0, 1)
        predictions.append(scores)
    return predictions
