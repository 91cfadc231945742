"""The figures of a comparison beyond its plain measures: intervals, the baseline, and where it goes wrong."""

from collections import Counter
from itertools import compress
from typing import Any

import numpy as np

from ..builders.agreement import Comparison, Verdicts, commonest_label
from ..builders.bootstrap import Resamples, summary
from ..scoring.legend import NEUTRAL

NO_EVIDENCE = "(no evidence)"
_OTHER = "(other or neutral)"


def _confusion(comparison: Comparison) -> dict[str, dict[str, int]]:
    """Gold label -> the lexicon's label -> texts. Each text counts once.

    A text with several gold labels counts under the one that it was given, or else under its strongest.
    """
    corpus, verdicts, pairs = comparison.compared, comparison.verdicts, comparison.pairs
    present = corpus.present()
    rows = [*corpus.emotions, NEUTRAL if len(pairs) == len(comparison.corpus.emotions) else _OTHER]
    strongest = (corpus.gold + 2 * (verdicts.chosen & present)).argmax(axis=1)
    gold = np.where(present.any(axis=1), strongest, len(pairs)).tolist()
    given = [label or NO_EVIDENCE for label in comparison.columns["emotion"].tolist()]
    counts, used = Counter(zip(gold, given, strict=True)), set(given)
    rest = [*sorted(used - {NEUTRAL, NO_EVIDENCE}), NEUTRAL, NO_EVIDENCE]
    columns = dict.fromkeys([*pairs.values(), *(label for label in rest if label in used)])
    return {
        rows[i]: {column: counts[i, column] for column in columns}
        for i in sorted({*range(len(pairs)), *gold})
    }


def _same_sign(scores: np.ndarray, gold: np.ndarray) -> np.ndarray:
    return np.sign(scores) == np.sign(gold)


def _axis_figures(comparison: Comparison) -> dict[str, np.ndarray]:
    """``valence_sign``: how often the sign is right, of the texts that are not rated at the middle."""
    figures = {}
    for axis, (scores, gold) in comparison.axes.items():
        resamples, signed = Resamples(len(gold)), gold != 0
        figures[f"{axis}_r"] = resamples.pearson(scores, gold)
        right = resamples.sums(_same_sign(scores, gold) & signed)
        figures[f"{axis}_sign"] = right / np.maximum(resamples.sums(signed), 1)
    return figures


def evidence(comparison: Comparison) -> dict[str, Any]:
    corpus, figures, more = comparison.compared, _axis_figures(comparison), dict[str, Any]()
    if comparison.pairs:
        resamples, label = Resamples(len(corpus.texts)), commonest_label(corpus)
        figures |= resamples.figures(comparison.verdicts, corpus)
        majority = resamples.figures(Verdicts.always(label, corpus), corpus)
        more = {
            "support": dict(zip(corpus.emotions, corpus.present().sum(axis=0).tolist(), strict=True)),
            "majority": {"label": label}
            | summary({name: majority[name] for name in ("accuracy", "mean_f1", "mean_label_f1")}, []),
            "confusion": _confusion(comparison),
        }
    rated = {axis: len(gold) for axis, (_, gold) in comparison.axes.items()}
    return comparison.measures() | summary(figures, corpus.emotions) | more | {"rated": rated}


def wrong_rows(comparison: Comparison, lines: list[int]) -> dict[str, Any]:
    """The texts whose label is wrong or, with no emotions to compare, that have an axis of the wrong sign."""
    corpus, columns = comparison.corpus, comparison.columns
    table: dict[str, Any] = {"line": lines, "text": corpus.texts}
    axes = {axis: corpus.axes[axis] for axis in comparison.axes}
    if comparison.pairs:
        wrong = ~comparison.verdicts.right(comparison.compared.present())
        table["gold"] = [
            ", ".join(compress(corpus.emotions, row)) or NEUTRAL for row in corpus.present().tolist()
        ]
    else:
        wrong = np.any([(abs(gold) > 0) & ~_same_sign(columns[a], gold) for a, gold in axes.items()], axis=0)
    table |= {f"gold_{axis}": gold for axis, gold in axes.items()} | {"emotion": columns["emotion"].tolist()}
    for name, values in columns.items():
        if name != "emotion":
            table[name + "_" * (name in table)] = values
    return {
        name: values[wrong] if isinstance(values, np.ndarray) else list(compress(values, wrong))
        for name, values in table.items()
    }
