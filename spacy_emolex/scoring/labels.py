"""From a segment's matches to its label: the top score, or the methods of Yang et al. (2007)."""

import numpy as np

from ..base.arrays import reduce_segments
from ..lexicon.placement import polarity_of
from ..lexicon.table import LIGHT_WEIGHT
from . import rule
from .clauses import SENTENCE
from .legend import NEUTRAL, Legend
from .matches import Matches

_LIGHTEST_SENTENCE = 0.04  # in weight; a bare "Thank you." is lighter, and does not label a text


def senses(legend: Legend, matches: Matches) -> np.ndarray:
    """(n, E): the collocation strength co of each term's senses, and 0 elsewhere."""
    rows = rule.shifted(matches.rows, matches.degree, np.ones_like(matches.degree), legend.limit)
    votes = (rows >= legend.floors) & ~matches.continues[:, None]
    return np.where(votes, rows * (matches.entries["strengths"] * matches.attention)[:, None], np.float32(0))


def top_senses(co: np.ndarray) -> np.ndarray:
    """Each term's strongest sense alone."""
    return np.where(np.arange(co.shape[1], dtype=np.intp) == co.argmax(axis=1)[:, None], co, np.float32(0))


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


def svm_decisions(legend: Legend, matches: Matches, offsets: np.ndarray) -> np.ndarray:
    """``bias + sum(weights)`` for each segment; NaN where it holds none of the SVM's words."""
    sums, words = (
        reduce_segments(
            np.add, np.where(matches.continues, 0.0, matches.entries[name].astype(np.float64)), offsets
        )
        for name in ("svm_weights", "svm_words")
    )
    return np.where(words > 0, sums + legend.bias, np.nan)


def _emotional_throughout(
    legend: Legend, matches: Matches, offsets: np.ndarray, sides: rule.Sides
) -> np.ndarray:
    """Whether a fair share of each segment's sentences have a label.

    The mean of a long text falls short of every threshold, as its emotions take turns.
    """
    opens = np.append(False, matches.boundaries >= SENTENCE)[: offsets[-1] + 1]
    opens[:-1] &= ~opens[1:]  # a run of marks closes one sentence
    opens[offsets] = True
    sentences = opens.nonzero()[0]
    sums, totals = (reduce_segments(np.add, side, sentences) for side in sides)
    labelled = (legend.floors[:, None] * np.maximum(totals, 1e-30) <= sums.T).any(axis=0)
    labelled &= totals >= _LIGHTEST_SENTENCE
    counted, by_text = rule.has_evidence(matches, sentences), sentences.searchsorted(offsets)
    found, total = (reduce_segments(np.add, part, by_text) for part in (labelled, counted))
    return (found > 0) & (found >= legend.sentence_share * total)


def choose(
    legend: Legend, matches: Matches, offsets: np.ndarray, scores: np.ndarray, sides: rule.Sides | None
) -> tuple[np.ndarray, np.ndarray]:
    """Each segment's label as an object array, and that label's score or NaN.

    scores: the segments' weighted means.
    sides: what they were summed from, if they may have several sentences.
    """
    count, size = scores.shape
    if all(threshold is None for threshold in legend.thresholds):
        return np.full(count, None), np.full(count, np.nan)
    reached = scores >= legend.floors
    if legend.method == "mean":
        merits = np.where(reached, scores, 0)
    else:
        merits = YANG_METHODS[legend.method](senses(legend, matches), offsets)
    matched = rule.has_evidence(matches, offsets)
    labelled = matched & reached.any(axis=1) & merits.any(axis=1)
    if sides and legend.sentence_share and legend.method == "mean" and (matched > labelled).any():
        long = (_emotional_throughout(legend, matches, offsets, sides) > labelled).nonzero()[0]
        merits[long], labelled[long] = scores[long] * (legend.floors < np.inf), True
    best = merits.argmax(axis=1)
    names: list[str | None] = [*legend.emotions, NEUTRAL, None]
    if legend.method == "svm":
        names[:size] = [polarity_of(quadrant) or NEUTRAL for _, quadrant in legend.placement]
    labels = np.array(names, dtype=object).take(np.where(labelled, best, size + ~matched))
    values = np.where(labelled, scores[np.arange(count, dtype=np.intp), best].astype(np.float64), np.nan)
    if legend.method == "svm":
        decisions = svm_decisions(legend, matches, offsets)
        labels[decisions > 0], labels[decisions <= 0] = "positive", "negative"
        values = np.where(np.isnan(decisions), values, abs(decisions))
    return labels, values


def term_labels(legend: Legend, matches: Matches, offsets: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """As ``choose``, for segments of a term or two. One that is too light to matter is neutral."""
    labels, terms = choose(legend, matches, offsets, scores, None)[0], matches.whole_terms()
    weights = reduce_segments(np.add, matches.weights, terms).repeat(np.diff(terms)) * (matches.attention > 0)
    light = reduce_segments(np.maximum, weights, offsets) < LIGHT_WEIGHT
    return np.where(light & labels.astype(bool), NEUTRAL, labels)
