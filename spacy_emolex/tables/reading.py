"""Open any table: delimited text, JSON, plain text, a folder, a workbook, Parquet, or a DataFrame."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, TypedDict, cast

from typing_extensions import Unpack

from ..base import limits
from ..base.errors import EmolexError
from ..base.files import PathLike, text_files
from .delimited import open_delimited
from .records import in_memory, open_json, open_parquet, with_nested
from .streams import Source
from .table import Batch, Row, Table, in_batches, plain_name
from .workbooks import open_workbook

BINARY_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".parquet")
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *_JSON_SUFFIXES, *BINARY_SUFFIXES)

Wanted = Collection[str | None]


class TableOptions(TypedDict, total=False):
    """What every reader of tables takes as keywords, and passes on whole."""

    encoding: str | None
    sheet: str | None
    delimiter: str | None
    header: bool


def take_options(settings: Any) -> TableOptions:
    """Move the table options out of a function's ``**settings``."""
    return cast(TableOptions, {k: settings.pop(k) for k in TableOptions.__annotations__.keys() & settings})


def open_tables(data: Any, *, wanted: Wanted = (), **options: Unpack[TableOptions]) -> list[Table]:
    """Open a path, several paths, a DataFrame or a dict of columns. wanted: the columns to be asked for."""
    if unknown := options.keys() - TableOptions.__annotations__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if isinstance(data, Table):
        return [data]
    if isinstance(data, str | os.PathLike):
        return [open_table(data, wanted=wanted, **options)]
    if isinstance(data, Mapping) or hasattr(data, "columns"):
        return [with_nested(in_memory(data), _names(wanted))]
    if not (tables := [table for item in data for table in open_tables(item, wanted=wanted, **options)]):
        raise EmolexError("no input was given")
    return tables


def open_table(
    path: PathLike | Source, *, wanted: Wanted = (), sure: bool = False, **options: Unpack[TableOptions]
) -> Table:
    """sure: the file must be a table, whatever its name. Otherwise it may be plain text, one row a line."""
    if not isinstance(path, Source) and Path(path).is_dir():
        return _folder(Path(path), options.get("encoding"))
    source = path if isinstance(path, Source) else Source(Path(path), options.get("encoding"))
    names, header, delimiter = _names(wanted), options.get("header", True), options.get("delimiter")
    with source.bytes() as stream:
        if stream.read(4) == b"PAR1" or source.suffix == ".parquet":
            return with_nested(open_parquet(source), names)
    plain = {"text", *map(plain_name, names)}
    if source.suffix in BINARY_SUFFIXES:
        return open_workbook(source, plain, options.get("sheet"), header)
    is_json = source.suffix in _JSON_SUFFIXES
    start = "".join(source.sample(limits.JSON_CHARS if is_json else 0)).lstrip()
    if is_json or re.match(r'\{[ \t]*".*\}\s*$|\[\s*\{\s*"', start, re.MULTILINE):
        return with_nested(open_json(source, is_array=start.startswith("[")), names)
    sure = sure or delimiter is not None or source.suffix in TABLE_SUFFIXES
    table = (sure or header) and open_delimited(source, plain, delimiter, header, sure=sure)
    if sure and not table:
        raise EmolexError(f"{source.name}: the file is empty")
    return table or Table(source.name, ["text"], lambda: _lines(source), prose="lines", notes=source.notes)


def _names(wanted: Wanted) -> list[str]:
    return list(dict.fromkeys(part for name in wanted if name for part in (name, *name.split(","))))


def _lines(source: Source) -> Iterator[Batch]:
    first = 1
    for block in source.blocks():
        yield Batch(range(first, first := first + len(block)), [[line.rstrip("\r\n")] for line in block])


def _folder(folder: Path, encoding: str | None) -> Table:
    files, notes = text_files(folder), list[str]()

    def rows() -> Iterator[Row]:
        for number, path in enumerate(files, 1):
            yield number, [path.relative_to(folder).as_posix(), Source(path, encoding, notes).text()]

    return Table(str(folder), ["file", "text"], lambda: in_batches(rows()), prose="files", notes=notes)
