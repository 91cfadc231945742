"""The scoring rule, over segments of one array of entries.

An entry is what scoring knows of one unit, as float32: its E scores, its weight, any columns that
the label method needs, and last the bits of its length and flags. Segment i is
``offsets[i]:offsets[i + 1]``, be it a text, a sentence or a token.
"""

import numpy as np

from ..text.splitting import SYMBOL, WORD
from ..text.units import LENGTH_SHIFT
from .matching import KNOWN


def meta_of(entries: np.ndarray) -> np.ndarray:
    return entries.view(np.uint32)[:, -1]


def reduce_segments(operation: np.ufunc, values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Sum, or take the maximum, along the first axis of each segment. An empty one gives 0."""
    if len(offsets) == 2 and offsets[0] < offsets[1]:
        return operation.reduceat(values[offsets[0] : offsets[1]], [0], dtype=np.float64)
    filled = offsets[:-1] < offsets[1:]
    reduced = operation.reduceat(values[: offsets[-1]], offsets[:-1][filled], dtype=np.float64)
    if len(reduced) == len(filled):
        return reduced
    result = np.zeros((len(filled), *values.shape[1:]))
    result[filled] = reduced
    return result


def weighted(entries: np.ndarray, size: int) -> np.ndarray:
    """(n, E + 1) float64: ``w_i * row_i``, then ``w_i``."""
    products = entries[:, : size + 1].astype(np.float64, order="F")  # column by column is quicker to sum
    products[:, :size] *= products[:, size:]
    return products


def weighted_mean(products: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The one scoring rule, ``sum(w_i * row_i) / sum(w_i)``: (segments, E) float32."""
    sums = reduce_segments(np.add, products, offsets)
    return (sums[:, :-1] / np.maximum(sums[:, -1:], 1e-300)).astype(np.float32)


def coverage(meta: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The share of each segment's words that are known. A known emoticon counts as a word."""
    known = (meta & KNOWN != 0) & (meta & (WORD | SYMBOL) != 0)
    words = reduce_segments(np.add, known | (meta & WORD != 0), offsets)
    return reduce_segments(np.add, known, offsets) / np.maximum(words, 1)


def has_evidence(entries: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Whether any term matched in each segment."""
    return reduce_segments(np.maximum, meta_of(entries) & KNOWN, offsets) > 0


def locate(meta: np.ndarray, lengths: np.ndarray | list[int]) -> np.ndarray:
    """Offsets that share units out among consecutive parts of their text, such as tokens.

    lengths: each part's characters, not counting white space. A unit goes to the part that holds
    its middle, so "#sad" goes to "sad".
    """
    sizes = (meta >> LENGTH_SHIFT).astype(np.int64)
    middles = sizes.cumsum() - sizes // 2 - (sizes > 0)
    return np.concatenate([[0], middles.searchsorted(np.cumsum(lengths))]).astype(np.intp)
