"""The thinc model behind a fitted lexicon, and its training loop.

Each term has 2 * (E + 1) logits: a row and a weight, plain and negated. They are the sum of a bias,
a small network's output for the term's features, and learned corrections. Texts are scored by the
same weighted mean as at run time, so the exported table is the whole model.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit, logit
from thinc.api import Adam, Linear, Model, Relu, chain, zero_init

from ...parallel import progress_bar
from .settings import Settings

_LOG_WEIGHT = 8.0  # the most that a weight's logarithm may stray


def term_logits(
    features: np.ndarray, parts: Any, bias: np.ndarray, settings: Settings, rng: np.random.Generator
) -> Model:
    """Term numbers -> (terms, 2 * (E + 1)) logits."""
    layers: list[Model] = []
    if features.shape[1]:

        def he_init(ops: Any, shape: tuple[int, ...]) -> np.ndarray:
            return rng.normal(0, (2 / shape[1]) ** 0.5, shape).astype(np.float32)

        width = settings.width
        hidden = [Relu(width, features.shape[1], init_W=he_init), Relu(width, width, init_W=he_init)]
        layers = [chain(*hidden, Linear(len(bias), width, init_W=zero_init)).initialize()]

    def forward(model: Model, terms: np.ndarray, is_train: bool) -> tuple[np.ndarray, Callable]:
        shares = parts[terms]
        logits = model.get_param("bias") + shares @ model.get_param("corrections")
        if layers:
            inputs = features[terms]
            if is_train:
                inputs *= (rng.random(inputs.shape, dtype=np.float32) >= settings.dropout) / np.float32(
                    1 - settings.dropout
                )
            outputs, backprop_network = layers[0](inputs, is_train)
            logits += outputs

        def backprop(d_logits: np.ndarray) -> None:
            model.inc_grad("bias", d_logits.sum(axis=0))
            model.inc_grad("corrections", shares.T @ d_logits)
            if layers:
                backprop_network(d_logits)

        return logits, backprop

    corrections = np.zeros((parts.shape[1], len(bias)), dtype=np.float32)
    return Model("term_logits", forward, layers=layers, params={"bias": bias, "corrections": corrections})


def rows_and_weights(logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(2 * terms, E) and (2 * terms, 1), each term followed by its negated self."""
    halves = logits.reshape(2 * len(logits), -1)
    return expit(halves[:, :-1]), np.exp(halves[:, -1:].clip(-_LOG_WEIGHT, _LOG_WEIGHT))


def weighted_mean_model(table: Model) -> Model:
    """Sparse (texts, 2V) counts -> (texts, E) scores, by ``sum(w_i * row_i) / sum(w_i)``."""

    def forward(model: Model, counts: Any, is_train: bool) -> tuple[np.ndarray, Callable]:
        terms, at = np.unique(counts.indices // 2, return_inverse=True)
        cells = (counts.data, 2 * at + counts.indices % 2, counts.indptr)
        counts = sparse.csr_array(cells, shape=(counts.shape[0], 2 * len(terms)))
        logits, backprop_table = table(terms, is_train)
        rows, weights = rows_and_weights(logits)
        totals = np.maximum(counts @ weights, 1e-12)
        scores = counts @ (weights * rows) / totals

        def backprop(d_scores: np.ndarray) -> None:
            d_sums = d_scores / totals
            d_rows = weights * (counts.T @ d_sums)
            d_weights = (d_rows * rows).sum(axis=1, keepdims=True)
            d_weights -= weights * (counts.T @ (d_sums * scores).sum(axis=1, keepdims=True))
            backprop_table(np.hstack([d_rows * rows * (1 - rows), d_weights]).reshape(logits.shape))

        return scores, backprop

    return Model("weighted_mean", forward, layers=[table])


def _drop_terms(counts: Any, rate: float, rng: np.random.Generator) -> Any:
    """Fade some terms. A text whose terms all fade keeps its mean."""
    counts.data *= np.where(rng.random(counts.nnz) < rate, np.float32(1e-4), np.float32(1))
    return counts


def train(
    counts: Any,
    targets: np.ndarray,
    shares: np.ndarray,
    features: np.ndarray,
    parts: Any,
    settings: Settings,
    *,
    progress: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """Fit, and give ``rows_and_weights`` for every term, from the mean logits of the runs.

    targets: (texts, E), NaN where unknown. shares: how often to draw each text.
    """
    known = ~np.isnan(targets)
    targets = np.nan_to_num(targets)
    base_rates = (shares @ targets / np.maximum(shares @ known, 1e-9)).clip(1e-3, 0.9)
    bias = np.tile(np.append(logit(base_rates), 0), 2).astype(np.float32)
    size = min(settings.batch_size, len(targets))
    rng = np.random.default_rng(settings.seed)
    total = np.zeros((len(features), len(bias)), dtype=np.float32)
    with progress_bar("Fitting", "steps", show=progress, total=settings.runs * settings.steps) as bar:
        for _ in range(settings.runs):
            table = term_logits(features, parts, bias.copy(), settings, rng)
            model = weighted_mean_model(table)
            optimizers = [Adam(rate, L2=0.0, grad_clip=0.0, use_averages=False) for rate in (1.0, 1.0)]
            for step, batch in enumerate(
                rng.choice(len(targets), (settings.steps, size), p=shares / shares.sum())
            ):
                scores, backprop = model.begin_update(_drop_terms(counts[batch], settings.term_dropout, rng))
                errors = (scores - targets[batch]) * known[batch]
                # The slope of the squared error, or of the cross-entropy.
                backprop(8 * errors if settings.squared_error else errors / (scores * (1 - scores) + 1e-3))
                penalty = settings.term_penalty * size / len(targets)
                table.inc_grad("corrections", penalty * table.get_param("corrections"))
                left = 1 - step / settings.steps
                optimizers[0].learn_rate = left * settings.learn_rate
                optimizers[1].learn_rate = left * settings.term_learn_rate
                for network in table.layers:
                    network.finish_update(optimizers[0])
                table.finish_update(optimizers[1])
                bar.update()
            for terms in np.array_split(np.arange(len(features)), len(features) // 8192 + 1):
                total[terms] += table.predict(terms)
    return rows_and_weights(total / settings.runs)
