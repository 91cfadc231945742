"""The steps away from the base, and the cross-validation that says how many to take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...corpora.labelled import Corpus
from ...scoring.scorer import Scorer
from ..agreement import Verdicts, verdicts_of
from ..fitted.examples import Uses
from .moves import Freedom, fit
from .start import Start

FOLDS = 5


class Step(NamedTuple):
    """doubt: the standard errors by which it must beat the steps before it."""

    name: str
    freedom: Freedom
    thresholded: bool
    doubt: float = 0


def steps_for(start: Start, corpus: Corpus) -> list[Step]:
    """Each frees more than the one before."""
    # Where every text has exactly one label, "neutral" is never the right answer.
    exclusive = len(corpus.emotions) > 1 and (
        corpus.kind == "votes" or (corpus.present().sum(axis=1) == 1).all()
    )
    steps = [
        Step("label set", Freedom(), bool(start.lexicon.card.thresholds)),
        Step("thresholds", Freedom(0.3), True),
        Step("emotions", Freedom(0.3, 0.5), not exclusive),
        Step("terms", Freedom(0.3, 0.5, 0.6, 0.5), not exclusive),
        Step("terms, freely", Freedom(0.3, 0.5, 2, 1), not exclusive, doubt=1),
    ]
    if not exclusive:
        return steps
    return steps[2:] if start.foreign.any() else [steps[0], *steps[2:]]


def folds_of(corpus: Corpus, seed: int) -> np.ndarray:
    """Each text's fold. Labels are spread evenly, and copies of one text stay together."""
    numbers: dict[str, int] = {}
    copies = np.array([numbers.setdefault(text, len(numbers)) for text in corpus.texts])
    present, labels = corpus.present(), np.zeros(len(numbers))
    labels[copies] = np.where(present.any(axis=1), present.argmax(axis=1), -1)
    order = np.lexsort([np.random.default_rng(seed).random(len(labels)), labels])
    return (order.argsort() % FOLDS)[copies]


@dataclass(frozen=True)
class Trial:
    """A corpus, and its texts as the start's matcher reads them."""

    start: Start
    corpus: Corpus
    uses: Uses

    def held_out(self, step: Step, folds: np.ndarray, tick: Callable[[], object]) -> Verdicts:
        """What the scorer says of each text, with a lexicon that was fitted without it."""
        labels, present, parts = self.corpus.emotions, self.corpus.present(), []
        for fold in range(FOLDS):
            seen, unseen = (folds != fold).nonzero()[0], (folds == fold).nonzero()[0]
            scorer = Scorer(
                fit(
                    self.start,
                    self.uses.take(seen),
                    present[seen],
                    step.freedom,
                    thresholded=step.thresholded,
                )
            )
            columns = scorer.table(self.corpus.texts[i] for i in unseen)
            parts.append(vars(verdicts_of(scorer, columns, {label: label for label in labels}, labels)))
            tick()
        places = folds.argsort(kind="stable").argsort()
        return Verdicts(**{name: np.concatenate([part[name] for part in parts])[places] for name in parts[0]})


def furthest_supported(steps: Sequence[Step], figures: Sequence[dict[str, np.ndarray]]) -> int:
    """figures: each step's, resampled. The F1 of the thresholds and that of the one label count alike."""
    merits, best = [(each["mean_f1"] + each["mean_label_f1"]) / 2 for each in figures], 0
    for i, step in enumerate(steps):
        gain = merits[i] - merits[best]
        if gain[0] > step.doubt * gain[1:].std():
            best = i
    return best
