"""Lexicons of one row a term: DepecheMood, DepecheMood++, NRC VAD, and what ``export`` writes."""

import json
import re
import warnings
from array import array
from dataclasses import replace
from math import nan
from typing import NamedTuple

import numpy as np

from ..base import limits
from ..base.errors import EmolexError
from ..base.files import PathLike
from ..tables.table import Table, is_number, plain_name
from ..tables.writing import format_of, write_table
from .card import Card
from .editing import AXES, SCALE, implied_valence
from .scales import DIMENSIONS, with_midpoint, with_rated_axes
from .table import Lexicon

# The card is in the last columns' headings, where sorting and deleting rows cannot lose it.
_CARD = re.compile(r"card(\d{0,4})=(.*)", re.IGNORECASE | re.DOTALL).fullmatch
_CELL_CHARS = 30_000  # a spreadsheet cuts a cell at 32,767
_TERM_COLUMNS = ("term", "word")
_NEGATED = "negated_"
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
_FENCES = ("```", "~~~")
_TOTALS = ("total", "totals", "sum", "grand total")
_TAGGED = re.compile(r".#[nvar]$").search


class _Export(NamedTuple):
    """What an export's headings say. A table from elsewhere has no emotions here."""

    card: Card
    emotions: list[str]
    has_axes: bool = False


def _headings(emotions: list[str], has_axes: bool, taken: list[str]) -> dict[str, list[str]]:
    """Each array's columns. The format's own are kept clear of the ``taken`` names of emotions."""

    def own(*names: str) -> list[str]:
        return [f"term_{name}" if name in taken else name for name in names]

    paired = {"rows": emotions, "weights": own("weight")}
    if has_axes:
        paired |= {"axes": own(*AXES), "axis_weights": own(*(f"{axis}_weight" for axis in AXES))}
    negated = {_NEGATED + key: [_NEGATED + name for name in names] for key, names in paired.items()}
    return paired | {"strengths": own("strength")} | negated


def _card_headings(lexicon: Lexicon) -> list[str]:
    values = lexicon.card.to_dict() | {"emotions": lexicon.emotions, "has_axes": lexicon.axes is not None}
    text = json.dumps(values, separators=(",", ":"))
    parts = [text[start : start + _CELL_CHARS] for start in range(0, len(text), _CELL_CHARS)]
    # A heading loses a space at its end, so that one is spelled as JSON's escape.
    return [f"card{n if n > 1 else ''}=" + re.sub(" $", r"\\u0020", part) for n, part in enumerate(parts, 1)]


def write(lexicon: Lexicon, path: PathLike | None) -> None:
    kind = "tsv" if path is None else format_of(path)
    if kind not in ("csv", "tsv"):
        raise EmolexError(f"{path}: a lexicon is exported as .tsv or .csv")
    if SCALE in lexicon.card.settings:  # its axes follow from its columns, which may be edited
        lexicon = replace(lexicon, axes=None, axis_weights=None, negated_axes=None, negated_axis_weights=None)
    columns, arrays = {"term": lexicon.terms}, lexicon.arrays()
    for key, names in _headings(lexicon.emotions, True, lexicon.emotions).items():
        if key in arrays:
            # NumPy's shortest digits give each float32 back exactly.
            digits = arrays[key].reshape(len(lexicon), -1).T.astype(str).tolist()
            for name, cells in zip(names, digits, strict=True):
                columns[name] = [cell.removesuffix(".0") for cell in cells]
    write_table(path, columns | dict.fromkeys(_card_headings(lexicon), [""] * len(lexicon)), kind)


def has_card(table: Table) -> bool:
    return any(map(_CARD, table.columns))


def _read_card(table: Table) -> _Export:
    parts = sorted((int(found[1] or 1), found[2]) for found in map(_CARD, table.columns) if found)
    try:
        values = json.loads("".join(text for _, text in parts))
        emotions, has_axes = list(map(str, values.pop("emotions"))), values.pop("has_axes", False)
        return _Export(Card.from_dict(values), emotions, bool(has_axes))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise EmolexError(
            f"{table.name}: the heading that starts with card= is damaged ({error}); export it again"
        ) from error


def _find_columns(table: Table, term: int, export: _Export) -> tuple[list[str], dict[str, list[int | None]]]:
    """The emotions, and the columns of each array that the table has any of."""
    found: dict[str, int] = {}
    for i, heading in enumerate(map(table.term, table.columns)):
        if heading and i != term and not _CARD(heading) and found.setdefault(heading.lower(), i) != i:
            raise EmolexError(f"{table.name}: two columns are named {heading!r}")
    loose = {plain_name(heading): i for heading, i in found.items()}
    others = {name for names in _headings([], export.has_axes, export.emotions).values() for name in names}
    others |= set(_NO_EMOTIONS) - set(export.emotions)
    scored = [heading for heading in found if plain_name(heading) not in others]
    emotions = [h for h in scored if not (h.startswith(_NEGATED) and h.removeprefix(_NEGATED) in scored)]
    if not emotions:
        raise EmolexError(
            f"{table.name}: not a lexicon: expected a column of terms and one column of numbers an emotion"
        )
    columns = {
        key: [found.get(name, loose.get(name)) for name in names]
        for key, names in _headings(emotions, export.has_axes, export.emotions).items()
    }
    return emotions, {key: own for key, own in columns.items() if set(own) != {None}}


