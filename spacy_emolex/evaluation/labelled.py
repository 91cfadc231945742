"""Measure a lexicon against a labelled corpus."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base.errors import EmolexError
from ..base.files import PathLike
from ..corpora.labelled import Corpus, parse_emotions, read_corpus
from ..lexicon.table import AXES, Lexicon
from ..metrics import by_emotion, f1, min_max, pearson
from ..scoring.legend import NEUTRAL
from ..scoring.scorer import Scorer, get_scorer
from ..tables.reading import open_tables, take_options


def predict(scorer: Scorer, texts: list[str]) -> tuple[np.ndarray, list[str | None], np.ndarray]:
    """The texts' scores, labels and coverage."""
    columns = scorer.table(texts)
    scores = np.array([columns[emotion] for emotion in scorer.lexicon.emotions], dtype=np.float32).T
    return scores, columns["emotion"].tolist(), columns["coverage"]


def measure(
    scores: np.ndarray, labels: Sequence[str | None], corpus: Corpus, floors: np.ndarray
) -> dict[str, Any]:
    """Compare predictions whose columns are the corpus's emotions.

    r: Pearson's. f1_min_max: DepecheMood's protocol, 0.5 after min-max scaling.
    f1: of the lexicon's own decisions: each threshold if it has some, else the one label.
    accuracy: how often the label is among the gold ones; "neutral" or none is right where there are none.
    """
    present, emotions = corpus.present(), corpus.emotions
    chosen = np.array(labels, dtype=object)[:, None] == np.array(emotions, dtype=object)
    silent = np.array([label in (None, NEUTRAL) for label in labels])
    decided = scores >= floors if (floors > 1e-20).any() else chosen
    values = {
        "r": pearson(scores, corpus.gold),
        "f1_min_max": f1(min_max(scores) >= 0.5, present),
        "f1": f1(decided, present),
    }
    right = (chosen & present).any(axis=1) | (silent & ~present.any(axis=1))
    return {
        "texts": len(labels),
        **{name: by_emotion(emotions, value) for name, value in values.items()},
        **{f"mean_{name}": round(float(value.mean()), 4) for name, value in values.items()},
        "accuracy": round(float(right.mean()), 4),
    }


def evaluate_axes(scorer: Scorer, corpus: Corpus) -> dict[str, float]:
    """Pearson's r on each axis that both have, as ``valence_r`` and ``arousal_r``. No evidence counts as 0."""
    shared = [axis for axis in corpus.axes if axis in scorer.column_names]
    columns, found = scorer.table(corpus.texts) if shared else {}, {}
    for axis in shared:
        rated = ~np.isnan(corpus.axes[axis])
        found[f"{axis}_r"] = round(
            float(pearson(np.nan_to_num(columns[axis][rated]), corpus.axes[axis][rated])), 4
        )
    return found


def evaluate_corpus(scorer: Scorer, corpus: Corpus, mapping: dict[str, str] | None = None) -> dict[str, Any]:
    """mapping: gold emotion -> the lexicon's. By default, those of the same name."""
    axes = evaluate_axes(scorer, corpus)
    known = {emotion.lower(): i for i, emotion in enumerate(scorer.lexicon.emotions)}
    if mapping is None:
        mapping = {emotion: emotion for emotion in corpus.emotions if emotion.lower() in known}
    if corpus.kind == "ratings" and not mapping:
        if not axes:
            raise EmolexError(
                f"{corpus.name} rates {' and '.join(corpus.axes)}, which the lexicon does not give"
            )
        return {"texts": len(corpus.texts)} | axes
    wrong = [f"{a}={b}" for a, b in mapping.items() if a not in corpus.emotions or b.lower() not in known]
    if wrong or not mapping:
        raise EmolexError(
            f"{corpus.name} rates {', '.join(corpus.emotions)}, and the lexicon has {', '.join(known)}. "
            f"Pair them with --mapping GOLD=LEXICON,...{'; cannot use ' + ', '.join(wrong) if wrong else ''}"
        )
    columns = [known[emotion.lower()] for emotion in mapping.values()]
    scores, labels, coverage = predict(scorer, corpus.texts)
    renamed = {
        scorer.lexicon.emotions[i]: gold for gold, i in reversed(list(zip(mapping, columns, strict=True)))
    }
    # A label with no gold counterpart is wrong, even if a gold emotion happens to share its name.
    labels = [label if label in (None, NEUTRAL) else renamed.get(label or "", "") for label in labels]
    rated = Corpus(corpus.name, corpus.texts, list(mapping), corpus.aligned(list(mapping)), corpus.kind)
    result = measure(scores[:, columns], labels, rated, scorer.legend.floors[columns])
    left_out = [emotion for emotion in corpus.emotions if emotion not in mapping]
    return (
        result
        | axes
        | {"coverage": round(float(coverage.mean()), 4), "mapping": mapping, "left_out": left_out}
    )


def evaluate_table(
    table: Any,
    lexicon: PathLike | Lexicon | None = None,
    *,
    text_column: str | None = None,
    emotions: str | Sequence[str] | None = None,
    label_column: str | None = None,
    mapping: str | Sequence[str] | None = None,
    targets: str = "auto",
    **settings: Any,
) -> dict[str, Any]:
    """Evaluate on a table with a label column, or with a column of gold scores an emotion.

    mapping: "GOLD=LEXICON,...", where their names differ.
    settings: ``encoding``, ``sheet``, ``delimiter``, ``header``, and those of ``score``.
    """
    options = take_options(settings)
    scorer = get_scorer(lexicon, **settings)
    pairs = parse_emotions(mapping) if mapping else None
    columns = parse_emotions(emotions or list(pairs or [*scorer.lexicon.emotions, *scorer.legend.axes]))
    opened = open_tables(table, wanted=[text_column, label_column, *columns.values()], **options)[0]
    if emotions and not label_column:
        for column in columns.values():
            opened.column(column)
    elif label_column is None and all(opened.find(column) is None for column in columns.values()):
        label_column = "emotion" if opened.find("emotion") is not None else "label"
    corpus = read_corpus(
        opened,
        text_column,
        {n: c for n, c in columns.items() if not label_column or n.lower() in AXES},
        label_column,
        targets,
    )
    return evaluate_corpus(scorer, corpus, pairs)
