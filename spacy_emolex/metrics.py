"""Metrics over (texts, emotions) arrays, each giving one value an emotion."""

import numpy as np


def pearson(scores: np.ndarray, gold: np.ndarray) -> np.ndarray:
    """Pearson's r; 0 where either side never varies."""
    x, y = (values - values.mean(axis=0, dtype=np.float64) for values in (scores, gold))
    spread = np.sqrt((x * x).sum(axis=0) * (y * y).sum(axis=0))
    return (x * y).sum(axis=0) / np.where(spread > 1e-12, spread, np.inf)


def f1(predicted: np.ndarray, present: np.ndarray) -> np.ndarray:
    return 2 * (predicted & present).sum(axis=0) / np.maximum(predicted.sum(axis=0) + present.sum(axis=0), 1)


def min_max(scores: np.ndarray) -> np.ndarray:
    low, high = scores.min(axis=0), scores.max(axis=0)
    return (scores - low) / np.where(high > low, high - low, 1)


def best_threshold(scores: np.ndarray, present: np.ndarray) -> float:
    """For one emotion, the threshold with the best F1.

    It is the middle of the range that comes within 2% of the best, since the very top of a curve
    from few examples is mostly luck.
    """
    if not present.any():
        return 0.5
    order = np.argsort(-scores, kind="stable")
    ranked = scores[order]
    cuts = np.append(ranked[1:] < ranked[:-1], True).nonzero()[0]
    values = 2 * present[order].cumsum()[cuts] / (cuts + 1 + present.sum())
    good = cuts[values >= 0.98 * values.max()]
    cut = good[len(good) // 2]
    return float(ranked[cut] + np.append(ranked, 0)[cut + 1]) / 2


def by_emotion(emotions: list[str], values: np.ndarray) -> dict[str, float]:
    return dict(zip(emotions, values.astype(float).round(4).tolist(), strict=True))
