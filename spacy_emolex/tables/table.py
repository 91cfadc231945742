"""A table of any format: named columns, rows that stream, and cells read as text or numbers."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from ..base import limits
from ..base.errors import EmolexError

#: Names that make a column the obvious one to hold the text. "text" wins over the others.
TEXT_NAMES = (
    *("text", "sentence", "content", "body", "message", "comment", "tweet", "post", "review", "headline"),
    *("utterance", "document", "response", "status_message", "full_text", "comment_text", "review_text"),
    *("tweet_text", "texts", "comments", "article"),
)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Rows = Iterator[tuple[int, list[Any]]]

_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*")  # "1,234" may be either
_DECIMAL = re.compile(r"[-+]?\d*([.,])\d+(?:[eE][-+]?\d+)?%?")


class Absent(str):
    """The cell of a JSON record that lacks the key. It reads as empty, and is not written back."""


ABSENT = Absent()


def plain_name(name: object) -> str:
    """A column's name, whatever its case and spacing."""
    return re.sub(r"[\s_-]+", "_", str(name).strip().lower())


def _plain_digits(cell: str) -> str:
    """Full-width digits, a true minus sign, and the no-break spaces that group thousands."""
    return unicodedata.normalize("NFKC", re.sub("[\u00a0\u202f]", "", cell)).replace("−", "-").strip()


class Table:
    """Iterating gives each row's line number and cells, and can be done more than once.

    delimiter: of a delimited file. types: pyarrow's type of each column, where the file states them.
    """

    def __init__(
        self,
        name: str,
        columns: list[str],
        rows: Callable[[], Rows],
        *,
        delimiter: str | None = None,
        types: list[Any] | None = None,
        has_header: bool = True,
    ) -> None:
        self.name, self.columns, self._rows = name, columns, rows
        self.delimiter, self.types, self.has_header = delimiter, types, has_header

    def __iter__(self) -> Rows:
        return self._rows()

    def where(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def find(self, name: str) -> int | None:
        found = [i for i, column in enumerate(self.columns) if column == name] or [
            i for i, column in enumerate(self.columns) if plain_name(column) == plain_name(name)
        ]
        if len(found) > 1:
            raise EmolexError(f"{self.name}: {len(found)} columns are named {name!r}; rename all but one")
        return found[0] if found else None

    def column(self, name: str) -> int:
        found = self.find(name)
        if found is None:
            raise EmolexError(f"{self.name}: there is no column {name!r}. The columns are: {self._listing()}")
        return found

    def _listing(self) -> str:
        return ", ".join(column[:40] for column in self.columns[:60])

    def text_columns(self, names: str | Sequence[str] | None) -> list[int]:
        """The named columns, which may be joined by commas, or else the obvious one."""
        if isinstance(names, str):
            names = [names] if self.find(names) is not None else names.split(",")
        if names:
            return [self.column(name) for name in names]
        for candidates in (TEXT_NAMES[:1], TEXT_NAMES):
            found = [i for name in candidates if (i := self.find(name)) is not None]
            if len(found) == 1:
                return found
        if len(self.columns) == 1:
            return [0]
        raise EmolexError(
            f"{self.name}: which column holds the text? Name it with --text-column. "
            f"The columns are: {self._listing()}"
        )

    @staticmethod
    def text(cell: object) -> str:
        """A cell as text. Missing values (None, NaN, pandas' NA) are empty."""
        if isinstance(cell, str):
            return cell
        if isinstance(cell, bytes | list | tuple | dict):
            raise EmolexError(f"a text must be a string; found {type(cell).__name__}")
        return "" if cell is None or type(cell).__name__ == "NAType" or cell != cell else str(cell)

    def joined_text(self, line: int, row: list[Any], columns: list[int]) -> str:
        """The row's text, each column as its own paragraph."""
        try:
            if len(columns) == 1:
                text = self.text(row[columns[0]])
            else:
                text = "\n\n".join(filter(None, (self.text(row[i]) for i in columns)))
            limits.check_text(len(text), "the text")
        except EmolexError as error:
            raise EmolexError(f"{self.where(line)}: {error}") from None
        return text

    @classmethod
    def term(cls, cell: object) -> str:
        """A cell as a term, without the apostrophe that keeps a spreadsheet from running it."""
        text = cls.text(cell).strip()
        return text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA_STARTS) else text

    @cached_property
    def _decimal_mark(self) -> str | None:
        """The mark that the table's first rows plainly use; None if they do not tell."""
        cells = (cell.strip() for _, row in islice(self, 1000) for cell in row if isinstance(cell, str))
        marks = {m[1] for cell in cells if (m := _DECIMAL.fullmatch(cell)) and not _GROUPED.fullmatch(cell)}
        if len(marks) == 1:
            return marks.pop()
        return None if marks or self.delimiter == ";" else ""

    def numbers(self, line: int, row: list[Any], columns: Iterable[int], blank: float = 0.0) -> list[float]:
        """The row's finite numbers in these columns."""
        values = []
        for i in columns:
            cell = row[i]
            try:
                value = (
                    float(cell) if cell.__class__ is str and cell.isdecimal() else self._number(cell, blank)
                )
            except (ValueError, TypeError, OverflowError) as error:
                cause = error if isinstance(error, EmolexError) else "is not a number"
                raise EmolexError(
                    f"{self.where(line)}: {str(cell)[:40]!r} in column {self.columns[i]!r} {cause}"
                ) from None
            if not -1e30 < value < 1e30:
                raise EmolexError(
                    f"{self.where(line)}: {str(cell)[:40]!r} in column {self.columns[i]!r} is not a "
                    f"{'number' if math.isnan(value) else 'finite number'}"
                )
            values.append(value)
        return values

    def _number(self, cell: Any, blank: float) -> float:
        if not isinstance(cell, str):
            return blank if cell is None else float(cell)
        text = cell.strip() if cell.isascii() else _plain_digits(cell)
        if not text:
            return blank
        if text.endswith("%") and text[:-1].rstrip()[-1:].isdigit():
            return self._number(text[:-1], blank) / 100
        if grouped := _GROUPED.fullmatch(text):
            mark, decimal = grouped[1], self._decimal_mark
            if text.count(mark) > 1 or (decimal and decimal != mark):
                return float(text.replace(mark, ""))
            if decimal is None or (not decimal and mark == "," and self.delimiter != ","):
                raise EmolexError(
                    "is ambiguous: write it without a thousands separator, or with fewer decimals"
                )
            if not decimal and mark == ",":
                return float(text.replace(",", ""))
        if "_" in text:
            raise ValueError(text)
        booleans = {"true": "1", "false": "0"}
        return float(booleans.get(text.lower(), text).replace(",", "."))
