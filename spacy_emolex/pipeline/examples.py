"""The scorer behind ``spacy evaluate``. Gold emotions are the reference Docs' ``cats``."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.training import Example

from ..builders.agreement import measure
from ..corpora.labelled import Corpus
from ..scoring.legend import Legend


def score_examples(examples: Iterable[Example], *, prefix: str, legend: Legend) -> dict[str, Any]:
    """Emotions that a rated Doc's ``cats`` leave out count as 0. With no gold, the scores are ``None``."""
    rated = [example for example in examples if example.reference.cats]
    named = {name for example in rated for name in example.reference.cats}
    columns = [i for i, emotion in enumerate(legend.emotions) if emotion in named]
    names = [f"{prefix}emolex_{name}" for name in ("r", "f", "accuracy", "coverage", "per_type")]
    if not columns:
        return dict.fromkeys(names)
    emotions = [legend.emotions[i] for i in columns]
    gold = np.array([[example.reference.cats.get(emotion, 0.0) for emotion in emotions] for example in rated])
    scores, labels, coverage = (
        [example.predicted._.get(prefix + name) for example in rated]
        for name in ("emotion_vector", "emotion", "emotion_coverage")
    )
    found = measure(
        np.array(scores)[:, columns], labels, Corpus("", [], emotions, gold), legend.floors[columns]
    )
    per_type = {emotion: {"r": found["r"][emotion], "f": found["f1"][emotion]} for emotion in emotions}
    values = [found["mean_r"], found["mean_f1"], found["accuracy"], float(np.mean(coverage)), per_type]
    return dict(zip(names, values, strict=True))
