"""The result of ``about``: its tables, printed, saved and drawn."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..base.files import PathLike
from ..base.terminal import format_table, printable
from ..lexicon.table import AXES
from ..tables.writing import write_table
from . import dot_plot, plots
from .about_mentions import SENTENCES
from .colours import SERIES

_PRINTED_WORDS = 3

Row = dict[str, Any]


@dataclass(frozen=True, repr=False)
class About:
    """rows: one for each name, or name and group, most mentioned first; ``pandas.DataFrame`` takes them.

    emotions: the measures. lead: the one by which words and sentences are chosen. signed: those that run
    below zero. groups: the documents of each, if there are groups. top: the names that are printed and drawn.
    quotes: gives the most telling sentences of a row, by its number. notes: what was left out.
    """

    level: float
    emotions: list[str]
    lead: str
    signed: list[str]
    groups: dict[str, int]
    rows: list[Row]
    quotes: Callable[[int], list[Row]]
    top: int
    notes: list[str]

    @cached_property
    def sentences(self) -> list[Row]:
        """The most telling ones of each row, with where they stand."""
        return [self._keys(row) | quote for i, row in enumerate(self.rows) for quote in self.quotes(i)]

    @cached_property
    def mentions(self) -> dict[str, int]:
        """Those of each name in all groups, most first."""
        counts = Counter[str]()
        for row in self.rows:
            counts[row["name"]] += row["mentions"]
        return dict(counts)

    @staticmethod
    def _keys(row: Row) -> Row:
        return {key: row[key] for key in ("name", "group") if key in row}

    def __repr__(self) -> str:
        names, table, quoted = set(list(self.mentions)[: self.top]), [], []
        emotions = [name for name in self.emotions if name not in (*AXES, self.lead)][: plots.MOST_PANELS]
        for i, row in enumerate(self.rows):
            if row["name"] in names:
                table.append(
                    self._keys(row)
                    | {"mentions": row["mentions"], self.lead: row[self.lead]}
                    | {end: row[f"{self.lead}_{end}"] for end in ("low", "high")}
                    | {name: row[name] for name in emotions}
                    | {"words": ", ".join(row["words"][:_PRINTED_WORDS])}
                )
                owner = ", ".join(self._keys(row).values())
                quoted += [printable(f"{owner}: {quote['sentence']}") for quote in self.quotes(i)[:1]]
        more = f"\n({len(self.mentions) - len(names):,} more names; a saved table has them all)"
        parts = [
            f"The emotion around each name, with {self.level:.0%} confidence intervals over documents\n"
            + format_table(table, digits=2)
            + more * (len(self.mentions) > len(names)),
            "\n".join(["The most telling sentences", *quoted] if quoted else []),
            "\n".join(map(printable, self.notes)),
        ]
        return "\n\n".join(filter(None, parts))

    def save(self, path: PathLike) -> None:
        """The plot for .svg, .png or .pdf; for a table, every row with its sentences."""
        if plots.is_picture(path):
            plots.save(self.plot(), path)
            return
        columns = {name: [row[name] for row in self.rows] for name in self.rows[0]}
        columns |= {name: list(map(", ".join, columns[name])) for name in ("words", "variants")}
        quotes = list(map(self.quotes, range(len(self.rows))))
        for n in range(SENTENCES):
            columns[f"sentence_{n + 1}"] = [own[n]["sentence"] if n < len(own) else "" for own in quotes]
        write_table(path, columns)

    def plot(self) -> Any:
        """A matplotlib Figure of the most mentioned names, in order of valence, and of the largest groups."""
        names = list(self.mentions)[: min(self.top, dot_plot.MOST_ROWS)]
        leads = Counter[str]()
        for row in self.rows:
            leads[row["name"]] += np.nan_to_num(row[self.lead]) * row["mentions"] / self.mentions[row["name"]]
        names.sort(key=lambda name: -leads[name])
        shown = [row for row in self.rows if row["name"] in names]
        strongest = sorted(
            self.emotions, key=lambda m: (m not in AXES, -np.nansum([abs(row[m]) for row in shown]))
        )
        measures = [name for name in self.emotions if name in strongest[: plots.MOST_PANELS]]
        groups = plots.largest(self.groups, len(SERIES))
        values = {group: np.full((len(names), len(measures), 3), np.nan) for group in groups or [""]}
        for row in shown:
            if (own := values.get(row.get("group", ""))) is not None:
                own[names.index(row["name"])] = [
                    [row[m + end] for end in ("", "_low", "_high")] for m in measures
                ]
        note = f"Mean score of the words around each name, with its {self.level:.0%} confidence interval"
        note += " over documents. In brackets: mentions."
        if len(groups) < len(self.groups):
            note += f"\nThe {len(groups)} largest of {len(self.groups):,} groups."
        labels = [f"{plots.short(name, 26)} ({self.mentions[name]:,})" for name in names]
        return dot_plot.figure(labels, measures, self.signed, values, note)
