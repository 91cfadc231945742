"""CSV and TSV: find the separator and the header, then stream the rows."""

import csv
import re
import sys
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, takewhile
from operator import itemgetter

from ..base import limits
from ..base.errors import EmolexError
from .headers import column_names, find_header, has_name, only_names, width
from .streams import Source
from .table import Batch, Row, Table, is_number

_DELIMITERS = "\t;|,"  # of two that fit, the one that is rarer in text
_ONE_COLUMN = "\x1f"  # a separator that text does not hold
_QUOTED = re.compile(r'(?<![^\r\n\t;|,]) ?(?:"[^"]*")+')


def _sniff(sample: list[str]) -> str:
    """Sniffer is shown only which separators each line has: apostrophes and short rows mislead it."""
    lines = _QUOTED.sub("", "".join(sample)).splitlines()[:100]
    marks = [found for line in lines if (found := "".join(filter(line.__contains__, _DELIMITERS)))]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    for title_lines in range((len(marks) + 1) // 2):
        with suppress(csv.Error):
            return sniffer.sniff("\n".join(marks[title_lines:][:20]), _DELIMITERS).delimiter
    return marks[0][0] if marks else ","


def _csv_batches(blocks: Iterable[list[str]], name: str, mark: str, **dialect: bool) -> Iterator[Batch]:
    """A batch for each block of lines."""
    block = current = None
    numbers, rows, line = list[int](), list[list[str]](), 1
    lines = chain.from_iterable((current := each) for each in blocks)
    reader = csv.reader(lines, delimiter=mark, **dialect)  # type: ignore[arg-type]
    try:
        for row in reader:
            if block is not current and rows:
                yield Batch(numbers, rows)
                numbers, rows = [], []
            numbers.append(line)
            rows.append(row)
            block, line = current, reader.line_num + 1
    except csv.Error as error:
        cause = f'a quoted cell is not closed properly; inside one, write " as "" ({error})'
        if "field limit" in str(error):
            cause = f"a cell is over the limit of {limits.TEXT_CHARS:,} characters, or is never closed"
        raise EmolexError(f"{name}, line {line}: {cause}") from error
    yield Batch(numbers, rows)


def _tsv_shape(line: str) -> tuple[int, bool, bool]:
    return line.count("\t"), line[:1] == "\t", not is_number(line.partition("\t")[0])


def _tsv_batches(blocks: Iterator[list[str]], count: int) -> Iterator[Batch]:
    """Some programs quote a TSV's cells, and some write quotes as they are. Tell them apart by row."""
    lines, first = list[str](), 1  # read but not yet given, and the number of the first

    def has_line(i: int) -> bool:
        if i == len(lines):
            lines.extend(next(filter(None, blocks), []))
        return i < len(lines)

    def as_quoted(i: int, plain: list[str]) -> tuple[list[str], int]:
        """The row that starts at this line, and how many lines it takes."""
        onward = map(lines.__getitem__, takewhile(has_line, range(i, sys.maxsize)))
        reader = csv.reader(onward, delimiter="\t", strict=True)
        with suppress(csv.Error):
            row, joined = next(reader), lines[i + 1 : i + reader.line_num]
            # If a whole row like this one follows, the quotes that join them are only text.
            if len(plain) < count or _tsv_shape(lines[i]) not in map(_tsv_shape, joined):
                return row, reader.line_num
        return plain, 1

    while has_line(0):
        numbers, rows, i, size = list[int](), list[list[str]](), 0, len(lines)
        while i < size:
            line = lines[i]
            row, taken = line.rstrip("\r\n").split("\t"), 1
            if line[0] == '"' or '\t"' in line:
                row, taken = as_quoted(i, row)
            numbers.append(first + i)
            rows.append(row)
            i += taken
        yield Batch(numbers, rows)
        del lines[:i]
        first += i


def _parse(blocks: Iterable[list[str]], name: str, mark: str, count: int, **dialect: bool) -> Iterator[Batch]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_CHARS))
    if mark == "\t":
        return _tsv_batches(iter(blocks), max(count, 2))
    return _csv_batches(blocks, name, mark, **dialect)


def _fitted(table: Table, batch: Batch) -> Iterator[Row]:
    """The rows that are not empty, each as wide as the header."""
    count = len(table.columns)
    for line, row in zip(*batch, strict=True):
        if width(row) or (count == 1 and row == [""]):  # a lone cell is `""`
            if width(row) > count:
                raise EmolexError(
                    f"{table.where(line)}: {len(row)} cells under a header of {count}. "
                    "Put quotes around text that holds the separator, or name another with --delimiter."
                )
            yield line, row[:count] + [""] * (count - len(row))


def open_delimited(
    source: Source, wanted: Collection[str], delimiter: str | None, header: bool, *, sure: bool
) -> Table | None:
    """sure: the file is said to be a table. If not, only a plain header over even rows makes it one."""
    lines = source.sample() or ["\n"]
    mark = {"tab": "\t", "\\t": "\t"}.get(delimiter or "", delimiter) or _sniff(lines)
    if len(mark) > 1 or mark in '"\r\n':
        raise EmolexError(f"the delimiter must be one character other than a quote, or tab; found {mark!r}")
    parsed = _parse([lines], source.name, mark, max(line.count(mark) for line in lines) + 1)
    sample = [row for batch in parsed for row in zip(*batch, strict=True) if width(row[1])]
    if not sample:
        return None
    at = find_header(sample, wanted) if header else None
    line, cells = sample[at or 0]
    if not sure:
        even = sum(len(row) == len(cells) for _, row in sample[at:]) / len(sample[at:])
        named = has_name(cells, wanted) and even >= 0.8 if cells[1:] else has_name(cells, wanted, [])
        if not named and not (even == line == 1 and len(sample) > 2 and cells[1:] and only_names(cells)):
            return None
    columns = column_names(source, sample, at)
    if len(columns) == 1:
        mark = _ONE_COLUMN if source.suffix == ".csv" or mark == "\t" else "\t"
    spaced = len(cells) > 1 and all(cell[:1] == " " for cell in cells[1:])

    def batches() -> Iterator[Batch]:
        blocks = source.blocks()
        top = ["\n"] * (line - 1) + [*chain.from_iterable(islice(blocks, 3 if line > 1 else 1))][line - 1 :]
        blocks = chain([top], blocks)  # with the title blanked
        for batch in _parse(blocks, source.name, mark, len(columns), strict=True, skipinitialspace=spaced):
            if skipped := bisect_right(batch.lines, table.header_line):
                batch = Batch(batch.lines[skipped:], batch.rows[skipped:])
            even = set(map(len, batch.rows)) == {len(columns)}
            if even and all(map(str.strip, map(itemgetter(0), batch.rows))):
                yield batch
            elif rows := list(_fitted(table, batch)):
                yield Batch(*zip(*rows, strict=True))

    table = Table(source.name, columns, batches, mark, header_line=line * header, notes=source.notes)
    return table