def _read_rows(
    table: Table, term: int, columns: list[int], weights: list[int]
) -> tuple[list[str], np.ndarray]:
    """The distinct terms and their numbers, with NaN for an empty cell. weights: columns of 0 or more."""
    lines: dict[str, tuple[int, int]] = {}  # each term's line, and where its values start
    values, unsigned = array("f"), list(map(columns.index, weights))
    for line, row in table:
        key, numbers = table.term(row[term]), array("f", table.numbers(line, row, columns, blank=nan))
        if key.startswith(_FENCES) and np.isnan(numbers).all():
            continue
        if not key:
            raise EmolexError(f"{table.where(line)}: the row has scores but no term")
        if any(numbers[i] < 0 for i in unsigned):
            raise EmolexError(f"{table.where(line)}: the weight of {key!r} is negative")
        first, at = lines.setdefault(key, (line, len(values)))
        if at == len(values):
            values.extend(numbers)
        elif (np.nan_to_num(values[at : at + len(numbers)]) != np.nan_to_num(numbers)).any():
            raise EmolexError(f"{table.where(line)}: {key!r} has other scores on line {first}")
        if len(lines) % 2**14 == 0:
            limits.check_lexicon(len(lines), len(columns) // 2)
    if not lines:
        raise EmolexError(f"{table.name}: the lexicon has a header but no terms")
    terms, rows = list(lines), np.asarray(values).reshape(len(lines), -1)
    if _ends_in_total(terms, rows) and not has_card(table):
        where = table.where(lines[terms[-1]][0])
        warnings.warn(f"{where}: {terms[-1]!r} adds up the rows above, and is left out", stacklevel=2)
        return terms[:-1], rows[:-1]
    return terms, rows


def _ends_in_total(terms: list[str], rows: np.ndarray) -> bool:
    """By its numbers too, as "total" is also a word."""
    if len(terms) < 3 or terms[-1].lower().rstrip(":") not in _TOTALS:
        return False
    sums, given = np.nan_to_num(rows[:-1]).sum(axis=0), ~np.isnan(rows[-1])
    return bool(sums[given].any()) and np.allclose(rows[-1][given], sums[given], rtol=0.01)


def _completed(given: dict[str, np.ndarray], emotions: list[str], card: Card) -> dict[str, np.ndarray]:
    """The arrays with a value in each empty cell, so that a row typed into an export counts."""

    def filled(key: str, usual: np.ndarray) -> np.ndarray:
        return np.where(np.isnan(given[key]), usual, given[key]) if key in given else usual

    rows = np.nan_to_num(given["rows"])
    weights = filled("weights", np.ones((len(rows), 1)))
    arrays = {"rows": rows, "weights": weights[:, 0]}
    if "negated_rows" in given:
        arrays["negated_rows"] = negated = np.nan_to_num(given["negated_rows"])
        usual = negated.any(axis=1, keepdims=True) * weights
        arrays["negated_weights"] = np.nan_to_num(given.get("negated_weights", usual))[:, 0]
    if "strengths" in given:
        strengths = np.nan_to_num(given["strengths"][:, 0])
        arrays["strengths"] = np.where(strengths == 0, strengths.max() or 1, strengths)
    if "axes" in given:
        implied = np.column_stack([implied_valence(rows, emotions, card), np.full(len(rows), nan)])
        given = given | {"axes": filled("axes", implied)}
        for prefix in ("", _NEGATED):
            if (axes := given.get(f"{prefix}axes")) is not None:
                arrays[f"{prefix}axes"] = np.nan_to_num(axes)
                arrays[f"{prefix}axis_weights"] = filled(f"{prefix}axis_weights", weights * ~np.isnan(axes))
    return arrays


def read(table: Table, name: str) -> Lexicon:
    export = _read_card(table) if has_card(table) else _Export(Card(name=name), [])
    term = next((i for key in _TERM_COLUMNS if (i := table.find(key)) is not None), 0)
    emotions, columns = _find_columns(table, term, export)
    present = [i for own in columns.values() for i in own if i is not None]
    weights = [i for key, own in columns.items() if key.endswith("weights") for i in own if i is not None]
    terms, numbers = _read_rows(table, term, present, weights)
    if plain_name(table.columns[term]) not in _TERM_COLUMNS and all(map(is_number, terms)):
        raise EmolexError(
            f"{table.name}: not a lexicon: its first column holds numbers, and none is called term"
        )
    cells: dict[int | None, np.ndarray] = dict(zip(present, numbers.T, strict=True))
    cells[None] = np.full(len(terms), nan, dtype=np.float32)
    given = {key: np.column_stack([cells[i] for i in own]) for key, own in columns.items()}

    card, cased = export.card, {emotion.lower(): emotion for emotion in export.emotions}
    emotions = [cased.get(emotion, emotion) for emotion in emotions]
    if not export.emotions:
        tagged = 2 * sum(map(bool, map(_TAGGED, terms))) > len(terms)
        dimensions = [emotion for emotion in emotions if emotion in DIMENSIONS]
        card = replace(card, terms="lemmapos" if tagged else "token", dimensions=dimensions)
    try:
        lexicon = Lexicon(terms, emotions, card=card, **_completed(given, emotions, card))
        return with_rated_axes(lexicon) if export.emotions else with_midpoint(lexicon, given["rows"])
    except EmolexError as error:
        raise EmolexError(f"{table.name}: {error}") from error
