"""From a segment's entries to its label: the top score, or the methods of Yang et al. (2007)."""

import json
import zlib
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache

import numpy as np

from ..base.errors import EmolexError
from ..lexicon.placement import polarity_of
from .matching import CONTINUES
from .rule import has_evidence, meta_of, reduce_segments

NEUTRAL = "neutral"
_VERSION = 1


@dataclass(frozen=True)
class Labelling:
    """All that is needed, beside the entries, to label text. Each Doc carries a copy.

    thresholds: for each emotion; ``None`` for a column that is never a label.
    placement: for each emotion, [Yahoo emoticon, Thayer quadrant].
    bias: the SVM's.
    """

    emotions: list[str]
    method: str
    thresholds: list[float | None]
    placement: list[list[str | None]]
    bias: float
    lang: str

    @property
    def width(self) -> int:
        """An entry's columns: scores, weight, [strength, [SVM weight, is an SVM feature]], meta."""
        return len(self.emotions) + 2 + {"mean": 0, "svm": 3}.get(self.method, 1)

    @cached_property
    def floors(self) -> np.ndarray:
        """The least score that makes each emotion a label: its threshold, and above 0."""
        values = [np.inf if value is None else max(value, 1e-30) for value in self.thresholds]
        return np.array(values, dtype=np.float32)

    def to_bytes(self) -> bytes:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return bytes([_VERSION]) + zlib.compress(json.dumps(values).encode())

    @staticmethod
    @lru_cache(maxsize=64)
    def from_bytes(data: bytes) -> "Labelling":
        if data[0] != _VERSION:
            raise EmolexError("this Doc was saved by a newer spacy_emolex; upgrade the package to read it")
        return Labelling(**json.loads(zlib.decompress(data[1:])))

    def describe(self, label: str | None) -> dict[str, str | None]:
        """A label's emoticon, quadrant and polarity, with ``None`` for what does not apply."""
        if self.method == "svm":
            return {"emoticon": None, "quadrant": None, "polarity": None if label == NEUTRAL else label}
        emoticon, quadrant = (
            self.placement[self.emotions.index(label)] if label in self.emotions else (None,) * 2
        )
        return {"emoticon": emoticon, "quadrant": quadrant, "polarity": polarity_of(quadrant)}


def senses(labelling: Labelling, entries: np.ndarray) -> np.ndarray:
    """(n, E): the collocation strength co of each term's senses, and 0 elsewhere."""
    size = len(labelling.emotions)
    rows = entries[:, :size]
    votes = (rows >= labelling.floors) & (meta_of(entries) & CONTINUES == 0)[:, None]
    return np.where(votes, rows * entries[:, size + 1 : size + 2], np.float32(0))


def top_senses(co: np.ndarray) -> np.ndarray:
    """Each term's strongest sense alone."""
    return np.where(np.arange(co.shape[1]) == co.argmax(axis=1)[:, None], co, np.float32(0))


def method_1(co: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Every sense votes. Among the emotions with most votes, the greatest co wins."""
    votes = reduce_segments(np.add, co > 0, offsets)
    return np.where(votes == votes.max(axis=1, keepdims=True), method_2(co, offsets), 0)


def method_2(co: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The sense with the greatest co wins."""
    return reduce_segments(np.maximum, co, offsets)


def method_3(co: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Method 1, with each term voting for its strongest sense only."""
    return method_1(top_senses(co), offsets)


YANG_METHODS = {"vote": method_1, "strongest": method_2, "top_vote": method_3, "svm": method_3}


def svm_decisions(labelling: Labelling, entries: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """``bias + sum(weights)`` for each segment; NaN where it holds none of the SVM's words."""
    firsts = (meta_of(entries) & CONTINUES == 0)[:, None]
    sums = reduce_segments(np.add, entries[:, -3:-1] * firsts, offsets)
    return np.where(sums[:, 1] > 0, sums[:, 0] + labelling.bias, np.nan)


def choose(
    labelling: Labelling, entries: np.ndarray, offsets: np.ndarray, scores: np.ndarray
) -> tuple[list[str | None], list[float | None]]:
    """Each segment's label, and that label's score. ``scores`` are the segments' weighted means."""
    count, size = scores.shape
    if all(threshold is None for threshold in labelling.thresholds):
        return [None] * count, [None] * count
    reached = scores >= labelling.floors
    if labelling.method == "mean":
        merits = np.where(reached, scores, 0)
    else:
        merits = YANG_METHODS[labelling.method](senses(labelling, entries), offsets)
    best = merits.argmax(axis=1)
    matched = has_evidence(entries, offsets)
    chosen = np.where(reached.any(axis=1) & merits.any(axis=1), best, size + ~matched).tolist()
    values: list = scores[np.arange(count), best].tolist()
    names: list[str | None] = [*labelling.emotions, NEUTRAL, None]
    if labelling.method == "svm":
        names[:size] = [polarity_of(quadrant) or NEUTRAL for _, quadrant in labelling.placement]
    labels = [names[i] for i in chosen]
    values = [value if i < size else None for i, value in zip(chosen, values, strict=True)]
    if labelling.method == "svm":
        for i, decision in enumerate(svm_decisions(labelling, entries, offsets).tolist()):
            if decision == decision:
                labels[i], values[i] = "positive" if decision > 0 else "negative", abs(decision)
    return labels, values
