"""The columns that a fit learns, and which weight each of them goes with."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

#: No fitted score is greater, so that "absolutely" and "!" have room to raise the strongest word.
CEILING = 0.8


@dataclass(frozen=True)
class Layout:
    """A term's logits are its values, emotions and then axes, followed by its weights.

    The emotions share the first weight, and each axis has its own. Weights run from
    ``lightest`` to 1: with no bounds, one word could drown all others.
    """

    emotions: list[str]
    axes: list[str]
    lightest: float

    @property
    def columns(self) -> int:
        return len(self.emotions) + len(self.axes)

    @property
    def heads(self) -> int:
        return 1 + len(self.axes)

    @cached_property
    def head_of_column(self) -> np.ndarray:
        return np.append(np.zeros(len(self.emotions), dtype=np.intp), np.arange(1, self.heads, dtype=np.intp))

    @cached_property
    def is_axis(self) -> np.ndarray:
        return self.head_of_column > 0

    def outputs(self, logits: np.ndarray, bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From (terms, 2 * width) to (2 * terms, width), each term before its negated self; and the slopes.

        bounds: (terms, 2, columns) the greatest size of each value, plain and negated.
        """
        tops = bounds.reshape(2 * len(logits), -1)
        weights = np.ones((len(tops), self.heads), dtype=np.float32)
        lows = np.hstack([-tops * self.is_axis, self.lightest * weights])
        spans, shares = np.hstack([tops, weights]) - lows, expit(logits.reshape(len(tops), -1))
        return lows + spans * shares, spans * shares * (1 - shares)
