"""The layouts of other people's tables: how each is known, and how its rows become a lexicon."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..base import limits
from ..base.errors import EmolexError
from ..tables.table import Table, is_number
from ..text.alphabet import fold
from ..text.emoticons import CODES
from .card import Card
from .scales import DIMENSIONS, VAD, with_midpoint
from .table import Lexicon

_POLARITIES = ("positive", "negative")
_NRC_EMOTIONS = {"anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust"}
_LABEL_HEADING = re.compile("emotion|affect|category|sentiment|label").search
_UNTRANSLATED = ("", "no translation")

Scores = dict[str, dict[str, float]]  # term -> column -> score


class Sample(NamedTuple):
    """A table's first rows as text. header: in lower case, or empty if it has none."""

    header: list[str]
    rows: list[list[str]]

    def column(self, i: int) -> list[str]:
        return [row[i] for row in self.rows]

    def mostly(self, i: int, test: Callable[[str], Any]) -> bool:
        """A few faulty cells do not hide a layout, so that reading can name their lines."""
        return 2 * sum(map(bool, map(test, self.column(i)))) > len(self.rows)

    def numbers(self, i: int) -> list[float]:
        cells = (cell.replace(",", ".") for cell in self.column(i))
        return [float(cell) for cell in cells if re.fullmatch(r"[-+]?\d*\.?\d+", cell)]


@dataclass(frozen=True)
class Layout:
    """columns: what each holds: ``term``, ``label``, ``-`` for nothing that is used, or else a number.

    check: what tells it from layouts with the same kinds of column.
    repeats: of two different scores for one term, ``refuse`` them, or take the ``last`` or the ``greatest``.
    """

    name: str
    columns: tuple[str, ...]
    check: Callable[[Sample], bool] = lambda sample: True
    repeats: str = "refuse"

    def fits(self, sample: Sample) -> bool:
        if len(sample.rows[0]) != len(self.columns):
            return False
        numbers = [i for i, role in enumerate(self.columns) if role not in ("term", "label", "-")]
        return (
            all(sample.mostly(i, is_number) for i in numbers)
            and ("label" not in self.columns or _holds_labels(sample, self.columns.index("label")))
            and not any(_is_nrc_label(sample.header[i]) for i in numbers if sample.header)
            and self.check(sample)
        )


def _is_nrc_label(cell: str) -> bool:
    return cell.lower() in _NRC_EMOTIONS or cell.lower() in _POLARITIES


def _is_word(cell: str) -> bool:
    return bool(cell) and not is_number(cell)


def _holds_labels(sample: Sample, i: int) -> bool:
    if not sample.mostly(i, _is_word):
        return False
    if sample.header and _LABEL_HEADING(sample.header[i]):
        return True
    # Labels that nothing names are NRC's, or else each term has a row for each of them.
    grid = i == 1 and all(2 * len(set(sample.column(n))) <= len(sample.rows) for n in (0, 1))
    return sample.mostly(i, _is_nrc_label) or (grid and not sample.header and len(sample.rows[0]) == 3)


def is_data(first: list[str], rows: list[list[str]]) -> bool:
    """Whether a first row is like those below, and so no header: it has numbers, or one of their labels."""
    if any(map(is_number, first[1:])):
        return True
    below = Sample([], rows)
    if len(first) < 2 or not below.mostly(1, _is_word) or _LABEL_HEADING(first[1].lower()):
        return False
    return _is_nrc_label(first[1]) or first[1] in below.column(1)


def _pairs_words(sample: Sample) -> bool:
    """Texts with their labels are a corpus, and a first pair with an odd label is no header."""
    named = not sample.header or sample.header[0] in ("word", "term") or _LABEL_HEADING(sample.header[1])
    return bool(named) and sample.mostly(0, lambda cell: cell.count(" ") < 2)


def _unnamed(sample: Sample) -> bool:
    return not sample.header


def _has_senses(sample: Sample) -> bool:
    return sample.mostly(0, re.compile(r"\w--\w").search)


def _has_counts(sample: Sample) -> bool:
    counts = sample.numbers(2) + sample.numbers(3)
    named = not sample.header or sample.header[1] in DIMENSIONS[len(VAD) :]
    return named and all(n >= 0 and n.is_integer() for n in counts) and max(counts, default=0) > 1


def _has_ratings(sample: Sample) -> bool:
    return sample.mostly(3, lambda cell: cell.startswith("[")) and sample.mostly(2, is_number)


def _is_vad(sample: Sample) -> bool:
    """Three emotions without a header would be whole numbers, or would add up to 1."""
    columns = [sample.numbers(i) for i in (1, 2, 3)]
    return (
        not sample.header
        and all(abs(n) <= 1 for column in columns for n in column)
        and not all(n.is_integer() for n in columns[1] + columns[2])
        and not all(abs(sum(row) - 1) < 0.002 for row in zip(*columns, strict=False))
    )


