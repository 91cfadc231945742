"""Write rows as CSV, TSV, JSONL or Parquet. Encoding is apart from writing, so workers can do it."""

import gzip
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import filterfalse, groupby
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from ..base.decimals import decimal_rows
from ..base.errors import EmolexError, require
from ..base.files import PathLike, atomic_write
from .records import in_memory
from .table import FORMULA_STARTS, Absent, Table, is_number

_FORMATS = {".csv": "csv", ".txt": "csv", "": "csv", ".tsv": "tsv", ".jsonl": "jsonl", ".parquet": "parquet"}
_to_json = json.JSONEncoder(ensure_ascii=False, default=str).encode

Columns = Sequence[Any]  # each a sequence of cells, or a NumPy array of floats with NaN for a missing one


class Encoded(NamedTuple):
    data: Any
    guarded: int = 0  # the cells that got an apostrophe


def format_of(output: PathLike | None) -> str:
    suffix = Path(str(output or "").lower().removesuffix(".gz")).suffix
    if suffix not in _FORMATS:
        raise EmolexError(f"{output}: cannot write {suffix}; use .csv, .tsv, .jsonl or .parquet")
    return _FORMATS[suffix]


def unique_names(names: Sequence[str]) -> list[str]:
    """JSON and Parquet cannot hold one name twice."""
    taken: dict[str, None] = {}
    for name in names:
        while name in taken:
            name += "_"
        taken[name] = None
    return list(taken)


def _is_floats(column: Any) -> bool:
    return isinstance(column, np.ndarray) and column.dtype.kind == "f"


def _quoted(cells: Sequence[Any], verbatim: bool) -> tuple[Sequence[str], int]:
    """Cells as CSV holds them, and the count of those that an apostrophe keeps from running as formulas."""
    if set(map(type, cells)) != {str}:
        cells = ["" if c is None else _to_json(c) if isinstance(c, list | dict) else str(c) for c in cells]
    if "".join(cells[:50]).isalnum() and "".join(cells).isalnum():
        return cells, 0
    risky = [] if verbatim else [c for c in cells if c < "A" and c.lstrip(" ").startswith(FORMULA_STARTS)]
    if risky := list(filterfalse(is_number, risky)):
        cells = list(map({cell: f"'{cell}" for cell in risky}.get, cells, cells))
    # A spreadsheet may cut at ";" or a tab whatever the file's own separator.
    return [
        '"' + cell.replace('"', '""') + '"'
        if "," in cell or '"' in cell or "\n" in cell or "\r" in cell or ";" in cell or "\t" in cell
        else cell
        for cell in cells
    ], len(risky)


def _json_lines(keys: list[str], columns: Columns) -> Iterator[str]:
    columns = [[v if v == v else None for v in c.tolist()] if _is_floats(c) else c for c in columns]
    for row in zip(*columns, strict=True):
        yield _to_json({key: c for key, c in zip(keys, row, strict=True) if not isinstance(c, Absent)})


def encode(kind: str, names: Sequence[str], columns: Columns, *, verbatim: bool = False) -> Encoded:
    """A batch of rows, given by column, in the form that ``open_output`` writes."""
    if kind == "parquet":
        return Encoded(columns)
    parts, guarded, delimiter = list[Iterable[str]](), 0, "\t" if kind == "tsv" else ","
    if kind == "jsonl":
        parts.append(_json_lines(unique_names(names), columns))
    else:
        for floats, group in groupby(columns, _is_floats):
            if floats:
                parts.append(decimal_rows(list(group), delimiter))
                continue
            for column in group:
                cells, count = _quoted(column, verbatim)
                parts.append(cells)
                guarded += count
    text = "\n".join([*map(delimiter.join, zip(*parts, strict=True)), ""])
    return Encoded(text.encode("utf-8", "backslashreplace"), guarded)  # a lone surrogate stays an escape


