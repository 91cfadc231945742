"""Lexicons of one row a term: DepecheMood, DepecheMood++, NRC VAD, and what ``export`` writes."""

import json
import re
from array import array
from dataclasses import replace

import numpy as np

from ..base import limits
from ..base.errors import EmolexError
from ..base.files import PathLike
from ..tables.table import Table, plain_name
from ..tables.writing import format_of, write_table
from .card import Card
from .layouts import DIMENSIONS
from .table import Lexicon

# The card is the last column's heading, where sorting and deleting rows cannot lose it.
_CARD = "card="
_NEGATED = "negated_"
_CELL_CHARS = 32_000  # a spreadsheet cuts longer cells
_NO_EMOTIONS = (
    "freq",
    "frequency",
    "count",
    "id",
    "note",
    "notes",
    "remark",
    "remarks",
    "comment",
    "comments",
)
_TAGGED = re.compile(r".#[nvar]$").search


def _card_heading(card: Card, emotions: list[str]) -> str:
    return _CARD + json.dumps(card.to_dict() | {"emotions": emotions}, separators=(",", ":"))


def write(lexicon: Lexicon, path: PathLike | None) -> None:
    kind = "tsv" if path is None else format_of(path)
    if kind not in ("csv", "tsv"):
        raise EmolexError(f"{path}: a lexicon is exported as .tsv or .csv")
    card = _card_heading(lexicon.card, lexicon.emotions)
    if len(card) > _CELL_CHARS:
        card = _card_heading(replace(lexicon.card, corpora=[], report={}), lexicon.emotions)
    numbers = dict(zip(lexicon.emotions, lexicon.rows.T, strict=True))
    extras = {"weight": lexicon.weights, "strength": lexicon.strengths}
    if lexicon.negated_rows is not None:
        extras |= {
            _NEGATED + name: row for name, row in zip(lexicon.emotions, lexicon.negated_rows.T, strict=True)
        }
        extras[_NEGATED + "weight"] = lexicon.negated_weights
    for name, values in extras.items():
        if values is not None:
            numbers[_own_name(name, lexicon.emotions)] = values
    # NumPy's shortest digits give each float32 back exactly.
    cells = {name: [n.removesuffix(".0") for n in v.astype(str).tolist()] for name, v in numbers.items()}
    write_table(path, {"term": lexicon.terms, **cells, card: [""] * len(lexicon)}, kind)


def _own_name(name: str, emotions: list[str]) -> str:
    """The heading of one of the format's columns, kept clear of an emotion that is called the same."""
    return f"term_{name}" if name in emotions else name


def has_card(table: Table) -> bool:
    return any(heading.lower().startswith(_CARD) for heading in table.columns)


def _read_card(table: Table, heading: str) -> tuple[Card, list[str]]:
    try:
        values = json.loads(heading[len(_CARD) :])
        emotions = [str(name) for name in values.pop("emotions")]
        return Card.from_dict(values), emotions
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise EmolexError(
            f"{table.name}: the heading that starts with {_CARD} is damaged ({error}); export it again"
        ) from error


def read(table: Table, name: str) -> Lexicon:
    card, spelled = Card(name=name), list[str]()
    term = next((i for key in ("term", "word") if (i := table.find(key)) is not None), 0)
    headings: dict[str, int] = {}
    for i, heading in enumerate(map(table.term, table.columns)):
        if heading.lower().startswith(_CARD):
            card, spelled = _read_card(table, heading)
        elif heading and i != term:
            if heading.lower() in headings:
                raise EmolexError(f"{table.name}: two columns are named {heading!r}")
            headings[heading.lower()] = i

    def take(key: str) -> int | None:
        return next((headings.pop(h) for h in list(headings) if plain_name(h) == plain_name(key)), None)

    weight, strength, negated_weight = (
        take(_own_name(key, spelled)) for key in ("weight", "strength", _NEGATED + "weight")
    )
    for key in _NO_EMOTIONS:
        if key not in spelled:
            take(key)
    emotions = [h for h in headings if not (h.startswith(_NEGATED) and h.removeprefix(_NEGATED) in headings)]
    if not emotions:
        raise EmolexError(
            f"{table.name}: not a lexicon: expected a column of terms and one column of numbers an emotion"
        )
    negated = [headings.get(_NEGATED + emotion) for emotion in emotions]
    sparse = [*(headings[emotion] for emotion in emotions), *negated, negated_weight, strength]
    present = [i for i in sparse if i is not None]

    lines: dict[str, tuple[int, int]] = {}  # each term's line, and where its values start
    values, weights = array("f"), array("f")
    for line, row in table:
        key, numbers = table.term(row[term]), table.numbers(line, row, present)
        own_weight = 1.0 if weight is None else table.numbers(line, row, [weight], blank=1.0)[0]
        if not key:
            raise EmolexError(f"{table.where(line)}: the row has scores but no term")
        if own_weight < 0:
            raise EmolexError(f"{table.where(line)}: the weight of {key!r} is negative")
        if key in lines:
            first, at = lines[key]
            if values[at : at + len(present)] != array("f", numbers):
                raise EmolexError(f"{table.where(line)}: {key!r} has other scores on line {first}")
            continue
        lines[key] = line, len(values)
        values.extend(numbers)
        weights.append(own_weight)
        if len(lines) % 2**14 == 0:
            limits.check_lexicon(len(lines), len(emotions))
    if not lines:
        raise EmolexError(f"{table.name}: the lexicon has a header but no terms")

    matrix = np.zeros((len(lines), len(sparse)), dtype=np.float32)
    matrix[:, [i is not None for i in sparse]] = np.asarray(values).reshape(len(lines), -1)
    size, terms = len(emotions), list(lines)
    arrays = {"rows": matrix[:, :size], "weights": np.asarray(weights)}
    if any(i is not None for i in negated):
        arrays["negated_rows"] = rows = matrix[:, size : 2 * size]
        arrays["negated_weights"] = (
            rows.any(axis=1) * arrays["weights"] if negated_weight is None else matrix[:, -2]
        )
    if strength is not None:
        added = matrix[:, -1] == 0  # a row that the user typed in should be able to win
        arrays["strengths"] = np.where(added, matrix[:, -1].max() or 1, matrix[:, -1])
    if not spelled:
        tagged = 2 * sum(map(bool, map(_TAGGED, terms))) > len(terms)
        dimensions = emotions if set(emotions) <= set(DIMENSIONS) else []
        card = replace(card, terms="lemmapos" if tagged else "token", dimensions=dimensions)
    cased = {emotion.lower(): emotion for emotion in spelled}
    try:
        return Lexicon(terms, [cased.get(emotion, emotion) for emotion in emotions], card=card, **arrays)
    except EmolexError as error:
        raise EmolexError(f"{table.name}: {error}") from error
