"""A table of any format: named columns, rows that stream, and cells read as text or numbers."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, starmap
from operator import itemgetter
from typing import Any, NamedTuple

from ..base import limits
from ..base.batches import batched_by_size
from ..base.errors import EmolexError
from . import streams

#: Names that make a column the obvious one to hold the text. "text" wins over the others.
TEXT_NAMES = (
    *("text", "sentence", "content", "body", "message", "comment", "tweet", "post", "review", "headline"),
    *("utterance", "document", "response", "status_message", "full_text", "comment_text", "review_text"),
    *("tweet_text", "texts", "comments", "article"),
)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

is_number = re.compile(r" *[-+]?(?:\d+(?:[.,]\d+)*[.,]?|[.,]\d+)(?:[eE][-+]?\d+)?%? *").fullmatch
_is_plain_number = re.compile(r"\d+|-?0\.\d+").fullmatch  # whatever the table's decimal mark
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*")  # "1,234" may be either
_DECIMAL = re.compile(r"[-+]?\d*([.,])\d+(?:[eE][-+]?\d+)?%?")

Row = tuple[int, list[Any]]  # its line, and its cells


class Batch(NamedTuple):
    lines: Sequence[int]
    rows: Sequence[list[Any]]


class Absent(str):
    """The cell of a JSON record that lacks the key. It reads as empty, and is not written back."""


ABSENT = Absent()


def plain_name(name: object) -> str:
    """A column's name, whatever its case and spacing."""
    return re.sub(r"[\s_-]+", "_", str(name).strip().lower())


def in_batches(rows: Iterable[Row]) -> Iterator[Batch]:
    def size(row: Row) -> int:
        return sum(20 + len(cell) if cell.__class__ is str else 20 for cell in row[1])

    return (Batch(*zip(*batch, strict=True)) for batch in batched_by_size(rows, streams.BATCH_CHARS, size))


