"""How far a lexicon's predictions agree with a labelled corpus. Builders and evaluations share it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..base.errors import EmolexError
from ..base.progress import progress_bar
from ..corpora.labelled import Corpus
from ..metrics import by_emotion, f1, min_max, pearson
from ..scoring.legend import NEUTRAL
from ..scoring.scorer import Scorer

Columns = dict[str, np.ndarray]  # as ``Scorer.table`` gives them


@dataclass(frozen=True)
class Verdicts:
    """What a system says of each text. The arrays of two dimensions are (texts, the corpus's emotions).

    chosen: the emotion is the label. decided: it reaches its threshold or, with no thresholds, is chosen.
    silent: the label is "neutral", or there is none.
    """

    scores: np.ndarray
    chosen: np.ndarray
    decided: np.ndarray
    silent: np.ndarray

    @classmethod
    def of(
        cls, scores: np.ndarray, labels: Sequence[str | None], emotions: list[str], floors: np.ndarray
    ) -> "Verdicts":
        chosen = np.array(labels, dtype=object)[:, None] == np.array(emotions, dtype=object)
        silent = np.array([label in (None, NEUTRAL) for label in labels])
        return cls(scores, chosen, scores >= floors if (floors > 1e-20).any() else chosen, silent)

    @classmethod
    def always(cls, label: str, corpus: Corpus) -> "Verdicts":
        labels, floors = [label] * len(corpus.texts), np.zeros(len(corpus.emotions))
        return cls.of(np.zeros_like(corpus.gold), labels, corpus.emotions, floors)

    def right(self, present: np.ndarray) -> np.ndarray:
        """Whether each label is among the gold ones; "neutral" or none is right where there are none."""
        return (self.chosen & present).any(axis=1) | (self.silent & ~present.any(axis=1))

    def measures(self, corpus: Corpus) -> dict[str, Any]:
        """r: Pearson's. f1_min_max: DepecheMood's protocol, 0.5 after min-max scaling.

        f1: of what is ``decided``. accuracy: the share that is ``right``.
        """
        present = corpus.present()
        values = {
            "r": pearson(self.scores, corpus.gold),
            "f1_min_max": f1(min_max(self.scores) >= 0.5, present),
            "f1": f1(self.decided, present),
        }
        return {
            "texts": len(present),
            **{name: by_emotion(corpus.emotions, value) for name, value in values.items()},
            **{f"mean_{name}": round(float(value.mean()), 4) for name, value in values.items()},
            "accuracy": round(float(self.right(present).mean()), 4),
        }


def commonest_label(corpus: Corpus) -> str:
    present = corpus.present()
    return [*corpus.emotions, NEUTRAL][np.append(present.sum(axis=0), (~present.any(axis=1)).sum()).argmax()]


def predict(scorer: Scorer, texts: Iterable[str]) -> tuple[np.ndarray, list[str | None], np.ndarray]:
    """The texts' scores, labels and coverage."""
    columns = scorer.table(texts)
    scores = np.array([columns[emotion] for emotion in scorer.lexicon.emotions], dtype=np.float32).T
    return scores, columns["emotion"].tolist(), columns["coverage"]


def measure(
    scores: np.ndarray, labels: Sequence[str | None], corpus: Corpus, floors: np.ndarray
) -> dict[str, Any]:
    """``Verdicts.measures`` of predictions whose columns are the corpus's emotions."""
    return Verdicts.of(scores, labels, corpus.emotions, floors).measures(corpus)


def paired(emotions: list[str], corpus: Corpus, mapping: dict[str, str] | None = None) -> dict[str, str]:
    """Gold emotion -> the lexicon's, as each spells it. By default, those of the same name."""
    known = {emotion.lower(): emotion for emotion in emotions}
    if mapping is None:
        return {gold: known[gold.lower()] for gold in corpus.emotions if gold.lower() in known}
    if wrong := [
        f"{a}={b}" for a, b in mapping.items() if a not in corpus.emotions or b.lower() not in known
    ]:
        raise _unpaired(emotions, corpus, f"; cannot use {', '.join(wrong)}")
    return {gold: known[own.lower()] for gold, own in mapping.items()}


def _unpaired(emotions: list[str], corpus: Corpus, detail: str = "") -> EmolexError:
    return EmolexError(
        f"{corpus.name} rates {', '.join(corpus.emotions) or 'no emotion'}, and the lexicon has "
        f"{', '.join(emotions)}. Pair them with --mapping GOLD=LEXICON,...{detail}"
    )


def verdicts_of(scorer: Scorer, columns: Columns, pairs: dict[str, str], emotions: list[str]) -> Verdicts:
    """On these gold emotions. One that has no pair scores 0, and is never chosen."""
    scores = np.zeros((len(columns["emotion"]), len(emotions)), dtype=np.float32)
    floors = np.full(len(emotions), 1e-30, dtype=np.float32)
    for i, gold in enumerate(emotions):
        if gold in pairs:
            scores[:, i] = columns[pairs[gold]]
            floors[i] = scorer.legend.floors[scorer.lexicon.emotions.index(pairs[gold])]
    # A label with no gold counterpart is wrong, even if a gold emotion happens to share its name.
    renamed = {own: gold for gold, own in reversed(pairs.items())} | {NEUTRAL: NEUTRAL}
    labels = [label and renamed.get(label, "") for label in columns["emotion"].tolist()]
    return Verdicts.of(scores, labels, emotions, floors)


@dataclass(frozen=True)
class Comparison:
    """A lexicon's columns for the texts of a corpus. pairs: gold emotion -> the lexicon's."""

    scorer: Scorer
    corpus: Corpus
    pairs: dict[str, str]
    columns: Columns

    @classmethod
    def of(
        cls, scorer: Scorer, corpus: Corpus, mapping: dict[str, str] | None = None, *, progress: bool = False
    ) -> "Comparison":
        pairs = paired(scorer.lexicon.emotions, corpus, mapping)
        if not pairs and corpus.kind != "ratings":
            raise _unpaired(scorer.lexicon.emotions, corpus)
        if not pairs and not set(corpus.axes) & set(scorer.column_names):
            raise EmolexError(
                f"{corpus.name} rates {' and '.join(corpus.axes)}, which the lexicon does not give"
            )
        with progress_bar("Scoring", "texts", show=progress, total=len(corpus.texts)) as bar:
            bar.iterable = corpus.texts
            return cls(scorer, corpus, pairs, scorer.table(bar))

    @cached_property
    def compared(self) -> Corpus:
        """The corpus, with only the emotions that have a pair."""
        return replace(self.corpus, emotions=list(self.pairs), gold=self.corpus.aligned(list(self.pairs)))

    @cached_property
    def verdicts(self) -> Verdicts:
        return verdicts_of(self.scorer, self.columns, self.pairs, list(self.pairs))

    @property
    def axes(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """Each axis that both have: its scores and ratings on the rated texts. No evidence counts as 0."""
        return {
            axis: (np.nan_to_num(self.columns[axis][~np.isnan(gold)]), gold[~np.isnan(gold)])
            for axis, gold in self.corpus.axes.items()
            if axis in self.columns
        }

    def axis_measures(self) -> dict[str, float]:
        return {f"{axis}_r": round(float(pearson(*both)), 4) for axis, both in self.axes.items()}

    def measures(self) -> dict[str, Any]:
        found = self.verdicts.measures(self.compared) if self.pairs else {"texts": len(self.corpus.texts)}
        found |= self.axis_measures() | {"coverage": round(float(self.columns["coverage"].mean()), 4)}
        left_out = [emotion for emotion in self.corpus.emotions if emotion not in self.pairs]
        return found | ({"mapping": self.pairs, "left_out": left_out} if self.pairs else {})


def evaluate_corpus(scorer: Scorer, corpus: Corpus, mapping: dict[str, str] | None = None) -> dict[str, Any]:
    """mapping: gold emotion -> the lexicon's. By default, those of the same name."""
    return Comparison.of(scorer, corpus, mapping).measures()