@contextmanager
def open_output(
    output: PathLike | None, kind: str, names: Sequence[str], types: Sequence = (), verbatim: bool = False
) -> Iterator[Callable[[Encoded], Any]]:
    """Give a function that writes encoded batches. ``types`` is for Parquet: see ``arrow_types``."""
    with ExitStack() as stack:
        stream: Any = sys.stdout.buffer if output is None else stack.enter_context(atomic_write(output))
        if str(output).lower().endswith(".gz"):
            stream = stack.enter_context(gzip.GzipFile("", "wb", 6, stream, mtime=0))
        write = stream.write
        if kind == "parquet":
            write = stack.enter_context(_parquet_writer(stream, names, types))
        elif kind != "jsonl":
            write(encode(kind, names, [[name] for name in names], verbatim=verbatim).data)
        yield lambda encoded: write(encoded.data)
        stream.flush()


def write_table(output: PathLike | None, columns: dict[str, Any], kind: str | None = None) -> None:
    """Write a table that is held in memory. A number that could not be worked out is an empty cell."""
    kind, names = kind or format_of(output), list(columns)
    values = {name: c if _is_floats(c) else [v if v == v else None for v in c] for name, c in columns.items()}
    with open_output(output, kind, names, arrow_types(map(in_memory, [values]), names, kind)) as write:
        write(encode(kind, names, list(values.values())))


def arrow_types(tables: Iterable[Table], names: Sequence[str], kind: str) -> list[Any]:
    """For Parquet, each column's type; None for one whose values only JSON text can hold exactly."""
    if kind != "parquet":
        return []
    arrow = require("pyarrow", "parquet", "Writing Parquet")
    found: dict[str, Any] = {}

    def widen(name: str, cells: Sequence[Any], stated: Any) -> None:
        try:
            kinds = [found.get(name, arrow.null()), stated or arrow.array(_nulled(cells)).type]
            if kinds[0] is not None:
                schemas = [arrow.schema([(name, kind)]) for kind in kinds]
                found[name] = arrow.unify_schemas(schemas, promote_options="permissive").types[0]
        except (arrow.ArrowException, OverflowError, UnicodeError):
            found[name] = None

    for table in tables:
        own = unique_names(table.columns)
        stated = table.types or [arrow.string() if table.delimiter or table.prose else None] * len(own)
        for rows in [[own]] if None not in stated else (batch.rows for batch in table.batches()):
            for column in zip(own, zip(*rows, strict=True), stated, strict=True):
                widen(*column)
    return [found.get(name, arrow.string()) for name in unique_names(names)]


def _nulled(cells: Any) -> Any:
    return cells if _is_floats(cells) else [None if isinstance(cell, Absent) else cell for cell in cells]


@contextmanager
def _parquet_writer(stream: IO[bytes], names: Sequence[str], types: Sequence[Any]) -> Iterator[Callable]:
    arrow = require("pyarrow", "parquet", "Writing Parquet")
    parquet = require("pyarrow.parquet", "parquet", "Writing Parquet")
    schema = arrow.schema(zip(unique_names(names), [kind or arrow.string() for kind in types], strict=True))
    held: list[Any] = []

    def array(cells: Any, kind: Any) -> Any:
        if kind is None:
            return arrow.array([None if c is None else json.dumps(c, default=str) for c in cells], "string")
        if _is_floats(cells) or arrow.types.is_timestamp(arrow.field("", kind).type):
            return arrow.array(cells, from_pandas=_is_floats(cells)).cast(kind)
        return arrow.array(cells, kind)

    def write(columns: Columns) -> None:
        try:
            held.append(arrow.record_batch(list(map(array, map(_nulled, columns), types)), schema=schema))
        except (arrow.ArrowException, OverflowError, UnicodeError) as error:
            raise EmolexError(f"Parquet cannot hold a value exactly ({error}); write .jsonl") from error
        if sum(batch.nbytes for batch in held) > 2**24:  # row groups of a useful size
            writer.write_table(arrow.Table.from_batches(held, schema))
            held.clear()

    with parquet.ParquetWriter(stream, schema) as writer:
        yield write
        writer.write_table(arrow.Table.from_batches(held, schema))
