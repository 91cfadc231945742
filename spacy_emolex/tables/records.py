"""Tables whose columns need no header: JSON, Parquet, and data in memory."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

from ..base import limits
from ..base.errors import EmolexError, require
from .streams import Source
from .table import ABSENT, Batch, Row, Table, in_batches


def in_memory(data: Any) -> Table:
    data = data.to_pydict() if hasattr(type(data), "to_pydict") else data  # pyarrow's
    names = list(data if isinstance(data, Mapping) else data.columns)
    columns = [[c.as_py() if hasattr(c, "as_py") else c for c in data[name]] for name in names]
    if len(set(map(len, columns))) > 1:
        raise EmolexError("the table's columns differ in length")
    rows = list(enumerate(map(list, zip(*columns, strict=True)), 1))
    return Table("the table", list(map(str, names)), lambda: in_batches(rows))


def _decoded(source: Source, text: str, line: int | None, expected: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        line, cause = line or getattr(error, "lineno", 1), getattr(error, "msg", "too deep or too long")
        raise EmolexError(f"{source.name}, line {line}: not {expected} ({cause})") from error


def open_json(source: Source, *, is_array: bool) -> Table:
    """One object a line, or one array of objects, which is read whole."""
    array = _decoded(source, source.text(limits.JSON_CHARS), None, "a JSON array") if is_array else []

    def records() -> Iterable[tuple[int, Any]]:
        lines = ((n, line) for n, line in enumerate(source.lines(), 1) if not line.isspace())
        each = ((n, _decoded(source, line, n, "one JSON object a line, or an array")) for n, line in lines)
        return enumerate(array, 1) if is_array else each

    def rows() -> Iterator[Row]:
        return ((n, [record.get(key, ABSENT) for key in seen]) for n, record in records())

    seen: dict[str, Any] = {}
    table = Table(source.name, [], lambda: in_batches(rows()), unit="record" if is_array else "line")
    for number, record in records():  # any record may bring a new key
        if not isinstance(record, dict):
            raise EmolexError(f"{table.where(number)}: expected a JSON object, with column names")
        seen.update(record)
    if not seen:
        raise EmolexError(f"{source.name}: the file is empty")
    return replace(table, columns=list(seen), notes=source.notes)


def open_parquet(source: Source) -> Table:
    arrow = require("pyarrow", "parquet", "Reading Parquet")
    parquet = require("pyarrow.parquet", "parquet", "Reading Parquet")

    def guarded(items: Iterator[Any]) -> Iterator[Any]:
        try:
            yield from items
        except (arrow.ArrowException, OSError) as error:
            raise EmolexError(f"{source.name}: not a readable Parquet file ({error})") from error

    def rows() -> Iterator[list[Any]]:
        with parquet.ParquetFile(source.path) as file:
            for batch in file.iter_batches(2048):
                # Python's datetime would lose nanoseconds.
                columns = [c.cast("string") if arrow.types.is_timestamp(c.type) else c for c in batch.columns]
                yield from map(list, zip(*(column.to_pylist() for column in columns), strict=True))

    schema = next(guarded(map(parquet.read_schema, [source.path])))
    table = Table(source.name, schema.names, lambda: in_batches(enumerate(guarded(rows()), 1)))
    return replace(table, types=schema.types, unit="row")


def with_nested(table: Table, wanted: Collection[str]) -> Table:
    """The table, and a column for each wanted name such as ``data.text`` that lies inside a cell."""

    def inside(row: list[Any], name: str) -> Any:
        column, *keys = name.split(".")
        cell = row[table.columns.index(column)]
        return reduce(lambda at, key: at.get(key, ABSENT) if isinstance(at, dict) else ABSENT, keys, cell)

    def batches() -> Iterator[Batch]:
        return in_batches((line, row + [inside(row, name) for name in names]) for line, row in table)

    names = [name for name in wanted if name not in table.columns and name.split(".")[0] in table.columns]
    names = [name for name in names if any(inside(row, name) is not ABSENT for _, row in table)]
    types = table.types and table.types + [None] * len(names)
    return replace(table, columns=table.columns + names, batches=batches, types=types) if names else table
