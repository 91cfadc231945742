"""Percentile bootstrap intervals over texts. Every figure here is a function of sums over the texts.

The arrays of resampled figures have the figure of the sample itself first.
"""

from typing import Any

import numpy as np
from scipy import sparse

from ..corpora.labelled import Corpus
from .agreement import Verdicts

RESAMPLES = 1000
LEVEL = 0.95
#: More texts than this are dealt at random into this many lots, and the lots are resampled. A sum varies
#: as much either way, and the cost no longer grows with the texts.
MOST_LOTS = 2000


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.maximum(whole, 1)


class Resamples:
    """One set of resamples, so that the figures of two systems on the same texts can be subtracted."""

    def __init__(self, texts: int, seed: int = 0) -> None:
        rng, lots = np.random.default_rng(seed), min(texts, MOST_LOTS)
        self._lots = sparse.csr_array((np.ones(texts), (rng.permutation(texts) % lots, np.arange(texts))))
        self._draws = np.vstack([np.ones(lots), rng.multinomial(lots, np.full(lots, 1 / lots), RESAMPLES)])
        self._sizes = self.sums(np.ones(texts))

    def sums(self, values: np.ndarray) -> np.ndarray:
        return self._draws @ (self._lots @ values)

    def mean(self, values: np.ndarray) -> np.ndarray:
        return (self.sums(values).T / self._sizes).T

    def pearson(self, scores: np.ndarray, gold: np.ndarray) -> np.ndarray:
        """0 where either side never varies."""
        x, y = (values - values.mean(axis=0, dtype=np.float64) for values in (scores, gold))
        mean_x, mean_y = self.mean(x), self.mean(y)
        variances = (self.mean(x * x) - mean_x**2) * (self.mean(y * y) - mean_y**2)
        return (self.mean(x * y) - mean_x * mean_y) / np.sqrt(np.where(variances > 1e-16, variances, np.inf))

    def decisions(self, decided: np.ndarray, present: np.ndarray) -> dict[str, np.ndarray]:
        hits, given, wanted = (self.sums(values) for values in (decided & present, decided, present))
        return {
            "precision": _share(hits, given),
            "recall": _share(hits, wanted),
            "f1": _share(2 * hits, given + wanted),
        }

    def figures(self, verdicts: Verdicts, corpus: Corpus) -> dict[str, np.ndarray]:
        """Each emotion's r, precision, recall, f1 and label_f1; their means, as ``mean_r``; and accuracy."""
        present = corpus.present()
        each = {"r": self.pearson(verdicts.scores, corpus.gold)} | self.decisions(verdicts.decided, present)
        each["label_f1"] = self.decisions(verdicts.chosen, present)["f1"]
        means = {f"mean_{name}": values.mean(axis=1) for name, values in each.items()}
        return each | means | {"accuracy": self.mean(verdicts.right(present))}


def summary(figures: dict[str, np.ndarray], emotions: list[str]) -> dict[str, Any]:
    """The figures as plain numbers, by emotion where they have one each, and ``intervals`` of that shape."""

    def plain(values: np.ndarray, by_emotion: bool) -> Any:
        listed = (values.T.round(4) + 0.0).tolist()
        return dict(zip(emotions, listed, strict=True)) if by_emotion else listed

    ends = [(1 - LEVEL) / 2, (1 + LEVEL) / 2]
    return {name: plain(values[0], values.ndim > 1) for name, values in figures.items()} | {
        "intervals": {
            name: plain(np.quantile(values[1:], ends, axis=0), values.ndim > 1)
            for name, values in figures.items()
        }
    }


def with_interval(found: dict[str, Any], name: str, emotion: str | None = None) -> str:
    """A figure of a ``summary``, as "0.512 [0.448, 0.571]"."""
    value, ends = found[name], found["intervals"][name]
    value, (low, high) = (value, ends) if emotion is None else (value[emotion], ends[emotion])
    return f"{value:.3f} [{low:.3f}, {high:.3f}]"
