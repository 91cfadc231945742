"""A table's rows as documents in groups, and which groups are large enough to report."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..base.batches import batched_by_size
from ..base.errors import EmolexError
from ..base.files import distinct_names
from ..base.progress import progress_bar
from ..base.terminal import printable
from ..scoring.scorer import BATCH_CHARS
from ..tables.table import Batch, Table

MOST_GROUPS = 5_000
SMALL_GROUP = 5  # documents; with fewer, an interval covers most of the scale
_NAMED_GROUPS = 5


class Document(NamedTuple):
    text: str
    group: int
    date: str
    table: Table
    line: int


class Groups:
    """Numbers the groups as they are met. With no column, every document is in one group.

    by: a column, or "file". only: the groups to keep, which may be joined by commas.
    """

    def __init__(self, by: str | None, only: str | Sequence[object] | None = None) -> None:
        listed = only.split(",") if isinstance(only, str) else only or ()
        self.by, self.only = by, list(dict.fromkeys(str(name).strip() for name in listed))
        if self.only and by is None:
            raise EmolexError("--groups picks among the groups of a column: name it with --by")
        self.names: list[str] = []
        self.sizes: list[int] = []
        self._numbers: dict[str, int] = {}

    def documents(
        self, tables: list[Table], text_column: str | None, date_column: str | None = None
    ) -> Iterator[Document]:
        """Rows with no text, no group or no date are missing data, and are left out."""
        files, only = distinct_names([table.name for table in tables], suffix=False), set(self.only)
        for table, file in zip(tables, files, strict=True):
            by_file = self.by == "file" and table.find("file") is None
            columns = table.text_columns(text_column)
            group_column = None if self.by is None or by_file else table.column(self.by)
            dates = None if date_column is None else table.column(date_column)
            for batch in table.batches():
                for line, text, group, date in zip(
                    batch.lines,
                    table.texts(batch, columns),
                    _cells(table, batch, group_column, file if by_file else "all"),
                    _cells(table, batch, dates, "any"),
                    strict=True,
                ):
                    if group and date and (not only or group in only) and text and not text.isspace():
                        yield Document(text, self._count(group), date, table, line)
        if missing := [name for name in self.only if name not in self._numbers]:
            raise EmolexError(f"{tables[0].name}: no text has {missing[0]!r} in the column {self.by!r}")

    def _count(self, name: str) -> int:
        number = self._numbers.setdefault(name, len(self.names))
        if number == len(self.names):
            if number == MOST_GROUPS:
                raise EmolexError(
                    f"the column {self.by!r} has over {MOST_GROUPS:,} groups; choose some with --groups"
                )
            self.names.append(name)
            self.sizes.append(0)
        self.sizes[number] += 1
        return number

    def ordered(self) -> list[int]:
        """As they were asked for, or else by name, with 2 before 10."""
        return [self._numbers[name] for name in self.only or sorted(self.names, key=_natural)]

    @property
    def have_own_order(self) -> bool:
        """As stars, years and months have."""
        return bool(self.only) or all(re.match(r"-?\d", name) for name in self.names)

    def large_enough(self, least: int | None) -> tuple[list[int], dict[str, int]]:
        """The groups to report, in order, and the size of each of the others.

        By default those asked for by name stay, and so do the two largest.
        """
        if least is None:
            least = 1 if self.only else min([SMALL_GROUP, *sorted(self.sizes)[-2:]])
        order = self.ordered()
        small = {self.names[i]: self.sizes[i] for i in order if self.sizes[i] < least}
        return [i for i in order if self.sizes[i] >= least], small


def _cells(table: Table, batch: Batch, column: int | None, otherwise: str) -> list[str]:
    if column is None:
        return [otherwise] * len(batch.rows)
    return [cell.strip() for cell in table.texts(batch, [column])]


def _natural(name: str) -> tuple[float, str]:
    number = float(name) if re.fullmatch(r"-?\d+(\.\d+)?", name) else np.inf
    return number, re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())


def in_batches(documents: Iterable[Document], progress: bool) -> Iterator[list[Document]]:
    with progress_bar("Scoring", "texts", show=progress) as bar:
        for batch in batched_by_size(documents, BATCH_CHARS, lambda document: len(document.text)):
            yield batch
            bar.update(len(batch))


def left_out_note(small: dict[str, int]) -> str:
    if not small:
        return ""
    named = ", ".join(printable(name)[:30] for name in list(small)[:_NAMED_GROUPS])
    documents = counted(sum(small.values()), "document")
    return (
        f"Left out as too small: {counted(len(small), 'group')} with {documents} "
        f"({named}{', ...' * (len(small) > _NAMED_GROUPS)}). --min-size 1 keeps every group."
    )


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
