"""Each word's nearest neighbours among others, by their unit vectors."""

from typing import NamedTuple

import numpy as np

_BLOCK = 1024  # words compared at once


class Neighbours(NamedTuple):
    """For each word, (words, count): its neighbours' positions, and their cosines with it."""

    positions: np.ndarray
    likeness: np.ndarray

    @classmethod
    def of(cls, vectors: np.ndarray, others: np.ndarray, count: int, *, itself: bool = True) -> "Neighbours":
        """itself: whether an equal vector may be a neighbour."""
        count, positions, values = min(count, len(others)), [], []
        for block in np.array_split(vectors, len(vectors) // _BLOCK + 1):
            likeness = block @ others.T
            if not itself:
                likeness[likeness > 0.9999] = -1
            positions.append(np.argpartition(likeness, -count, axis=1)[:, -count:].copy())
            values.append(np.take_along_axis(likeness, positions[-1], axis=1))
        return cls(np.concatenate(positions), np.concatenate(values))

    def mean(self, values: np.ndarray, sharpness: float) -> np.ndarray:
        """Of the neighbours' values. The greater the sharpness, the more the nearest count."""
        shares = np.exp(sharpness * (self.likeness - self.likeness.max(axis=1, keepdims=True)))
        return np.einsum("wn,wn...->w...", shares / shares.sum(axis=1, keepdims=True), values[self.positions])
