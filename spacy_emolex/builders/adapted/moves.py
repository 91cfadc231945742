"""Fit how far a lexicon moves from its start. Each kind of move has a normal prior around no move at all."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse
from scipy.special import expit, logit

from ...base.arrays import reduce_segments
from ...lexicon.table import Lexicon
from ...scoring import rule
from ...scoring.matching import by_entry, term_of_entry
from ..fitted.examples import Uses
from .merit import merit
from .start import Start

_ITERATIONS = 30
_FAINT = 0.02  # added to a score, so that the logarithm of 0 is finite
_EVIDENCE = 1.2  # what each text counts for, against the priors
_FOREIGN_THRESHOLD, _FOREIGN_MIXTURE = 0.3, 1.5
_USUAL_THRESHOLD = 0.15  # to start from, where the base has none
_CONSTANT_TRAIT = 0.3
_MOST = 10  # of a weight's logarithm: a trial step of the search must not overflow


class Moves(NamedTuple):
    """thresholds: (labels,) added to their logarithms.

    mixture: (1 + traits, labels) from an entry's traits to what is added to the logits of its row.
    rows: (entries, labels) added to those logits too. weights: (entries,) added to their logarithms.
    """

    thresholds: np.ndarray
    mixture: np.ndarray
    rows: np.ndarray
    weights: np.ndarray


@dataclass(frozen=True)
class Freedom:
    """The standard deviation of each move's prior. 0 forbids it, but for a label that the base lacks."""

    thresholds: float = 0
    mixture: float = 0
    rows: float = 0
    weights: float = 0


