"""Which of a table's first rows is the header, and which are a title above it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from .streams import Source, note
from .table import TEXT_NAMES, Row, is_number, plain_name

_NAME = re.compile(r"(?:[^\W\d][\w.#-]*(?: [\w.#-]+){0,2})?").fullmatch


def width(cells: Sequence[str]) -> int:
    """Up to the last cell that is filled, since spreadsheets pad a title with empty ones."""
    return next((len(cells) - n for n, cell in enumerate(reversed(cells)) if cell.strip()), 0)


def has_name(cells: Sequence[str], wanted: Collection[str], obvious: Collection[str] = TEXT_NAMES) -> bool:
    """Whether a row holds a name that the caller will ask for, or an obvious one for a text column."""
    return any(name in wanted or name in obvious for name in map(plain_name, cells))


def only_names(cells: Sequence[str]) -> bool:
    """Short names, which titles, numbers and prose are not."""
    return all(map(_NAME, cells))


def find_header(sample: Sequence[Row], wanted: Collection[str]) -> int:
    """The position, among rows that are not empty, of the first that is as wide as the table."""
    rows = [cells for _, cells in sample]
    widths, named = list(map(width, rows)), [has_name(cells, wanted) for cells in rows]
    usual = max(Counter(n for n in widths if n > 1).items(), key=lambda item: item[::-1], default=(1,))[0]
    at = next(i for i, n in enumerate(widths) if n >= usual or (n > 1 and has_name(rows[i], wanted, [])))
    if at and widths[at - 1] > 1 and only_names(rows[at - 1]) and any(map(is_number, rows[at])):
        at -= 1  # a row of data, with more cells than its header has names
    below = [(len if named[at] else width)(cells) > 1 for cells in rows[at + 1 :]]
    if widths[0] == 1 and (2 * sum(below) <= len(below) or (named[0] and not named[at])):
        at = 0  # one column, with a separator in some of its texts
    # In a narrow table a title is as wide as the rows, but an empty row sets it off.
    set_off = named[at : at + 2] == [False, True] and sample[at + 1][0] > sample[at][0] + 1
    return at + (set_off and (widths[at] == 1 or not only_names(rows[at])))


def column_names(source: Source, sample: Sequence[Row], at: int | None) -> list[str]:
    """The names in the header. Without one, the columns are numbered from 1."""
    if at is None:
        counts = [len(cells) for _, cells in sample]
        return ["text"] if 2 * counts.count(1) >= len(counts) else [str(n + 1) for n in range(max(counts))]
    if at:
        note(source.notes, f"{source.name}: the title above the header on line {sample[at][0]} is skipped")
    return [name.strip() for name in sample[at][1]]
