"""Refuse a zipped workbook that would take too much memory, before it is loaded."""

import zipfile
from contextlib import suppress
from pathlib import Path
from xml.parsers import expat

from . import limits
from .errors import EmolexError


class _Span:
    """Follows a sheet's XML, in either format. A loaded sheet holds every cell up to the farthest."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.row = self.column = self.rows = self.columns = self.filled = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag, place = tag.rpartition(":")[2], attributes.get("r", "")
        if tag == "table":
            self.row = self.rows = self.columns = 0
        elif tag in ("row", "table-row"):
            self.row = int(place or self.row + int(attributes.get("table:number-rows-repeated", 1)))
            self.column = 0
        elif tag == "c" and place:
            letters = place.rstrip("0123456789").upper()
            self.row, self.column = int(place[len(letters) :] or self.row), 0
            for letter in letters[:4]:
                self.column = 26 * self.column + ord(letter) - 64
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
        if tag in ("v", "is") or "office:value-type" in attributes:
            self._fill()

    def _fill(self) -> None:
        self.rows, self.columns = max(self.rows, self.row), max(self.columns, self.column)
        self.filled += 1
        if self.rows * self.columns > limits.SHEET_CELLS + limits.SHEET_SPARSENESS * self.filled:
            raise EmolexError(
                f"{self.name}: a value in row {self.row:,}, column {self.column:,} lies so far from the rest "
                "that its sheet is over the limit for empty cells. Clear it, or save the sheet as CSV."
            )


def check_workbook(path: Path, name: str) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        if sum(item.file_size for item in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise EmolexError(
                f"{name}: the workbook unpacks to over {limits.WORKBOOK_BYTES >> 20} MiB, "
                "which is the limit. Save it as CSV."
            )
        for member in archive.namelist():
            if member == "content.xml" or "worksheets/" in member:
                parser = expat.ParserCreate()
                parser.StartElementHandler = _Span(name).start
                with archive.open(member) as xml, suppress(expat.ExpatError):  # its reader names the damage
                    parser.ParseFile(xml)