class Entries(NamedTuple):
    """Some of a lexicon's entries, each a term as it is or negated. traits: a constant, then the start's."""

    rows: np.ndarray
    weights: np.ndarray
    traits: np.ndarray
    heaviest: float  # no word may come to drown all others

    @classmethod
    def of(cls, start: Start, numbers: np.ndarray | slice) -> "Entries":
        own, traits = start.lexicon, start.traits[numbers]
        return cls(
            by_entry(own.rows, own.negated_rows)[numbers],
            by_entry(own.weights, own.negated_weights)[numbers],
            np.column_stack([np.full(len(traits), _CONSTANT_TRAIT, dtype=np.float32), traits]),
            max(float(w.max()) for w in (own.weights, own.negated_weights) if w is not None),
        )

    def moved(self, moves: Moves) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows, their slopes, and the weights. A score of 0 can move, and a weight of 0 cannot."""
        logits = logit(self.rows.clip(_FAINT, 1 - _FAINT))
        shares = expit(logits + self.traits @ moves.mixture + moves.rows)
        rows = self.rows + (shares - expit(logits))
        weights = np.minimum(self.weights * np.exp(moves.weights.clip(-_MOST, _MOST)), self.heaviest)
        return rows.clip(0, 1), shares * (1 - shares) * (rows >= 0), weights


def _spreads(start: Start, numbers: np.ndarray, freedom: Freedom) -> Moves:
    movable = start.movable[term_of_entry(numbers)[0]]
    return Moves(
        np.where(start.foreign, _FOREIGN_THRESHOLD, freedom.thresholds),
        np.tile(np.where(start.foreign, _FOREIGN_MIXTURE, freedom.mixture), (start.traits.shape[1] + 1, 1)),
        np.outer(movable, np.full(len(start.foreign), freedom.rows)),
        movable * freedom.weights,
    )


def _flat(moves: Moves) -> np.ndarray:
    return np.concatenate([part.ravel() for part in moves])


def _most_probable(judge: Callable[[Moves], tuple[float, Moves]], spreads: Moves) -> Moves:
    """judge: gives the log-likelihood of some moves, and its slopes. The search is in standard deviations."""
    scales, cuts = _flat(spreads), np.cumsum([part.size for part in spreads])[:-1]
    free = scales > 0

    def moves_at(point: np.ndarray) -> Moves:
        values = np.zeros(len(scales), dtype=np.float32)
        values[free] = point * scales[free]
        return Moves(*(a.reshape(b.shape) for a, b in zip(np.split(values, cuts), spreads, strict=True)))

    def cost(point: np.ndarray) -> tuple[float, np.ndarray]:
        value, slopes = judge(moves_at(point))
        return point @ point / 2 - value, point - (_flat(slopes) * scales)[free]

    point = np.zeros(np.count_nonzero(free))
    if len(point):
        options = {"maxiter": _ITERATIONS}
        point = optimize.minimize(cost, point, jac=True, method="L-BFGS-B", options=options).x
    return moves_at(point)


def fit(start: Start, uses: Uses, present: np.ndarray, freedom: Freedom, *, thresholded: bool) -> Lexicon:
    """The lexicon after the most probable moves. present: (texts, labels) the gold."""
    labels = start.lexicon.emotions
    numbers, at = np.unique(2 * (uses.terms + 1) + uses.negated, return_inverse=True)
    entries, size = Entries.of(start, numbers), len(at)
    to_entries = sparse.csr_array((np.ones(size, np.float32), (at, np.arange(size))), (len(numbers), size))
    first = np.log([start.lexicon.card.thresholds.get(label, _USUAL_THRESHOLD) + _FAINT for label in labels])

    def judge(moves: Moves) -> tuple[float, Moves]:
        rows, row_slopes, own_weights = entries.moved(moves)
        weights = own_weights[at] * uses.attention
        products = rule.shifted(rows[at], uses.degree, weights)
        scores = rule.weighted_mean(products, weights, uses.offsets)
        margins = np.log(scores + _FAINT) - (first + moves.thresholds) * thresholded
        value, d_margins = merit(margins, present, thresholded=thresholded)
        value, d_margins = _EVIDENCE * len(present) * value, _EVIDENCE * len(present) * d_margins

        totals = np.maximum(reduce_segments(np.add, weights, uses.offsets), 1e-12)[:, None]
        d_sums = (d_margins / (scores + _FAINT) / totals).astype(np.float32)
        d_products = d_sums.repeat(uses.lengths, axis=0)
        d_logits = to_entries @ (d_products * (weights * uses.degree)[:, None]) * row_slopes
        d_weights = np.einsum("ij,ij->i", d_products, products)
        d_weights -= weights * (d_sums * scores).sum(axis=1).repeat(uses.lengths)
        d_own = to_entries @ d_weights
        d_own[(own_weights >= entries.heaviest) & (moves.weights > 0)] = 0
        d_thresholds = -d_margins.sum(axis=0) * thresholded
        return value, Moves(d_thresholds, entries.traits.T @ d_logits, d_logits, d_own)

    moves = _most_probable(judge, _spreads(start, numbers, freedom))
    floors = np.maximum(np.exp(first + moves.thresholds) - _FAINT, 0).round(4).tolist()
    return _moved_lexicon(
        start, numbers, moves, dict(zip(labels, floors, strict=True)) if thresholded else {}
    )


def _moved_lexicon(start: Start, numbers: np.ndarray, moves: Moves, thresholds: dict[str, float]) -> Lexicon:
    """numbers: the entries that the moves are for. A new word that did not move is left out again."""
    lexicon, entries = start.lexicon, Entries.of(start, slice(None))
    everyone = moves._replace(rows=np.zeros_like(entries.rows), weights=np.zeros_like(entries.weights))
    everyone.rows[numbers], everyone.weights[numbers] = moves.rows, moves.weights
    rows, _, weights = entries.moved(everyone)
    rows = np.where(weights[:, None] > 0, rows, entries.rows * ~start.foreign)
    arrays = lexicon.arrays() | {"rows": rows[2::2], "weights": weights[2::2]}
    if lexicon.negated_rows is not None:
        arrays |= {"negated_rows": rows[3::2], "negated_weights": weights[3::2]}
    kept = ((np.arange(len(lexicon)) < start.known) | everyone.rows[2::2].any(axis=1)).nonzero()[0]
    card = replace(lexicon.card, thresholds=thresholds)
    return Lexicon(lexicon.terms, lexicon.emotions, card=card, **arrays).select(kept.tolist())