LAYOUTS = (
    Layout("NRC's senses", ("term", "label", "score"), _has_senses, "greatest"),
    Layout("NRC EmoLex and intensity", ("term", "label", "score")),
    Layout("NRC intensity 0.5", ("term", "score", "label")),
    Layout("NRC Hashtag Emotion", ("label", "term", "score")),
    Layout("NRC Hashtag Sentiment", ("term", "score", "-", "-"), _has_counts),
    Layout("NRC VAD", ("term", *VAD), _is_vad),
    Layout("VADER", ("term", "score", "-", "-"), _has_ratings, "last"),  # as VADER itself reads its file
    Layout("AFINN", ("term", "score"), _unnamed),
    Layout("word and label", ("term", "label"), _pairs_words),
)


def from_scores(scores: Scores, columns: list[str], card: Card) -> Lexicon:
    limits.check_lexicon(len(scores), len(columns))
    rows = np.full((len(scores), len(columns)), np.nan, dtype=np.float32)
    index = {name: i for i, name in enumerate(columns)}
    for i, own in enumerate(scores.values()):
        for name, value in own.items():
            rows[i, index[name]] = value
    lexicon = Lexicon(list(scores), columns, np.nan_to_num(rows), np.ones(len(scores)), card=card)
    return with_midpoint(lexicon, rows)


def _card(name: str, builder: str, columns: list[str]) -> Card:
    """Beside real emotions, polarities would win most ties and say less."""
    emotions = [column for column in columns if column not in (*DIMENSIONS, *_POLARITIES)]
    never = (*DIMENSIONS, *_POLARITIES) if emotions else DIMENSIONS
    return Card(name=name, builder=builder, dimensions=[column for column in columns if column in never])


def _term(cell: object) -> str:
    term = Table.term(cell)
    return fold(term) if term.isalpha() and term not in CODES else term


def _entries(table: Table, layout: Layout) -> Iterator[tuple[int, str, str, float]]:
    """Each score, with its line, term and column."""
    used = {role: i for i, role in enumerate(layout.columns) if role != "-"}
    numbers = {role: i for role, i in used.items() if role not in ("term", "label")}
    # In NRC's layouts, a term fills ten rows running, and a label thousands.
    term_of, label_of = lru_cache(1)(_term), lru_cache(64)(lambda cell: table.term(cell).lower())
    for batch in table.batches():
        cells = {role: table.texts(batch, [i]) for role, i in used.items()}
        for line, row, term, filled in zip(
            *batch, map(term_of, cells["term"]), zip(*cells.values(), strict=True), strict=True
        ):
            if not all(map(str.strip, filled)):
                raise EmolexError(f"{table.where(line)}: expected {', '.join(used)}, as in {layout.name}")
            if layout.check is _has_senses:
                term = _term(term.partition("--")[0] or term)
            names = [label_of(row[used["label"]])] if "label" in used else numbers
            for name, value in zip(names, table.numbers(line, row, numbers.values()) or [1.0], strict=True):
                yield line, term, name, value


def read(table: Table, layout: Layout, name: str) -> Lexicon:
    scores: Scores = {}
    for line, term, column, value in _entries(table, layout):
        own = scores.setdefault(term, {})
        if (before := own.setdefault(column, value)) != value:
            if layout.repeats == "refuse":
                raise EmolexError(f"{table.where(line)}: {term!r} has a second, different score for {column}")
            own[column] = value if layout.repeats == "last" else max(before, value)
        if len(scores) > limits.LEXICON_TERMS:
            limits.check_lexicon(len(scores), 1)
    columns = list(dict.fromkeys(column for own in scores.values() for column in own))
    columns = sorted(columns) if "label" in layout.columns else columns
    return from_scores(scores, columns, _card(name, "nrc" if "NRC" in layout.name else "table", columns))


def is_translation(sample: Sample) -> bool:
    """NRC's: the English word, its scores, and last the translated word."""
    if len(sample.header) < 3 or not sample.header[0].startswith("english"):
        return False
    first = 2 if len(sample.header) == 4 and _holds_labels(sample, 1) else 1
    scored = all(sample.mostly(i, is_number) for i in range(first, len(sample.header) - 1))
    return scored and not sample.mostly(-1, is_number) and any(sample.column(-1))


def read_translation(table: Table, sample: Sample, name: str) -> Lexicon:
    """A word that translates several has all their emotions, and the mean of their dimensions."""
    first = 1 if sample.mostly(1, is_number) else 2  # after a column of labels
    numbers = range(first, len(table.columns) - 1)
    scores: Scores = {}
    seen = Counter[tuple[str, str]]()
    for line, row in table:
        if (term := _term(row[-1])).lower() in _UNTRANSLATED:
            continue
        own = scores.setdefault(term, {})
        for i, value in zip(numbers, table.numbers(line, row, numbers), strict=True):
            column = sample.header[i] if first == 1 else table.term(row[1]).lower()
            seen[term, column] += column in DIMENSIONS
            before, count = own.get(column, value), seen[term, column]
            own[column] = before + (value - before) / count if count else max(before, value)
    columns = list(dict.fromkeys(column for own in scores.values() for column in own))
    return from_scores(scores, columns, _card(name, "nrc", columns))
