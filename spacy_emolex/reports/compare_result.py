"""The result of ``compare``: its tables, printed, saved and drawn."""

from typing import Any

import numpy as np

from ..base.files import PathLike
from ..base.terminal import format_table
from ..tables.writing import write_table
from . import compare_plot, plots
from .compare_data import ComparisonData, Row
from .documents import SMALL_GROUP, left_out_note

THE_REST = "the rest"
_PRINTED_IN_FULL = 4  # groups
_PRINTED_DIFFERENCES = 20
_PRINTED_WORDS = 4


class Comparison(ComparisonData):
    """Print it for a summary."""

    def _with_words(self, rows: list[Row], count: int | None = None) -> list[Row]:
        sides = {"words": "group", "against_words": "against"}
        return [
            row | {name: ", ".join(self.words_of(row, side)[:count]) for name, side in sides.items()}
            for row in rows
        ]

    def __repr__(self) -> str:
        means, differences = self.means, self.differences
        titles = [f"Means, with {self.level:.0%} confidence intervals over documents", "Differences"]
        if len(self.sizes) > _PRINTED_IN_FULL:
            wide: dict[str, Row] = {name: {"group": name, "documents": n} for name, n in self.sizes.items()}
            for row in means:
                wide[row["group"]][row["emotion"]] = row["mean"]
            means = list(wide.values())
            differences = sorted(differences, key=_sure_effect, reverse=True)[:_PRINTED_DIFFERENCES]
            titles = [
                "Means (a saved table has their intervals, and every difference)",
                "The clearest differences",
            ]
        printed = [
            {name: value for name, value in row.items() if not name.startswith("g_")}
            for row in self._with_words(differences, _PRINTED_WORDS)
        ]
        parts = [
            f"{titles[0]}\n{format_table(means)}",
            f"{titles[1]}, with effect size (Hedges' g) and the words that each side uses more\n"
            + format_table(printed),
            left_out_note(self.left_out),
            f"A group of under {SMALL_GROUP} documents says little."
            * (min(self.sizes.values()) < SMALL_GROUP),
        ]
        return "\n\n".join(filter(None, parts))

    def save(self, path: PathLike) -> None:
        """The plot for .svg, .png or .pdf; for a table, each mean with its difference and words."""
        if plots.is_picture(path):
            plots.save(self.plot(), path)
            return
        names = {"low": "difference_low", "high": "difference_high"}
        gaps = {
            (row["group"], row["emotion"]): {names.get(name, name): value for name, value in row.items()}
            for row in self._with_words(self.differences)
        }
        rows = [row | gaps.get((row["group"], row["emotion"]), {}) for row in self.means]
        write_table(path, {name: [row.get(name) for row in rows] for name in rows[0]})

    def plot(self) -> Any:
        """A matplotlib Figure."""
        return compare_plot.figure(self)


def _sure_effect(row: Row) -> float:
    """How far the effect's interval stays from zero."""
    return float(np.nan_to_num(max(row["g_low"], -row["g_high"]), nan=-np.inf))
