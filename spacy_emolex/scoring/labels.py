"""From a segment's matches to its label: the top score, or the methods of Yang et al. (2007)."""

import numpy as np

from ..base.arrays import offsets_of, ranges, reduce_segments
from ..lexicon.placement import polarity_of
from ..lexicon.table import LIGHT_WEIGHT
from . import rule
from .clauses import SENTENCE
from .legend import NEUTRAL, Legend
from .matches import Matches

_FEWEST_SENTENCES = 2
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
    legend: Legend, matches: Matches, offsets: np.ndarray, wanted: np.ndarray
) -> np.ndarray:
    """Those of the wanted segments that have several sentences, a fair share of them with a label.

    The mean of a long text falls short of every threshold, as its emotions take turns.
    """
    closes = matches.boundaries >= SENTENCE
    starts, ends = offsets[:-1][wanted], offsets[1:][wanted]
    stops = (closes[:-1] > closes[1:]).nonzero()[0]  # those that more words follow
    several = stops.searchsorted(ends - 1) - stops.searchsorted(starts) >= _FEWEST_SENTENCES - 1
    wanted, starts, ends = wanted[several], starts[several], ends[several]
    if not len(wanted):
        return wanted
    pieces, texts = ranges(starts, ends - starts), offsets_of(ends - starts)
    opens = np.append(False, closes.take(pieces))
    opens[texts] = True
    sentences, own = opens.nonzero()[0], matches[pieces]
    products, weights = rule.weighted(legend, own)
    labelled = (rule.weighted_mean(products, weights, sentences) >= legend.floors).max(axis=1)
    labelled &= reduce_segments(np.add, weights, sentences) >= _LIGHTEST_SENTENCE
    counted, by_text = rule.has_evidence(own, sentences), sentences.searchsorted(texts)
    found, total = (reduce_segments(np.add, part, by_text) for part in (labelled, counted))
    return wanted[(found > 0) & (found >= legend.sentence_share * total)]


def choose(
    legend: Legend, matches: Matches, offsets: np.ndarray, scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each segment's label as an object array, and that label's score or NaN.

    scores: the segments' weighted means.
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
    if legend.sentence_share and legend.method == "mean":
        long = _emotional_throughout(legend, matches, offsets, (matched > labelled).nonzero()[0])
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
    labels, terms = choose(legend, matches, offsets, scores)[0], matches.whole_terms()
    weights = reduce_segments(np.add, matches.weights, terms).repeat(np.diff(terms)) * (matches.attention > 0)
    light = reduce_segments(np.maximum, weights, offsets) < LIGHT_WEIGHT
    return np.where(light & labels.astype(bool), NEUTRAL, labels)
