"""Write rows as CSV, TSV, JSONL or Parquet. Encoding is apart from writing, so workers can do it."""

import gzip
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any

from ..base.errors import EmolexError, require
from ..base.files import PathLike, atomic_write
from .table import FORMULA_STARTS, Absent, Table

_FORMATS = {".csv": "csv", ".txt": "csv", "": "csv", ".tsv": "tsv", ".jsonl": "jsonl", ".parquet": "parquet"}
_NUMBER = re.compile(r"[-+](?:\d+(?:[.,]\d+)*[.,]?|[.,]\d+)(?:[eE][-+]?\d+)?%?").fullmatch
_to_json = json.JSONEncoder(ensure_ascii=False, default=str).encode

Columns = Sequence[Sequence[Any]]


class Scores(list[float]):
    """A column of float32 scores, whose digits past the seventh are noise."""


def format_of(output: PathLike | None) -> str:
    suffix = Path(str(output or "").lower().removesuffix(".gz")).suffix
    if suffix not in _FORMATS:
        raise EmolexError(f"{output}: cannot write {suffix}; use .csv, .tsv, .jsonl or .parquet")
    return _FORMATS[suffix]


def _csv_cell(cell: Any) -> str:
    if cell is None:
        return ""
    return _to_json(cell) if isinstance(cell, list | dict) else str(cell)


def _csv_column(cells: Sequence[Any], delimiter: str) -> list[str]:
    """Quote where needed, and keep text from running as a formula. Numbers are left alone."""
    texts = [cell if cell.__class__ is str else _csv_cell(cell) for cell in cells]
    texts = [
        f"'{text}" if text.lstrip(" ").startswith(FORMULA_STARTS) and not _NUMBER(text.strip(" ")) else text
        for text in texts
    ]
    # A spreadsheet may cut at ";" or a tab whatever the file's own separator.
    return [
        '"' + text.replace('"', '""') + '"'
        if delimiter in text or '"' in text or "\n" in text or "\r" in text or ";" in text or "\t" in text
        else text
        for text in texts
    ]


def unique_names(names: Sequence[str]) -> list[str]:
    """JSON and Parquet cannot hold one name twice."""
    taken: dict[str, None] = {}
    for name in names:
        while name in taken:
            name += "_"
        taken[name] = None
    return list(taken)


def encode(kind: str, names: Sequence[str], columns: Columns) -> Any:
    """A batch of rows, given by column, in the form that ``open_output`` writes."""
    if kind == "parquet":
        return columns
    if kind == "jsonl":
        keys = unique_names(names)
        lines = [
            _to_json({key: cell for key, cell in zip(keys, row, strict=True) if not isinstance(cell, Absent)})
            + "\n"
            for row in zip(*columns, strict=True)
        ]
    else:
        delimiter = "\t" if kind == "tsv" else ","
        template = delimiter.join("%.7g" if isinstance(column, Scores) else "%s" for column in columns) + "\n"
        cells = [
            column if isinstance(column, Scores) else _csv_column(column, delimiter) for column in columns
        ]
        lines = list(map(template.__mod__, zip(*cells, strict=True)))
    return "".join(lines).encode("utf-8", "backslashreplace")  # a lone surrogate stays a JSON escape


@contextmanager
def open_output(
    output: PathLike | None, kind: str, names: Sequence[str], types: Sequence[Any] = ()
) -> Iterator[Callable[[Any], Any]]:
    """Give a function that writes encoded batches. ``types`` is for Parquet: see ``arrow_types``."""
    with ExitStack() as stack:
        stream: Any = sys.stdout.buffer if output is None else stack.enter_context(atomic_write(output))
        if str(output).lower().endswith(".gz"):
            stream = stack.enter_context(gzip.GzipFile("", "wb", 6, stream, mtime=0))
        if kind == "parquet":
            yield stack.enter_context(_parquet_writer(stream, names, types))
        else:
            if kind != "jsonl":
                stream.write(encode(kind, names, [[name] for name in names]))
            yield stream.write
        stream.flush()


def write_table(output: PathLike | None, columns: dict[str, Any], kind: str | None = None) -> None:
    """Write a table that is held in memory."""
    kind = kind or format_of(output)
    names = list(columns)
    # A number that could not be worked out is an empty cell.
    values = [c if all(v == v for v in c) else [v if v == v else None for v in c] for c in columns.values()]
    types = arrow_types(
        [Table("", names, lambda: enumerate(map(list, zip(*values, strict=True))))], names, kind
    )
    with open_output(output, kind, names, types) as write:
        write(encode(kind, names, values))


def arrow_types(tables: Iterable[Table], names: Sequence[str], kind: str) -> list[Any]:
    """For Parquet, each column's type; None for one whose values only JSON text can hold exactly."""
    if kind != "parquet":
        return []
    arrow = require("pyarrow", "parquet", "Writing Parquet")
    failures = (arrow.ArrowException, OverflowError, UnicodeError)
    found: dict[str, Any] = {}

    def widen(name: str, cells: Sequence[Any], stated: Any = None) -> None:
        try:
            kinds = [found.get(name, arrow.null()), stated or arrow.array(_nulled(cells)).type]
            if kinds[0] is not None:
                schemas = [arrow.schema([(name, kind)]) for kind in kinds]
                found[name] = arrow.unify_schemas(schemas, promote_options="permissive").types[0]
        except failures:
            found[name] = None

    for table in tables:
        own = unique_names(table.columns)
        if table.types or table.delimiter or not table.has_header:
            for name, stated in zip(own, table.types or [arrow.string()] * len(own), strict=True):
                widen(name, [], stated)
            continue
        rows = (row for _, row in table)
        while batch := list(islice(rows, 4096)):
            for name, cells in zip(own, zip(*batch, strict=True), strict=True):
                widen(name, cells)
    return [found.get(name, arrow.string()) for name in unique_names(names)]


def _nulled(cells: Sequence[Any]) -> list[Any]:
    return [None if isinstance(cell, Absent) else cell for cell in cells]


@contextmanager
def _parquet_writer(stream: IO[bytes], names: Sequence[str], types: Sequence[Any]) -> Iterator[Callable]:
    arrow = require("pyarrow", "parquet", "Writing Parquet")
    parquet = require("pyarrow.parquet", "parquet", "Writing Parquet")
    schema = arrow.schema(
        [(name, kind or arrow.string()) for name, kind in zip(unique_names(names), types, strict=True)]
    )
    held: list[Any] = []

    def array(cells: list[Any], kind: Any, field: Any) -> Any:
        if kind is None:
            return arrow.array(
                [None if cell is None else json.dumps(cell, default=str) for cell in cells], field.type
            )
        if arrow.types.is_timestamp(field.type):
            return arrow.array(cells).cast(field.type)
        return arrow.array(cells, field.type)

    def flush() -> None:
        writer.write_table(arrow.Table.from_batches(held, schema))
        held.clear()

    def write(columns: Columns) -> None:
        try:
            arrays = [
                array(_nulled(c), kind, field) for c, kind, field in zip(columns, types, schema, strict=True)
            ]
        except (arrow.ArrowException, OverflowError, UnicodeError) as error:
            raise EmolexError(
                f"Parquet cannot hold a value exactly ({error}); write .jsonl instead"
            ) from error
        held.append(arrow.record_batch(arrays, schema=schema))
        if sum(batch.nbytes for batch in held) > 2**24:  # row groups of a useful size
            flush()

    with parquet.ParquetWriter(stream, schema) as writer:
        yield write
        flush()
