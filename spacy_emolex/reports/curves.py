"""Smooth scores along a line, and name the peaks by their words."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from .measures import Leaders, Measures
from .statistics import samples

POINTS = 201
_BINS = 2000
_PEAK_GAP = 20  # points
_PEAK_WORDS = 5


class Curve(NamedTuple):
    """(points, measures) each, with NaN where there is too little text near the point."""

    means: np.ndarray
    low: np.ndarray
    high: np.ndarray


class Peak(NamedTuple):
    column: int
    point: int
    words: list[str]


def _bell(distances: np.ndarray, window: float) -> np.ndarray:
    deviations = distances / (window / 2.355)
    return np.exp(-0.5 * deviations**2) * (np.abs(deviations) < 4)


@lru_cache(maxsize=1)
def _kernel(window: float) -> np.ndarray:
    return _bell(np.linspace(0, 1, POINTS)[:, None] - np.linspace(0, 1, _BINS + 1), window)


def smooth(at: np.ndarray, values: np.ndarray, window: float) -> Curve:
    """Gaussian-weighted means of ``values`` at even points over 0..1, with their 95% bands.

    window: the kernel's full width at half height. The values are taken as independent.
    """
    counts, sums, squares = samples(np.rint(at * _BINS).astype(np.intp), values, _BINS + 1)
    kernel = _kernel(window)
    with np.errstate(invalid="ignore", divide="ignore"):
        total, total_2 = kernel @ counts, kernel**2 @ counts
        means, effective = kernel @ sums / total, total**2 / total_2
        spread = np.maximum(kernel @ squares / total - means**2, 0)
        half = np.where(
            effective >= 2, stdtrit(effective - 1, 0.975) * np.sqrt(spread / (effective - 1)), np.nan
        )
    low = means - half
    return Curve(means, np.where(values.min(axis=0) >= 0, np.maximum(low, 0), low), means + half)


def _summits(heights: np.ndarray, count: int) -> list[int]:
    """The highest points above zero that top all their neighbours."""
    heights = np.nan_to_num(heights)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(heights, _PEAK_GAP), 2 * _PEAK_GAP + 1)
    found = ((around.argmax(axis=1) == _PEAK_GAP) & (heights > 1e-6)).nonzero()[0]
    return found[np.argsort(-heights[found], kind="stable")][:count].tolist()


def peaks(
    curve: Curve, at: np.ndarray, leaders: Leaders, measures: Measures, window: float, count: int
) -> list[Peak]:
    """For each measure, where its band is furthest above its mean, or on a signed scale also below.

    A peak's words are those that give more there than they do in the whole.
    """
    found = []
    for column, name in enumerate(measures.names):
        means, low, high = (part[:, column] for part in curve)
        if np.isnan(high).all():
            continue
        usual = np.nanmean(means)
        heights = np.maximum(low - usual, usual - high) if name in measures.signed else low - usual
        # Where no peak is clear of the mean, the highest point still gets its name.
        for point in _summits(heights, count) or _summits((means - usual) * (high >= low), 1):
            nearness = _bell(at - point / (POINTS - 1), window)
            parts = leaders.parts[:, column] * np.sign(means[point] - usual)
            merits = np.maximum(parts, 0) * (nearness / (nearness.sum() or 1) - 1 / len(at))
            if words := measures.best_terms(leaders.entries[:, column], merits, _PEAK_WORDS):
                found.append(Peak(column, point, words))
    return found
