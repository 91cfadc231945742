"""Which of a sheet's first rows is the header, and which are titles above it."""

import re
from collections.abc import Collection, Sequence

from .table import TEXT_NAMES, plain_name

TITLE_ROWS = 30
_IDENTIFIER = re.compile(r"(?:[^\W\d][\w.#-]*)?").fullmatch


def filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def has_name(row: Sequence[str], wanted: Collection[str]) -> bool:
    """Whether a row holds a name that the caller will ask for, or an obvious one for a text column."""
    return any(name in wanted or name in TEXT_NAMES for name in map(plain_name, row))


def only_identifiers(row: Sequence[str]) -> bool:
    """Names as programs write them, which titles and prose are not."""
    return all(map(_IDENTIFIER, row))


def find_header(rows: Sequence[Sequence[str]], width: int, wanted: Collection[str]) -> int | None:
    """The first row that is as wide as the table, unless a later one has a name that it lacks.

    A title padded with empty cells is not wide. A plain header is never passed over, or a cell
    that says "text" further down would be taken for one.
    """
    wide = [
        i
        for i, row in enumerate(rows[:TITLE_ROWS])
        if len(row) > 1 and (filled(row) > 1 or not row[0].strip())
    ]
    full = [i for i in wide if len(rows[i]) >= width and 2 * filled(rows[i]) >= width]
    asked = [i for i in wide if {"text", *wanted}.intersection(map(plain_name, rows[i]))]
    if (
        full
        and not (asked and asked[0] < full[0])
        and (has_name(rows[full[0]], wanted) or only_identifiers(rows[full[0]]))
    ):
        return full[0]
    return next(iter(asked + full), None)
