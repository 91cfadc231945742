"""Texts with gold scores: single labels, several labels, intensities or votes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..base.errors import EmolexError, check_choice
from ..scoring.legend import NEUTRAL
from ..tables.streams import note
from ..tables.table import Table, plain_name

TARGETS = ("auto", "intensities", "votes")
_MOST_LABELS = 500
_COUNT_NAME = re.compile(r"(?:^|_)(?:n|num|votes?|counts?|reactions?)(?:_|$)").search


@dataclass(frozen=True)
class Corpus:
    """Texts, and their gold scores: (texts, emotions) in 0..1, with NaN where unknown.

    weight: how often fitting draws each of its texts.
    own_scale: its raters drew the line elsewhere than the lexicon should, so fitting may shift and
        stretch the scores to meet them. Corpora of one name share that adjustment.
    """

    name: str
    texts: list[str]
    emotions: list[str]
    gold: np.ndarray
    kind: str = "intensities"  # or "labels", or "votes"
    weight: float = 1.0
    own_scale: bool = False

    def take(self, indices: np.ndarray) -> "Corpus":
        return replace(self, texts=[self.texts[i] for i in indices], gold=self.gold[indices])

    def aligned(self, emotions: Sequence[str]) -> np.ndarray:
        """The gold scores under other columns, with NaN for those that the corpus does not rate."""
        gold = np.full((len(self.texts), len(emotions)), np.nan, dtype=np.float32)
        for i, emotion in enumerate(emotions):
            if emotion in self.emotions:
                gold[:, i] = self.gold[:, self.emotions.index(emotion)]
        return gold

    def present(self) -> np.ndarray:
        """Whether each emotion is there: at least half of the scale, or for votes, the winner."""
        if self.kind == "votes":
            return self.gold == self.gold.max(axis=1, keepdims=True)
        return self.gold >= 0.5


def from_labels(name: str, texts: list[str], labels: Sequence[Sequence[str]], emotions: list[str]) -> Corpus:
    index = {emotion: i for i, emotion in enumerate(emotions)}
    gold = np.zeros((len(texts), len(emotions)), dtype=np.float32)
    for i, names in enumerate(labels):
        gold[i, [index[label] for label in names if label in index]] = 1
    return Corpus(name, texts, emotions, gold, "labels")


def parse_emotions(emotions: str | Sequence[str]) -> dict[str, str]:
    """Emotion -> column, from "joy,anger" or "love=num_loves,sad=num_sads"."""
    items = emotions.split(",") if isinstance(emotions, str) else emotions
    pairs = [[part.strip() for part in item.split("=", 1)] for item in items if item.strip()]
    columns = {pair[0]: pair[-1] for pair in pairs}
    if not pairs or len(set(map(plain_name, columns))) < len(pairs):
        raise EmolexError(f"name each emotion once, as in joy,anger; found {emotions!r}")
    return columns


def read_votes(table: Table, line: int, row: list, columns: list[int]) -> list[float]:
    values = table.numbers(line, row, columns)
    if min(values) < 0:
        column = table.columns[columns[values.index(min(values))]]
        raise EmolexError(f"{table.where(line)}: {min(values):g} in column {column!r} is negative")
    return values


def label_text(cell: object) -> str:
    whole = isinstance(cell, float) and cell.is_integer()
    return Table.text(int(cell) if whole else cell).strip().lower()  # type: ignore[call-overload]


def _read_labels(table: Table, text_columns: list[int], column: int) -> Corpus:
    texts, labels = [], []
    for line, row in table:
        cell = row[column]
        parts = cell if isinstance(cell, list) else re.split("[,;|]", label_text(cell))
        if names := [name for part in parts if (name := label_text(part))] or (
            [NEUTRAL] if cell == [] else []
        ):
            texts.append(table.joined_text(line, row, text_columns))
            labels.append(names)
    emotions = sorted({name for names in labels for name in names} - {NEUTRAL})
    if len(emotions) > _MOST_LABELS:
        raise EmolexError(
            f"{table.name}: column {table.columns[column]!r} has {len(emotions):,} different labels, "
            f"over the limit of {_MOST_LABELS}. Is it the right column?"
        )
    return from_labels(table.name, texts, labels, emotions)


def _evident_targets(names: list[str], gold: np.ndarray) -> str | None:
    """Votes are whole and have no ceiling. Intensities stop at the top of their scale."""
    tops, totals = gold.max(axis=0), gold.sum(axis=1)
    top, whole, voted = tops.max(), (gold == gold.round()).all(), totals[totals > 0]
    shares = len(voted) > 2 and np.ptp(voted) <= 0.02 * voted.max()
    if shares or (whole and (top > 100 or all(map(_COUNT_NAME, map(plain_name, names))))):
        return "votes"
    if top <= 100 and (not whole or (tops >= 80).sum() >= 2):
        return "intensities"
    # So many rows would have reached the top of a scale.
    return "votes" if whole and len(voted) >= 50 and top < 80 and top % 10 else None


def _targets_of(table: Table, columns: list[int], gold: np.ndarray) -> str:
    if gold.max(initial=0) <= 10:
        return "intensities"
    if found := _evident_targets([table.columns[i] for i in columns], gold):
        note(table.notes, f"{table.name}: the scores are taken for {found}; --targets can say otherwise")
        return found
    raise EmolexError(
        f"{table.name}: scores that go up to {gold.max():g} may be votes or intensities. "
        "Say which with --targets votes or --targets intensities."
    )


def _read_scores(table: Table, text_columns: list[int], columns: dict[str, int], targets: str) -> Corpus:
    texts, rows, indices = [], [], list(columns.values())
    for line, row in table:
        texts.append(table.joined_text(line, row, text_columns))
        rows.append(read_votes(table, line, row, indices))
    gold = np.array(rows, dtype=np.float64).reshape(len(rows), len(columns))
    top, totals = gold.max(initial=0), gold.sum(axis=1, keepdims=True)
    if targets == "auto":
        targets = _targets_of(table, indices, gold)
    if targets == "votes":
        shares = (gold / np.where(totals, totals, 1)).astype(np.float32)
        return Corpus(table.name, texts, list(columns), shares, "votes").take(totals.nonzero()[0])
    kind = "labels" if np.isin(gold, (0, 1)).all() else "intensities"
    return Corpus(table.name, texts, list(columns), (gold / max(top, 1)).astype(np.float32), kind)


def read_corpus(
    table: Table,
    text_column: str | None,
    emotions: dict[str, str],
    label_column: str | None,
    targets: str = "auto",
) -> Corpus:
    """Read the label column if the table has it, and otherwise those emotions' columns that it has."""
    check_choice("targets", targets, TARGETS)
    text_columns = table.text_columns(text_column)
    columns = {name: i for name, column in emotions.items() if (i := table.find(column)) is not None}
    if label_column is not None and (not columns or table.find(label_column) is not None):
        corpus = _read_labels(table, text_columns, table.column(label_column))
    elif emotions:
        columns = columns or {name: table.column(column) for name, column in emotions.items()}
        corpus = _read_scores(table, text_columns, columns, targets)
    else:
        raise EmolexError(
            "name the gold scores' columns with --emotions, or a column of labels with --label-column"
        )
    if not corpus.texts:
        raise EmolexError(f"{table.name}: the corpus is empty: no row has a label or a vote")
    return corpus
