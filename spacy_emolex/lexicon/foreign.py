"""Tell third-party lexicon formats apart, and read those that are not one row a term."""

import csv
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from ..base import limits
from ..base.errors import EmolexError
from ..tables.delimited import sample_lines
from ..tables.reading import read_table
from ..tables.streams import Source
from ..tables.table import Table
from ..text.alphabet import fold
from ..text.emoticons import CODES
from . import plain
from .card import Card
from .table import Lexicon

_NRC_LABELS = {
    *(
        "anger",
        "anticipation",
        "disgust",
        "fear",
        "joy",
        "negative",
        "positive",
        "sadness",
        "surprise",
        "trust",
    )
}
_LABEL_HEADING = re.compile("emotion|affect|category|sentiment").search
_LAYOUTS = {  # by whether the cells after the term are words or numbers
    "wn": ["term", "emotion", "score"],
    "nw": ["term", "score", "emotion"],
    "nnn": ["term", "valence", "arousal", "dominance"],
}
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?").fullmatch


def read(path: Path) -> Lexicon:
    source = Source(path)
    if source.suffix not in (".xlsx", ".xls", ".ods", ".parquet"):
        sample = sample_lines(source)
        if _is_liwc(sample):
            return _liwc(source)
        for delimiter in "\t;,":
            if table := _triples(source, sample, delimiter):
                return _long(table, path.name) if "emotion" in table.columns else plain.read(table, path.name)
    return plain.read(read_table(source, ["term", "word", "lemma#pos"], sure=True), path.name)


def _cells(line: str, delimiter: str) -> list[str]:
    line = line.strip().rstrip(delimiter)
    cells = line.split(delimiter)
    if '"' in line:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=delimiter, strict=True))
    return [cell.strip() for cell in cells]


def _triples(source: Source, sample: list[str], delimiter: str) -> Table | None:
    """NRC's layouts, which may have a preamble and no header: known by the shape of their rows."""
    rows = [(n, _cells(line, delimiter)) for n, line in enumerate(sample) if line.strip(" \r\n" + delimiter)]
    shapes = ["".join("n" if _NUMBER(cell) else "w" for cell in cells[1:]) for _, cells in rows]
    shape = max(_LAYOUTS, key=shapes.count)
    if not shapes.count(shape) or 2 * shapes.count(shape) < len(shapes) - shapes.index(shape):
        return None
    columns, at = _LAYOUTS[shape], shapes.index(shape)
    if shape == "nnn":
        if any(len(cells) >= 3 for _, cells in rows[:at]):
            return None  # it has a header, so it is a plain table
    else:
        label = columns.index("emotion")
        labels = {cells[label].lower() for (_, cells), own in zip(rows, shapes, strict=True) if own == shape}
        above = [cells[label].lower() for _, cells in rows[:at] if len(cells) == 3]
        # A plain table with words where its numbers belong has this shape too.
        if "" in labels or (above and not labels <= _NRC_LABELS and not _LABEL_HEADING(above[-1])):
            return None
        # A faulty first row is no preamble.
        at = next(
            i for i, (_, cells) in enumerate(rows) if "".join(cells[label : label + 1]).lower() in labels
        )
    first = rows[at][0]

    def body() -> Iterator[tuple[int, list[str]]]:
        for number, line in enumerate(source.lines(), 1):
            if number > first and line.strip(" \r\n" + delimiter):
                cells = _cells(line, delimiter)
                if len(cells) != len(columns) or not all(cells):
                    raise EmolexError(f"{source.name}, line {number}: expected {', '.join(columns)}")
                yield number, cells

    return Table(source.name, columns, body, delimiter=delimiter)


def _from_cells(cells: dict[str, dict[str, float]], emotions: list[str], name: str, builder: str) -> Lexicon:
    limits.check_lexicon(len(cells), len(emotions))
    rows = np.zeros((len(cells), len(emotions)), dtype=np.float32)
    index = {emotion: i for i, emotion in enumerate(emotions)}
    for i, scores in enumerate(cells.values()):
        for emotion, value in scores.items():
            rows[i, index[emotion]] = value
    polarities = [emotion for emotion in emotions if emotion in ("positive", "negative")]
    # Beside real emotions, polarities would win most ties and say less.
    card = Card(name=name, builder=builder, dimensions=polarities if len(emotions) > len(polarities) else [])
    return Lexicon(list(cells), emotions, rows, np.ones(len(cells)), card=card)


def _long(table: Table, name: str) -> Lexicon:
    """NRC EmoLex and NRC intensity: one row for each pair of term and emotion."""
    emotion, score = table.column("emotion"), table.column("score")
    cells: dict[str, dict[str, float]] = {}
    for line, row in table:
        scores = cells.setdefault(fold(row[0]) if row[0].isalpha() and row[0] not in CODES else row[0], {})
        value = table.numbers(line, row, [score])[0]
        if scores.setdefault(row[emotion].lower(), value) != value:
            raise EmolexError(f"{table.where(line)}: {row[0]!r} has a second, different {row[emotion]} score")
        if len(cells) > limits.LEXICON_TERMS:
            limits.check_lexicon(len(cells), 1)
    return _from_cells(cells, sorted({label for scores in cells.values() for label in scores}), name, "nrc")


def _is_liwc(sample: list[str]) -> bool:
    lines = [line.strip() for line in sample if line.strip()]
    return "%" in lines[:-1] and lines[lines.index("%") + 1][0].isdigit()


def _liwc(source: Source) -> Lexicon:
    categories: dict[int, str] = {}
    cells: dict[str, dict[str, float]] = {}
    section = 0
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        where = f"{source.name}, line {number}"
        if line == "%":
            section += 1
        elif line and section == 1:
            parts = line.split()
            if len(parts) < 2 or not parts[0].isdecimal():
                raise EmolexError(f"{where}: expected a category's number and name; found {line[:40]!r}")
            categories[int(parts[0])] = parts[1].lower()
        elif line and section:
            term, *rest = line.split("\t") if "\t" in line else re.split(r" +(?=[\d<(])", line)
            ids = " ".join(rest).split()
            plain_ids = [int(cell) for cell in ids if cell.isdecimal()]
            if len(plain_ids) < len(ids) or re.search(r"\(\w+\)|<\w+>", term):
                warnings.warn(f"{where}: the conditional part of {term!r} is left out", stacklevel=2)
                if not plain_ids or " " in term:
                    continue
            if unknown := set(plain_ids) - set(categories):
                raise EmolexError(f"{where}: category {min(unknown)} is not listed between the % lines")
            cells.setdefault(term.strip(), {}).update({categories[i]: 1.0 for i in plain_ids})
    if not cells:
        raise EmolexError(f"{source.name}: the dictionary has no terms after its second % line")
    return _from_cells(cells, list(dict.fromkeys(categories.values())), source.path.name, "liwc")
