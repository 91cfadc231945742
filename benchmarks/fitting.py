"""Adapting and evaluating, at a usual size and at ``scale`` times that."""

from collections.abc import Callable
from itertools import compress
from pathlib import Path
from typing import Any

from scripts import public
from spacy_emolex import adapt, evaluate_table
from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.tables.writing import write_table


def _labelled(corpus: Corpus, path: Path, count: int) -> Path:
    labels = [",".join(compress(corpus.emotions, row)) or "neutral" for row in corpus.present()[:count]]
    write_table(path, {"text": corpus.texts[:count], "label": labels})
    return path


def jobs(root: Path, folder: Path, scale: int) -> dict[str, Callable[[], Any]]:
    corpus = public.goemotions_six(root, "train")
    few, many = (_labelled(corpus, folder / f"{n * scale}-labelled.csv", n * scale) for n in (500, 4_000))
    outputs = [folder / "metrics.json", folder / "report.md"]
    return {
        "`adapt`, 500 comments": lambda: adapt(few, "en", label_column="label"),
        "`evaluate table`, 4,000 comments": lambda: evaluate_table(many, "en"),
        "`evaluate table` with a report and `--errors`": lambda: evaluate_table(
            many, "en", output=outputs, errors=folder / "wrong.csv"
        ),
    }
