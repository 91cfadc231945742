"""Excel and OpenDocument workbooks."""

import zipfile
import zlib
from collections.abc import Collection
from typing import Any

from ..base.errors import EmolexError, require
from ..base.sheet_limits import check_workbook
from .headers import column_names, find_header
from .streams import Source, note
from .table import Row, Table, in_batches


def _read_sheet(source: Source, asked: str | None) -> Any:
    """The sheet that was asked for, or the only visible one with data."""
    calamine = require("python_calamine", "excel", "Reading a workbook")
    try:
        check_workbook(source.path, source.name)
        book = calamine.CalamineWorkbook.from_path(str(source.path))
        names = [s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible]
        if asked is not None:
            names = [name for name in book.sheet_names if name.strip().lower() == asked.strip().lower()]
        lean = {"load_merged_cells": False} if hasattr(calamine, "MergedCellsNotLoaded") else {}  # not in 0.8
        sheets = [sheet for name in names if (sheet := book.get_sheet_by_name(name, **lean)).height]
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, OSError, RuntimeError) as error:
        raise EmolexError(f"{source.name}: not a readable workbook ({error})") from error
    if len(sheets) != 1:
        cause = f"no {'visible sheet' if asked is None else f'sheet called {asked!r}'} has data"
        cause = "several sheets have data" if sheets else cause
        listing = ", ".join([sheet.name for sheet in sheets] or book.sheet_names)
        raise EmolexError(f"{source.name}: {cause}. Name one with --sheet: {listing}")
    if len(book.sheet_names) > 1 and asked is None:
        note(source.notes, f"{source.name}: the sheet {sheets[0].name!r} is read")
    return sheets[0]


def open_workbook(source: Source, wanted: Collection[str], asked: str | None, header: bool) -> Table:
    sheet = _read_sheet(source, asked)
    # Workbooks hold every number as a float.
    rows: list[Row] = [
        (line, [int(c) if isinstance(c, float) and c.is_integer() else None if c == "" else c for c in row])
        for line, row in enumerate(sheet.to_python(), sheet.start[0] + 1)
        if any(str(cell).strip() for cell in row)
    ]
    if not (sample := [(line, list(map(Table.text, row))) for line, row in rows[:300]]):
        raise EmolexError(f"{source.name}: the sheet {sheet.name!r} is empty")
    at = find_header(sample, wanted) if header else None
    line, body = (0, rows) if at is None else (rows[at][0], rows[at + 1 :])
    columns = column_names(source, sample, at)
    return Table(source.name, columns, lambda: in_batches(body), header_line=line, notes=source.notes)
