"""The columns that a fit learns, and which weight each of them goes with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

#: No fitted score is greater, so that "absolutely" and "!" have room to raise the strongest word.
CEILING = 0.8
_NORM = 3

Backprop = Callable[[np.ndarray], np.ndarray]


class Limits(NamedTuple):
    """Each is (terms, 2, heads), plain and negated.

    tops: the greatest size of the row, and of each axis. floors: the least of each weight; the greatest is 1.
    """

    tops: np.ndarray
    floors: np.ndarray

    def take(self, terms: np.ndarray) -> "Limits":
        return Limits(self.tops[terms], self.floors[terms])


@dataclass(frozen=True)
class Layout:
    """A term's logits are its values, emotions and then axes, followed by its weights.

    The emotions share the first weight, and each axis has its own.
    """

    emotions: list[str]
    axes: list[str]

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

    def outputs(self, logits: np.ndarray, limits: Limits) -> tuple[np.ndarray, Backprop]:
        """From (terms, 2 * width) to (2 * terms, width), each term before its negated self."""
        size, own = len(self.emotions), logits.reshape(2 * len(logits), -1)
        tops, floors = (part.reshape(len(own), -1) for part in limits)
        # The row's p-norm stays under its top. Unlike a bound on each score, that keeps their order.
        shares = softmax(np.pad(_NORM * own[:, :size], ((0, 0), (0, 1))), axis=1)[:, :size]
        rows = tops[:, :1] * shares ** (1 / _NORM)
        lows, highs = np.hstack([-tops[:, 1:], floors]), np.hstack([tops[:, 1:], np.ones_like(floors)])
        levels = expit(own[:, size:])

        def backprop(d_outputs: np.ndarray) -> np.ndarray:
            d_rows = d_outputs[:, :size] * rows
            d_rest = d_outputs[:, size:] * (highs - lows) * levels * (1 - levels)
            return np.hstack([d_rows - shares * d_rows.sum(axis=1, keepdims=True), d_rest]).reshape(
                logits.shape
            )

        return np.hstack([rows, lows + (highs - lows) * levels]), backprop
