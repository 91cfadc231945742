"""Open any table: delimited text, JSONL, plain text, a folder of texts, Excel, Parquet, or data in memory."""

import json
import os
import re
import zipfile
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..base import limits
from ..base.errors import EmolexError, require
from ..base.files import PathLike
from .delimited import open_delimited, sample_lines
from .headers import TITLE_ROWS, filled, find_header
from .streams import Source
from .table import ABSENT, Rows, Table, plain_name

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_TEXT_FILES = (".txt", ".text", ".md")


def open_table(
    path: PathLike, *, wanted: Collection[str | None] = (), encoding: str | None = None, sure: bool = False
) -> Table:
    """Open one file or folder.

    wanted: column names that the caller will ask for, which help to find the header.
    sure: the file must be a table, whatever its name. Otherwise it may be plain text, one row a line.
    """
    if Path(path).is_dir():
        return _folder(Path(path), encoding)
    return read_table(Source(Path(path), encoding), [name for name in wanted if name], sure=sure)


def read_table(source: Source, wanted: list[str], *, sure: bool = False) -> Table:
    with source.bytes() as stream:
        magic = stream.read(4)
    if magic == b"PAR1" or source.suffix == ".parquet":
        return _parquet(source)
    if source.suffix in _WORKBOOKS:
        return _workbook(source, wanted)
    sample = sample_lines(source)
    first = next(filter(None, map(str.strip, sample)), "")
    if source.suffix in (".jsonl", ".ndjson", ".json") or re.match(r'\{\s*".*\}$', first):
        return _jsonl(source)
    table = open_delimited(source, sample, wanted, sure=sure or source.suffix in (".csv", ".tsv", ".tab"))
    return table or Table(
        source.name,
        ["text"],
        lambda: ((n, [line.rstrip("\r\n")]) for n, line in enumerate(source.lines(), 1)),
        has_header=False,
    )


def open_tables(
    data: Any, *, wanted: Collection[str | None] = (), encoding: str | None = None
) -> list[Table]:
    """Open a path, several paths, or a DataFrame or dict of columns."""
    if isinstance(data, Table):
        return [data]
    if isinstance(data, Mapping) or hasattr(data, "columns"):
        return [_in_memory(data)]
    items = [data] if isinstance(data, str | os.PathLike) else list(data)
    if not items:
        raise EmolexError("no input was given")
    return [
        table
        for item in items
        for table in (
            [open_table(item, wanted=wanted, encoding=encoding)]
            if isinstance(item, str | os.PathLike)
            else open_tables(item)
        )
    ]


def input_paths(data: Any) -> list[Path]:
    """The files behind what ``open_tables`` was given."""
    if isinstance(data, str | os.PathLike):
        data = [data]
    if not isinstance(data, list | tuple):
        return []
    paths = [Path(item) for item in data if isinstance(item, str | os.PathLike)]
    return [file for path in paths for file in (text_files(path) if path.is_dir() else [path])]


def _in_memory(data: Any) -> Table:
    names = list(data if isinstance(data, Mapping) else data.columns)
    columns = [list(data[name]) for name in names]
    if len(set(map(len, columns))) > 1:
        raise EmolexError("the table's columns differ in length")
    return Table(
        "the table", list(map(str, names)), lambda: enumerate(map(list, zip(*columns, strict=True)), 1)
    )


def text_files(folder: Path) -> list[Path]:
    """A folder's text files, with "2.txt" before "10.txt"."""
    files = [
        path
        for path in folder.rglob("*")
        if path.name.lower().removesuffix(".gz").endswith(_TEXT_FILES)
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if not files:
        raise EmolexError(f"{folder}: the folder holds no text files ({', '.join(_TEXT_FILES)})")
    return sorted(files, key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(20), path.as_posix()))


def _folder(folder: Path, encoding: str | None) -> Table:
    files = text_files(folder)

    def rows() -> Rows:
        for number, path in enumerate(files, 1):
            yield number, [path.relative_to(folder).as_posix(), Source(path, encoding).text()]

    return Table(str(folder), ["file", "text"], rows, has_header=False)


def _jsonl(source: Source) -> Table:
    def records() -> Iterator[tuple[int, dict[str, Any]]]:
        for number, line in enumerate(source.lines(), 1):
            if line.isspace():
                continue
            try:
                record = json.loads(line)
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", "too deep or too long")
                raise EmolexError(
                    f"{source.name}, line {number}: not one JSON object a line ({cause})"
                ) from error
            if not isinstance(record, dict):
                raise EmolexError(f"{source.name}, line {number}: expected a JSON object, with column names")
            yield number, record

    seen: dict[str, Any] = {}
    for _, record in records():  # any record may bring a new key
        seen.update(record)
    if not seen:
        raise EmolexError(f"{source.name}: the file is empty")
    columns = list(seen)
    return Table(
        source.name,
        columns,
        lambda: ((n, [record.get(key, ABSENT) for key in columns]) for n, record in records()),
    )


def _parquet(source: Source) -> Table:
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
    return Table(source.name, schema.names, lambda: enumerate(guarded(rows()), 1), types=schema.types)


def _workbook(source: Source, wanted: list[str]) -> Table:
    """The first sheet that holds anything."""
    calamine = require("python_calamine", "excel", "Reading a workbook")
    try:
        if zipfile.is_zipfile(source.path):
            with zipfile.ZipFile(source.path) as archive:
                if sum(item.file_size for item in archive.infolist()) > limits.WORKBOOK_BYTES:
                    raise EmolexError(
                        f"{source.name}: the workbook unpacks to over {limits.WORKBOOK_BYTES >> 20} MiB, "
                        "which is the limit. Save it as CSV."
                    )
        book = calamine.CalamineWorkbook.from_path(str(source.path))
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        sheet = next((sheet for sheet in sheets if sheet.height), None)
    except (calamine.CalamineError, zipfile.BadZipFile, OSError) as error:
        raise EmolexError(f"{source.name}: not a readable workbook ({error})") from error
    if sheet is None:
        raise EmolexError(f"{source.name}: the workbook is empty")
    # Workbooks hold every number as a float.
    rows = [
        (line, [int(c) if isinstance(c, float) and c.is_integer() else None if c == "" else c for c in row])
        for line, row in enumerate(sheet.to_python(), sheet.start[0] + 1)
        if any(cell != "" for cell in row)
    ]
    top = [list(map(Table.text, row)) for _, row in rows[:TITLE_ROWS]]
    at = find_header(top, max(map(filled, top)), set(map(plain_name, wanted))) or 0
    return Table(
        source.name, [Table.text(cell).strip() for cell in rows[at][1]], lambda: iter(rows[at + 1 :])
    )
