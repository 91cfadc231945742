"""The training loop of a fitted lexicon."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import logit
from thinc.api import Adam, Model

from ...base.progress import progress_bar
from .examples import Examples
from .layout import Layout, Limits
from .model import term_logits, weighted_mean_model
from .settings import Settings

_WARM_UP = 0.05  # of the steps; at full rate from the start, the rows can saturate at 0 and stay there
_FIRST_WEIGHT = -1.5  # as a logit
_AXIS_SLOPE = 3  # an axis has twice the range of an emotion
_FULL_PENALTY_TEXTS = 30_000
_SHIFT_RATE, _STRETCH_RATE, _STRETCHES = 0.05, 0.5, (0.6, 1.8)


@dataclass(frozen=True)
class Terms:
    """features: the network's inputs. parts: as from ``shared_parts``.

    audible: (terms, heads) which weights count.
    """

    features: np.ndarray
    parts: Any
    audible: np.ndarray
    limits: Limits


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


def _steps(
    model: Model, examples: Examples, layout: Layout, settings: Settings, rng: np.random.Generator
) -> Iterator[None]:
    table, balance = model.layers[0], examples.balance(settings.balance)
    lines = _Scales(balance.shape)
    for_network, for_terms = (Adam(1.0, L2=0.0, grad_clip=0.0, use_averages=False) for _ in range(2))
    texts = len(examples.targets)
    size = min(settings.batch_size, texts)
    # A small corpus has so little evidence for any term that the full penalty would flatten them all.
    penalty = settings.term_penalty * size / max(texts, (texts * _FULL_PENALTY_TEXTS) ** 0.5)
    for step, batch in enumerate(rng.choice(texts, (settings.steps, size), p=examples.shares), 1):
        uses, scales = examples.uses.take(batch), examples.scales[batch]
        # Terms fade rather than drop, so that a text whose terms all go keeps its mean.
        fading = np.where(
            rng.random(len(uses.terms)) < settings.term_dropout, np.float32(1e-4), np.float32(1)
        )
        scores, backprop = model.begin_update(replace(uses, attention=uses.attention * fading))
        errors = (
            scores * lines.stretch[scales] + lines.shift[scales] - examples.targets[batch]
        ) * examples.known[batch]
        done = step / settings.steps
        if done > _WARM_UP:
            lines.update(scales, scores, errors)
        errors *= balance[scales] * lines.stretch[scales]
        # The slope of the squared error, or of the cross-entropy.
        slopes = 8 if settings.squared_error else 1 / (abs(scores * (1 - scores)) + 1e-3)
        backprop((errors * np.where(layout.is_axis, _AXIS_SLOPE, slopes)).astype(np.float32))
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
    examples: Examples, terms: Terms, layout: Layout, settings: Settings, *, progress: bool
) -> np.ndarray:
    """Fit, and give ``Layout.outputs`` for every term, from the mean logits of the runs."""
    base_rates = examples.shares @ examples.targets / np.maximum(examples.shares @ examples.known, 1e-9)
    values = np.where(layout.is_axis, 0, logit(base_rates.clip(1e-3, 0.9)))
    bias = np.tile(np.append(values, [_FIRST_WEIGHT] * layout.heads), 2).astype(np.float32)
    rng, count = np.random.default_rng(settings.seed), len(terms.features)
    total = np.zeros((count, len(bias)), dtype=np.float32)
    with progress_bar("Fitting", "steps", show=progress, total=settings.runs * settings.steps) as bar:
        for _ in range(settings.runs):
            table = term_logits(terms.features, terms.parts, bias.copy(), settings, rng)
            for _ in _steps(
                weighted_mean_model(table, layout, terms.audible, terms.limits),
                examples,
                layout,
                settings,
                rng,
            ):
                bar.update()
            for some in np.array_split(np.arange(count, dtype=np.intp), count // 8192 + 1):
                total[some] += table.predict(some)
    return layout.outputs(total / settings.runs, terms.limits)[0]
