"""CSV and TSV: find the separator and the header, then stream the rows."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from ..base import limits
from ..base.errors import EmolexError
from .headers import TITLE_ROWS, filled, find_header, has_name, only_identifiers
from .streams import Source
from .table import Rows, Table, plain_name

_DELIMITERS = ",\t;|"
_ONE_COLUMN = "\x1f"  # a separator that text does not hold

logger = logging.getLogger(__name__)


class Layout(NamedTuple):
    """Compares by how well it explains the file."""

    named: bool  # the header holds a name that the caller is looking for
    regular: float  # the share of rows that are as wide as the header
    earliness: int  # minus the header's line
    expected: bool  # the file's name suggests this separator
    width: int
    delimiter: str
    header: list[str]


def _csv_rows(lines: Iterable[str], delimiter: str, name: str, start: int = 0, strict: bool = True) -> Rows:
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_CHARS))
    reader = csv.reader(lines, delimiter=delimiter, strict=strict)
    line = start + 1
    try:
        for row in reader:
            yield line, row
            line = start + reader.line_num + 1
    except csv.Error as error:
        cause = 'a quoted cell is not closed properly; inside one, write " as ""'
        if "field limit" in str(error):
            cause = (
                f"a cell is over the limit of {limits.TEXT_CHARS:,} characters, or a quote is never closed"
            )
        raise EmolexError(f"{name}, line {line}: {cause}") from error


def _tsv_rows(lines: Iterator[str], width: int, start: int) -> Rows:
    """Some programs quote a TSV's cells, and some write quotes as they are. Tell them apart by row."""
    held: list[str] = []  # read ahead, last first

    def record(first: str, used: list[str]) -> Iterator[str]:
        yield first
        complete, length = first.count("\t") + 1 >= width, 0
        while length <= limits.TEXT_CHARS and (line := held.pop() if held else next(lines, "")):
            used.append(line)
            if complete and line.count("\t") + 1 >= width:
                return  # a row of its own, so the open quote was only text
            length += len(line)
            yield line

    number = start
    while line := held.pop() if held else next(lines, ""):
        number += 1
        row = line.rstrip("\r\n").split("\t")
        used: list[str] = []
        if line[0] == '"' or '\t"' in line:
            try:
                row = next(csv.reader(record(line, used), delimiter="\t", strict=True))
            except csv.Error:
                held.extend(reversed(used))
                used = []
        yield number, row
        number += len(used)


def _usual_width(widths: Iterable[int]) -> int:
    counts = Counter(width for width in widths if width > 1)
    return max(counts, key=lambda width: (counts[width], width), default=2)


def _layout(sample: list[str], delimiter: str, wanted: set[str], suffix: str) -> Layout | None:
    rows: list[tuple[int, list[str]]] = []
    parsed = _csv_rows(sample, delimiter, "", strict=False)
    if delimiter == "\t":
        parsed = _tsv_rows(iter(sample), _usual_width(line.count("\t") + 1 for line in sample), 0)
    with suppress(EmolexError):
        rows.extend((line, row) for line, row in parsed if filled(row))
    width = _usual_width(len(row) for _, row in rows)
    at = find_header([row for _, row in rows], width, wanted)
    if at is None:
        return None
    header = rows[at][1]
    return Layout(
        has_name(header, wanted),
        round(sum(len(row) == len(header) for _, row in rows[at:]) / len(rows[at:]), 1),
        -rows[at][0],
        delimiter == {".csv": ",", ".tsv": "\t"}.get(suffix),
        len(header),
        delimiter,
        header,
    )


def sample_lines(source: Source) -> list[str]:
    sample, length = [], 0
    for line in islice(source.lines(), 300):
        sample.append(line)
        length += len(line)
        if length > 2**21 and len(sample) > 2:
            break
    return sample


def _one_column(sample: list[str], wanted: set[str], best: Layout | None, sure: bool) -> Layout | None:
    """A table of one column, whose commas are all in its text. With no header, it is plain text."""
    heads = [(n, line.strip().strip('"')) for n, line in enumerate(sample[:TITLE_ROWS], 1) if line.strip()]
    if sure and (best is None or best.regular < 1):
        named = [(n, head) for n, head in heads if has_name([head], wanted)]
        named += [
            (n, head) for n, head in heads[:1] if best is None and re.fullmatch(r"[\w.-]*\w( \w+)?", head)
        ]
    else:
        named = [
            (n, head) for n, head in heads[: None if sure else 1] if plain_name(head) in {"text", *wanted}
        ]
    return Layout(True, 1, -named[0][0], True, 1, _ONE_COLUMN, [named[0][1]]) if named else None


def open_delimited(source: Source, sample: list[str], wanted: Collection[str], *, sure: bool) -> Table | None:
    """sure: the file is said to be a table. If not, only a plain header in its sample makes it one."""
    if sure and not any(map(str.strip, sample)):
        raise EmolexError(f"{source.name}: the file is empty")
    names = {plain_name(part) for name in wanted for part in (name, *name.split(","))}
    best = max(
        filter(None, (_layout(sample, each, names, source.suffix) for each in _DELIMITERS)), default=None
    )
    if best and not sure:
        plain = (
            best.regular == 1 and best.earliness == -1 and len(sample) > 2 and only_identifiers(best.header)
        )
        named = best.named and best.regular >= 0.8
        best = best if plain or named else None
    if best is None or not best.named:
        best = _one_column(sample, names, best, sure) or best
    if best is None:
        return None
    header_line, delimiter, header = -best.earliness, best.delimiter, best.header
    if any(line.strip(' \r\n"' + delimiter) for line in sample[: header_line - 1]):
        logger.info("%s: the header is on line %d; what is above it is skipped", source.name, header_line)
    return Table(
        source.name,
        [name.strip() for name in header],
        lambda: _rows(source, delimiter, header_line, len(header)),
        delimiter=delimiter,
    )


def _rows(source: Source, delimiter: str, header_line: int, width: int) -> Rows:
    lines = islice(source.lines(), header_line - 1, None)
    if delimiter == "\t":
        rows = _tsv_rows(lines, width, header_line - 1)
    elif delimiter == _ONE_COLUMN and source.suffix != ".csv":
        rows = _tsv_rows(lines, 2, header_line - 1)
    else:
        rows = _csv_rows(lines, delimiter, source.name, header_line - 1)
    next(rows, None)
    for line, row in rows:
        if not (row and row[0].strip()) and not filled(row) and not (width == 1 and row == [""]):
            continue  # an empty row; but `""` is how a lone empty cell is saved
        if len(row) != width:
            if filled(row[width:]):
                raise EmolexError(
                    f"{source.name}, line {line}: {len(row)} cells under a header of {width}. "
                    "Put quotes around text that holds the separator."
                )
            row = list(islice(chain(row, [""] * width), width))
        yield line, row
