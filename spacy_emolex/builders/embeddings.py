"""Embeddings from a sentence-transformers model. Only building needs them."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..base.errors import EmolexError, require
from ..base.files import PathLike, atomic_write
from ..base.progress import progress_bar

_SHARD = 4096
_MAX_TOKENS = 96


@lru_cache(maxsize=1)
def _encoder(model: str) -> Any:
    library = require("sentence_transformers", "teacher", "An embedding model")
    try:
        encoder = library.SentenceTransformer(model)
    except (OSError, ValueError) as error:
        raise EmolexError(f"the embedding model {model!r} could not be loaded: {error}") from error
    encoder.max_seq_length = _MAX_TOKENS
    return encoder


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
        encoder = _encoder(model)
        # A batch is as slow as its longest text in tokens, and the library sorts by characters.
        lengths = map(
            len, encoder.tokenizer([text[:1000] for _, text in missing], verbose=False)["input_ids"]
        )
        missing = [pair for _, pair in sorted(zip(lengths, missing, strict=True))]
        with progress_bar("Embedding", "texts", show=progress, total=len(missing)) as bar:
            for start in range(0, len(missing), _SHARD):
                new, batch = zip(*missing[start : start + _SHARD], strict=True)
                vectors = encoder.encode(list(batch), batch_size=128, normalize_embeddings=True).astype(
                    np.float16
                )
                known.update(zip(new, vectors, strict=True))
                if folder:
                    folder.mkdir(parents=True, exist_ok=True)
                    with atomic_write(folder / f"{new[0]:016x}.npz") as stream:
                        np.savez(stream, keys=np.array(new, dtype=np.uint64), vectors=vectors)
                bar.update(len(batch))
    return np.array([known[key] for key in keys], dtype=np.float32)
