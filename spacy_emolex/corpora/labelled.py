"""Texts with gold scores: single labels, several labels, intensities or votes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..base.errors import EmolexError, check_choice
from ..lexicon.table import AXES
from ..scoring.legend import NEUTRAL
from ..tables.streams import note
from ..tables.table import Table, plain_name

TARGETS = ("auto", "intensities", "votes")
_MOST_LABELS = 500
#: The emotions of a corpus that rates only an axis: its two ends.
_POLES = {"valence": ["positive", "negative"], "arousal": ["aroused", "calm"]}
_COUNT_NAME = re.compile(r"(?:^|_)(?:n|num|votes?|counts?|reactions?)(?:_|$)").search


@dataclass(frozen=True)
class Corpus:
    """Texts, and their gold scores: (texts, emotions) in 0..1, with NaN where unknown.

    weight: how often fitting draws each of its texts.
    own_scale: its raters drew the line elsewhere than the lexicon should, so fitting may shift and
        stretch the scores to meet them. Corpora of one name share that adjustment.
    axes: valence or arousal -> each text's, from -1 to 1, with NaN where unknown.
    """

    name: str
    texts: list[str]
    emotions: list[str]
    gold: np.ndarray
    kind: str = "intensities"  # or "labels", "votes", or "ratings" of an axis alone
    weight: float = 1.0
    own_scale: bool = False
    axes: dict[str, np.ndarray] = field(default_factory=dict)

    def take(self, indices: np.ndarray) -> "Corpus":
        axes = {name: values[indices] for name, values in self.axes.items()}
        return replace(self, texts=[self.texts[i] for i in indices], gold=self.gold[indices], axes=axes)

    def rated_axes(self, names: Sequence[str]) -> np.ndarray:
        """(texts, names), with NaN for an axis that the corpus does not rate."""
        missing = np.full(len(self.texts), np.nan)
        return np.array([self.axes.get(n, missing) for n in names], np.float32).reshape(-1, len(missing)).T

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


def _signed(table: Table, columns: dict[str, int], rows: list[list[float]]) -> dict[str, np.ndarray]:
    """Ratings from -1 to 1. Signed ones keep their 0; of others, such as stars, the middle becomes 0."""
    axes = {}
    for (name, column), values in zip(columns.items(), np.array(rows).T, strict=False):
        rated = values[~np.isnan(values)]
        if len(np.unique(rated)) < 2:
            raise EmolexError(
                f"{table.name}: column {table.columns[column]!r} needs two different ratings of {name}"
            )
        middle = 0 if rated.min() < 0 else (rated.min() + rated.max()) / 2
        axes[name] = ((values - middle) / abs(rated - middle).max()).astype(np.float32)
    return axes


def _read_ratings(table: Table, line: int, row: list, columns: dict[str, int]) -> list[float]:
    """An empty cell is no rating."""
    return [
        table.numbers(line, row, [i])[0] if Table.text(row[i]).strip() else np.nan for i in columns.values()
    ]


def _read_axes(table: Table, text_columns: list[int], axes: dict[str, int]) -> Corpus:
    records = [
        (table.joined_text(line, row, text_columns), _read_ratings(table, line, row, axes))
        for line, row in table
    ]
    rated, first = _signed(table, axes, [ratings for _, ratings in records]), min(axes, key=AXES.index)
    values = rated.get(first, np.zeros(0, dtype=np.float32))
    gold = np.column_stack([values, -values]).clip(0)
    corpus = Corpus(table.name, [text for text, _ in records], _POLES[first], gold, "ratings", axes=rated)
    return corpus.take((~np.isnan(values)).nonzero()[0])


def _read_labels(table: Table, text_columns: list[int], column: int, axes: dict[str, int]) -> Corpus:
    texts, labels, ratings = [], [], []
    for line, row in table:
        cell = row[column]
        parts = cell if isinstance(cell, list) else re.split("[,;|]", label_text(cell))
        if names := [name for part in parts if (name := label_text(part))] or (
            [NEUTRAL] if cell == [] else []
        ):
            texts.append(table.joined_text(line, row, text_columns))
            labels.append(names)
            ratings.append(_read_ratings(table, line, row, axes))
    emotions = sorted({name for names in labels for name in names} - {NEUTRAL})
    if len(emotions) > _MOST_LABELS:
        raise EmolexError(
            f"{table.name}: column {table.columns[column]!r} has {len(emotions):,} different labels, "
            f"over the limit of {_MOST_LABELS}. Is it the right column?"
        )
    return replace(from_labels(table.name, texts, labels, emotions), axes=_signed(table, axes, ratings))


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


def _read_scores(
    table: Table, text_columns: list[int], columns: dict[str, int], targets: str, axes: dict[str, int]
) -> Corpus:
    texts, rows, ratings, indices = [], [], [], list(columns.values())
    for line, row in table:
        texts.append(table.joined_text(line, row, text_columns))
        rows.append(read_votes(table, line, row, indices))
        ratings.append(_read_ratings(table, line, row, axes))
    rated = _signed(table, axes, ratings)
    gold = np.array(rows, dtype=np.float64).reshape(len(rows), len(columns))
    top, totals = gold.max(initial=0), gold.sum(axis=1, keepdims=True)
    if targets == "auto":
        targets = _targets_of(table, indices, gold)
    if targets == "votes":
        shares = (gold / np.where(totals, totals, 1)).astype(np.float32)
        return Corpus(table.name, texts, list(columns), shares, "votes", axes=rated).take(totals.nonzero()[0])
    kind = "labels" if np.isin(gold, (0, 1)).all() else "intensities"
    return Corpus(table.name, texts, list(columns), (gold / max(top, 1)).astype(np.float32), kind, axes=rated)


def read_corpus(
    table: Table,
    text_column: str | None,
    emotions: dict[str, str],
    label_column: str | None,
    targets: str = "auto",
) -> Corpus:
    """Read the label column if the table has it, and otherwise those emotions' columns that it has.

    Among the emotions, "valence" and "arousal" name columns of signed ratings or stars.
    """
    check_choice("targets", targets, TARGETS)
    text_columns = table.text_columns(text_column)
    columns = {name: i for name, column in emotions.items() if (i := table.find(column)) is not None}
    axes = {name.lower(): columns.pop(name) for name in list(columns) if name.lower() in AXES}
    if label_column is not None and (not columns or table.find(label_column) is not None):
        corpus = _read_labels(table, text_columns, table.column(label_column), axes)
    elif axes and not columns:
        corpus = _read_axes(table, text_columns, axes)
    elif emotions:
        columns = columns or {name: table.column(column) for name, column in emotions.items()}
        corpus = _read_scores(table, text_columns, columns, targets, axes)
    else:
        raise EmolexError(
            "name the gold scores' columns with --emotions, or a column of labels with --label-column"
        )
    if not corpus.texts:
        raise EmolexError(f"{table.name}: the corpus is empty: no row has a label or a vote")
    return corpus
