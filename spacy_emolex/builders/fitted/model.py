"""The thinc model behind a fitted lexicon.

Each term has 2 * (E + 1) logits: a row and a weight, plain and negated. They are the sum of a bias,
a small network's output for the term's features, and learned corrections. Texts are scored by the
same weighted mean as at run time, so the exported table is the whole model.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit
from thinc.api import Linear, Model, NumpyOps, Relu, chain, zero_init

from .settings import Settings

# The bound on a weight's logarithm. It is soft: at a hard one, the gradient would push on for ever.
_LOG_WEIGHT = 8.0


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
        for node in layers[0].walk():
            node.ops = NumpyOps(use_blis=False)  # NumPy's own BLAS is several times faster here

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

    params: dict[str, Any] = {"bias": bias, "corrections": np.zeros((parts.shape[1], len(bias)), np.float32)}
    return Model("term_logits", forward, layers=layers, params=params)


def rows_and_weights(logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(2 * terms, E) and (2 * terms, 1), each term followed by its negated self."""
    halves = logits.reshape(2 * len(logits), -1)
    return expit(halves[:, :-1]), np.exp(_LOG_WEIGHT * np.tanh(halves[:, -1:] / _LOG_WEIGHT))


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
            d_weights *= 1 - (np.log(weights) / _LOG_WEIGHT) ** 2
            backprop_table(np.hstack([d_rows * rows * (1 - rows), d_weights]).reshape(logits.shape))

        return scores, backprop

    return Model("weighted_mean", forward, layers=[table])