@dataclass(eq=False)
class Table:
    """Iterating gives each row's line and cells, and ``batches()`` many at a time. Both can be repeated.

    delimiter: of a delimited file. types: pyarrow's type of each column, where the file states them.
    prose: the rows are the ``"lines"`` of a text file, or a folder's ``"files"``.
    notes: what was decided in reading it.
    """

    name: str
    columns: list[str]
    batches: Callable[[], Iterator[Batch]]
    delimiter: str | None = None
    types: list[Any] | None = None
    prose: str | None = None
    header_line: int = 0
    unit: str = "line"
    notes: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(starmap(zip, self.batches()))

    def where(self, line: int) -> str:
        return f"{self.name}, {self.unit} {line}"

    def find(self, name: str) -> int | None:
        found = [i for i, column in enumerate(self.columns) if column == name] or [
            i for i, column in enumerate(self.columns) if plain_name(column) == plain_name(name)
        ]
        if len(found) > 1:
            raise EmolexError(f"{self.name}: {len(found)} columns are named {name!r}; rename all but one")
        return found[0] if found else None

    def column(self, name: str) -> int:
        if (found := self.find(name)) is None:
            raise self._lacking(f"there is no column {name!r}.")
        return found

    def _lacking(self, cause: str) -> EmolexError:
        listing = ", ".join(column[:40] for column in self.columns[:60])
        hint = ". If those are not its names, see --delimiter and --no-header." * bool(self.delimiter)
        return EmolexError(f"{self.name}: {cause} The columns are: {listing}{hint}")

    def text_columns(self, names: str | Sequence[str] | None) -> list[int]:
        """The named columns, which may be joined by commas, or else the obvious one."""
        if isinstance(names, str):
            names = [names] if self.find(names) is not None else names.split(",")
        if names:
            return [self.column(name) for name in names]
        for group in (TEXT_NAMES[:1], TEXT_NAMES, self.columns * (len(self.columns) == 1)):
            found = [i for name in group if (i := self.find(name)) is not None and not self._is_numeric(i)]
            if len(found) == 1:
                if plain_name(name := self.columns[found[0]]) != "text":
                    streams.note(self.notes, f"{self.name}: the column {name[:40]!r} is taken for the text")
                return found
        raise self._lacking("which column holds the text? Name it with --text-column.")

    def _is_numeric(self, column: int) -> bool:
        rows = () if self.prose else next(self.batches(), Batch([], [])).rows[:100]
        cells = [text for row in rows if (text := str(row[column])[:40]) not in ("", "None", "nan", "<NA>")]
        return 2 * sum(map(bool, map(is_number, cells))) > len(cells)

    @staticmethod
    def text(cell: Any) -> str:
        """A cell as text. Missing values (None, NaN, pandas' NA, pyarrow's null) are empty."""
        if isinstance(cell, str):
            return cell
        cell = cell.as_py() if hasattr(cell, "as_py") else cell
        if isinstance(cell, bytes | list | tuple | dict):
            raise EmolexError(f"a text must be a string; found {type(cell).__name__}")
        return "" if cell is None or type(cell).__name__ == "NAType" or cell != cell else str(cell)

    def joined_text(self, line: int, row: list[Any], columns: list[int]) -> str:
        """The row's text, each column as its own paragraph."""
        try:
            text = "\n\n".join([part for i in columns if (part := self.text(row[i]))])
            limits.check_text(len(text), "the text")
        except EmolexError as error:
            raise EmolexError(f"{self.where(line)}: {error}") from None
        return text

    def texts(self, batch: Batch, columns: list[int]) -> list[str]:
        """``joined_text`` for a whole batch."""
        if len(columns) == 1 and (self.delimiter or self.prose):  # strings, within the limit
            return list(map(itemgetter(*columns), batch.rows))
        return [self.joined_text(line, row, columns) for line, row in zip(*batch, strict=True)]

    @classmethod
    def term(cls, cell: object) -> str:
        """A cell as a term, without the apostrophe that keeps a spreadsheet from running it."""
        text = cls.text(cell).strip()
        return text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA_STARTS) else text

    @cached_property
    def _decimal_mark(self) -> str | None:
        """The mark that the table's first rows plainly use; None if they leave it in doubt."""
        cells = (cell.strip() for _, row in islice(self, 1000) for cell in row if isinstance(cell, str))
        marks = {m[1] for cell in cells if (m := _DECIMAL.fullmatch(cell)) and not _GROUPED.fullmatch(cell)}
        return marks.pop() if len(marks) == 1 else None if marks or self.delimiter == ";" else ""

    def numbers(self, line: int, row: list[Any], columns: Iterable[int], blank: float = 0.0) -> list[float]:
        """The row's finite numbers in these columns."""
        values = []
        for i in columns:
            try:
                values.append(self._number(row[i], blank))
                if not -1e30 < values[-1] < 1e30 and values[-1] is not blank:
                    raise EmolexError("is not a finite number")
            except (ValueError, TypeError, OverflowError) as error:
                cause = error if isinstance(error, EmolexError) else "is not a number"
                found = f"{str(row[i])[:40]!r} in column {self.columns[i]!r}"
                raise EmolexError(f"{self.where(line)}: {found} {cause}") from None
        return values

    def _number(self, cell: Any, blank: float) -> float:
        if not isinstance(cell, str) or _is_plain_number(cell):
            return blank if cell is None else float(cell)
        if not cell.isascii():  # full-width digits, a true minus, and no-break spaces between thousands
            cell = unicodedata.normalize("NFKC", re.sub("[\u00a0\u202f]", "", cell)).replace("−", "-")
        if not (text := cell.strip()):
            return blank
        if text.endswith("%") and text[:-1].rstrip()[-1:].isdigit():
            return self._number(text[:-1], blank) / 100
        if grouped := _GROUPED.fullmatch(text):
            mark, decimal = grouped[1], self._decimal_mark
            if decimal == "" and (mark == "." or self.delimiter == ","):
                decimal = "."
            if text.count(mark) == 1 and not decimal:
                raise EmolexError("is ambiguous: write it with no thousands separator, or fewer decimals")
            text = text.replace(mark, "") if text.count(mark) > 1 or decimal != mark else text
        text = {"true": "1", "false": "0"}.get(text.lower(), text)
        return float(text.replace(",", ".").replace("_", "?"))  # Python alone reads 1_000
