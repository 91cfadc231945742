"""The training loop of a fitted lexicon."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import logit
from thinc.api import Adam, Model

from ...base.errors import EmolexError
from ...base.progress import progress_bar
from ...corpora.labelled import Corpus
from .model import rows_and_weights, term_logits, weighted_mean_model
from .settings import Settings

_WARM_UP = 0.05  # of the steps; at full rate from the start, the rows can saturate at 0 and stay there
_FULL_PENALTY_TEXTS = 30_000
_SHIFT_RATE, _STRETCH_RATE, _STRETCHES = 0.05, 0.5, (0.6, 1.8)


@dataclass(frozen=True)
class Examples:
    """counts: sparse, texts by terms. targets: 0 where not ``known``. shares: each text's chance to be drawn.

    scales: for each text, 0 if its targets are on the lexicon's scale, else the number of its own.
    """

    counts: Any
    targets: np.ndarray
    known: np.ndarray
    shares: np.ndarray
    scales: np.ndarray

    @classmethod
    def of(cls, corpora: Sequence[Corpus], emotions: list[str], counts: Any) -> "Examples":
        sizes = [len(corpus.texts) for corpus in corpora]
        targets = np.concatenate([corpus.aligned(emotions) for corpus in corpora])
        names = [None, *dict.fromkeys(corpus.name for corpus in corpora if corpus.own_scale)]
        scales = np.repeat([names.index(corpus.name) if corpus.own_scale else 0 for corpus in corpora], sizes)
        usable = ((np.diff(counts.indptr) > 0) & ~np.isnan(targets).all(axis=1)).nonzero()[0]
        if not len(usable):
            raise EmolexError("no labelled text holds a term")
        targets, shares = targets[usable], np.repeat([corpus.weight for corpus in corpora], sizes)[usable]
        return cls(
            counts[usable], np.nan_to_num(targets), ~np.isnan(targets), shares / shares.sum(), scales[usable]
        )

    def balance(self, power: float) -> np.ndarray:
        """(scales, E) factors that make an error count for more where the targets vary less, as r does."""
        factors = np.ones((self.scales.max() + 1, self.targets.shape[1]), dtype=np.float32)
        for scale in range(1, len(factors)):
            own = self.scales == scale
            variances = np.ma.array(self.targets[own], mask=~self.known[own]).var(axis=0).filled(1)
            factors[scale] = (0.04 / (variances + 0.01)) ** power
        return factors


class _Scales:
    """A line from the lexicon's scores to each corpus's own, fitted as training goes and then discarded."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.stretch, self.shift = np.ones(shape, dtype=np.float32), np.zeros(shape, dtype=np.float32)

    def update(self, scales: np.ndarray, scores: np.ndarray, errors: np.ndarray) -> None:
        for scale in range(1, len(self.shift)):
            own = scales == scale
            if own.sum() > 3:
                slope = (errors[own] * (scores[own] - scores[own].mean(axis=0))).mean(axis=0)
                self.stretch[scale] = (self.stretch[scale] - _STRETCH_RATE * slope).clip(*_STRETCHES)
                self.shift[scale] -= _SHIFT_RATE * errors[own].mean(axis=0)


def _steps(table: Model, examples: Examples, settings: Settings, rng: np.random.Generator) -> Iterator[None]:
    model, balance = weighted_mean_model(table), examples.balance(settings.balance)
    lines = _Scales(balance.shape)
    for_network, for_terms = (Adam(1.0, L2=0.0, grad_clip=0.0, use_averages=False) for _ in range(2))
    texts = len(examples.targets)
    size = min(settings.batch_size, texts)
    # A small corpus has so little evidence for any term that the full penalty would flatten them all.
    penalty = settings.term_penalty * size / max(texts, (texts * _FULL_PENALTY_TEXTS) ** 0.5)
    for step, batch in enumerate(rng.choice(texts, (settings.steps, size), p=examples.shares), 1):
        counts, scales = examples.counts[batch], examples.scales[batch]
        # Terms fade rather than drop, so that a text whose terms all go keeps its mean.
        counts.data *= np.where(
            rng.random(counts.nnz) < settings.term_dropout, np.float32(1e-4), np.float32(1)
        )
        scores, backprop = model.begin_update(counts)
        errors = (
            scores * lines.stretch[scales] + lines.shift[scales] - examples.targets[batch]
        ) * examples.known[batch]
        done = step / settings.steps
        if done > _WARM_UP:
            lines.update(scales, scores, errors)
        errors *= balance[scales] * lines.stretch[scales]
        # The slope of the squared error, or of the cross-entropy.
        backprop(8 * errors if settings.squared_error else errors / (scores * (1 - scores) + 1e-3))
        table.inc_grad("corrections", penalty * table.get_param("corrections"))
        rate = min(done / _WARM_UP, 1 - done + 1 / settings.steps)
        for_network.learn_rate, for_terms.learn_rate = (
            rate * settings.learn_rate,
            rate * settings.term_learn_rate,
        )
        for network in table.layers:
            network.finish_update(for_network)
        table.finish_update(for_terms)
        yield


def train(
    examples: Examples, features: np.ndarray, parts: Any, settings: Settings, *, progress: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Fit, and give ``rows_and_weights`` for every term, from the mean logits of the runs."""
    base_rates = examples.shares @ examples.targets / np.maximum(examples.shares @ examples.known, 1e-9)
    bias = np.tile(np.append(logit(base_rates.clip(1e-3, 0.9)), 0), 2).astype(np.float32)
    rng = np.random.default_rng(settings.seed)
    total = np.zeros((len(features), len(bias)), dtype=np.float32)
    with progress_bar("Fitting", "steps", show=progress, total=settings.runs * settings.steps) as bar:
        for _ in range(settings.runs):
            table = term_logits(features, parts, bias.copy(), settings, rng)
            for _ in _steps(table, examples, settings, rng):
                bar.update()
            for terms in np.array_split(np.arange(len(features)), len(features) // 8192 + 1):
                total[terms] += table.predict(terms)
    return rows_and_weights(total / settings.runs)
