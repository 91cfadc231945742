"""Find the gold in one table of a user's, where the options may leave it unsaid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..base.errors import EmolexError
from ..lexicon.table import AXES
from ..tables.reading import TableOptions, open_tables
from ..tables.table import Batch, Table
from .labelled import Corpus, parse_emotions, read_corpus

_LINE = "\0line"  # a name that no column has


@dataclass(frozen=True)
class Gold:
    """A table, and the arguments of ``read_corpus`` for it."""

    table: Table
    text_column: str | None
    columns: dict[str, str]
    label_column: str | None
    targets: str

    @classmethod
    def open(
        cls,
        data: Any,
        text_column: str | None,
        emotions: str | Sequence[str] | None,
        label_column: str | None,
        targets: str,
        usual: Sequence[str],
        options: TableOptions,
    ) -> "Gold":
        """usual: the columns to look for if none is named. Without them, "emotion" or "label" has labels."""
        columns = parse_emotions(emotions) if emotions else {name: name for name in usual}
        table, *others = open_tables(data, wanted=[text_column, label_column, *columns.values()], **options)
        if others:
            raise EmolexError(f"give one table; found {len(others) + 1}")
        axes = {name: column for name, column in columns.items() if name.lower() in AXES}
        found = {name for name, column in columns.items() if table.find(column) is not None}
        if emotions:
            for column in (axes if label_column else columns).values():
                table.column(column)
        elif label_column is None and found <= set(axes):
            obvious = [name for name in ("emotion", "label") if table.find(name) is not None]
            label_column = obvious[0] if obvious else None if found else "label"
        if label_column:
            table.column(label_column)
        return cls(table, text_column, axes if label_column else columns, label_column, targets)

    def read(self) -> Corpus:
        return read_corpus(self.table, self.text_column, self.columns, self.label_column, self.targets)

    def lines(self) -> list[int]:
        """Where each text of the corpus is. Reading the lines' numbers as texts leaves out the same rows."""

        def numbered() -> Iterator[Batch]:
            for lines, rows in self.table.batches():
                yield Batch(lines, [[*row, str(line)] for line, row in zip(lines, rows, strict=True)])

        table = replace(self.table, columns=[*self.table.columns, _LINE], batches=numbered)
        return list(map(int, replace(self, table=table, text_column=_LINE).read().texts))
