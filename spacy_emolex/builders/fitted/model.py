"""The thinc model behind a fitted lexicon.

Each term has logits for its values and weights, plain and negated. They are the sum of a bias,
a small network's output for the term's features, and learned corrections. Texts are scored by the
same weighted mean as at run time, so the exported table is the whole model.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from thinc.api import Linear, Model, NumpyOps, Relu, chain, zero_init

from ...base.arrays import reduce_segments
from ...scoring import rule
from .examples import Uses
from .layout import Layout, Limits
from .settings import Settings


def term_logits(
    features: np.ndarray, parts: Any, bias: np.ndarray, settings: Settings, rng: np.random.Generator
) -> Model:
    """Term numbers -> logits, as ``Layout`` orders them."""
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


def weighted_mean_model(table: Model, layout: Layout, audible: np.ndarray, limits: Limits) -> Model:
    """``Uses`` -> (texts, columns) scores, by the scoring rule."""
    heads = layout.head_of_column
    to_heads = np.eye(layout.heads, dtype=np.float32)[heads]

    def forward(model: Model, uses: Uses, is_train: bool) -> tuple[np.ndarray, Callable]:
        terms, at = np.unique(uses.terms, return_inverse=True)
        logits, backprop_table = table(terms, is_train)
        outputs, backprop_outputs = layout.outputs(logits, limits.take(terms))
        rows = np.ravel_multi_index((at, uses.negated), (len(terms), 2))
        values, own_weights = np.split(outputs[rows], [layout.columns], axis=1)
        attention = uses.attention[:, None] * audible[uses.terms]
        weights = (own_weights * attention)[:, heads]
        scores = rule.weighted_mean(rule.shifted(values, uses.degree, weights.T), weights, uses.offsets)

        def backprop(d_scores: np.ndarray) -> None:
            totals = np.maximum(reduce_segments(np.add, weights, uses.offsets), 1e-12)
            d_sums, own_scores = (part.repeat(uses.lengths, axis=0) for part in (d_scores / totals, scores))
            raised = values * uses.degree[:, None]
            d_values = d_sums * weights * uses.degree[:, None] * (abs(raised) < 1)
            d_weights = (d_sums * (raised.clip(-1, 1) - own_scores)) @ to_heads * attention
            cells = (np.ones(len(rows), dtype=np.float32), rows, np.arange(len(rows) + 1, dtype=np.intp))
            d_outputs = sparse.csc_array(cells, shape=(len(outputs), len(rows))) @ np.hstack(
                [d_values, d_weights]
            )
            backprop_table(backprop_outputs(d_outputs).astype(np.float32))

        return scores, backprop

    return Model("weighted_mean", forward, layers=[table])
