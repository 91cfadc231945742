"""Means and differences over documents, with confidence intervals: one value an emotion in each array."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from ..base.errors import EmolexError


class Sample(NamedTuple):
    """A group's size, and the sums of its scores and of their squares.

    The size may differ by column, since a document with no known word has no valence.
    """

    size: np.ndarray
    sums: np.ndarray
    squares: np.ndarray

    @property
    def mean(self) -> np.ndarray:
        return self.sums / np.where(self.size > 0, self.size, np.nan)

    @property
    def variance(self) -> np.ndarray:
        """NaN for a single document."""
        freedom = np.where(self.size > 1, self.size - 1, np.nan)
        return np.maximum(self.squares - self.sums * self.mean, 0) / freedom


def sums_by(owners: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """(count, columns): the sum of each owner's rows."""
    return np.column_stack([np.bincount(owners, column, count) for column in values.T]).astype(float)


def moments(values: np.ndarray) -> list[np.ndarray]:
    """What each row adds to the fields of a ``Sample``. NaN adds nothing."""
    filled = np.nan_to_num(values.astype(float))
    return [~np.isnan(values), filled, filled**2]


def samples(owners: np.ndarray, values: np.ndarray, count: int) -> Sample:
    """With a row for each owner."""
    return Sample(*(sums_by(owners, part, count) for part in moments(values)))


def check_level(level: float) -> None:
    if not 0 < level < 1:
        raise EmolexError(f"level is a share, such as 0.95; found {level}")


def mean_interval(sample: Sample, level: float) -> dict[str, np.ndarray]:
    """Student's t interval."""
    half = stdtrit(sample.size - 1, (1 + level) / 2) * np.sqrt(sample.variance / sample.size)
    return {"mean": sample.mean, "low": sample.mean - half, "high": sample.mean + half}


def difference(a: Sample, b: Sample, level: float) -> dict[str, np.ndarray]:
    """The mean of a minus that of b, with Welch's interval, and Hedges' g with its normal interval."""
    gap, noise_a, noise_b = a.mean - b.mean, a.variance / a.size, b.variance / b.size
    noise, freedom = noise_a + noise_b, a.size + b.size - 2
    with np.errstate(invalid="ignore", divide="ignore"):
        welch = noise**2 / (noise_a**2 / (a.size - 1) + noise_b**2 / (b.size - 1))
        half = np.where(noise == 0, 0, stdtrit(welch, (1 + level) / 2) * np.sqrt(noise))
        pooled = ((a.size - 1) * a.variance + (b.size - 1) * b.variance) / freedom
        pooled = np.where(pooled > 1e-14, pooled, np.nan)
        g = gap / np.sqrt(pooled) * (1 - 3 / (4 * freedom - 1))
        g_half = ndtri((1 + level) / 2) * np.sqrt(noise / pooled + g**2 / (2 * welch))
    return {
        "difference": gap,
        "low": gap - half,
        "high": gap + half,
        "g": g,
        "g_low": g - g_half,
        "g_high": g + g_half,
    }
