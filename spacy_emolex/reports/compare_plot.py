"""A comparison's figure: for two groups, means, effects and words; for more, their means."""

from typing import Any

import numpy as np

from . import dot_plot, plots
from .colours import GREY, SERIES
from .compare_data import ComparisonData
from .documents import counted


def figure(comparison: ComparisonData) -> Any:
    """Of many emotions, those with the greatest effects; of many groups, the largest."""
    ranked = sorted(comparison.differences, key=lambda row: -abs(np.nan_to_num(row["g"])))
    chosen = list(dict.fromkeys(row["emotion"] for row in ranked))[: plots.MOST_PANELS]
    measures = [name for name in dict.fromkeys(row["emotion"] for row in comparison.means) if name in chosen]
    groups = plots.largest(comparison.sizes, dot_plot.MOST_ROWS)
    cells = {
        (row["group"], row["emotion"]): [row["mean"], row["low"], row["high"]] for row in comparison.means
    }
    values = np.array([[cells[group, name] for name in measures] for group in groups])
    labels = [f"{plots.short(group, 26)} (n = {comparison.sizes[group]:,})" for group in groups]
    note = f"Mean score, with its {comparison.level:.0%} confidence interval over documents."
    if len(groups) < len(comparison.sizes):
        note += f" The {len(groups)} largest of {len(comparison.sizes):,} groups."
    if comparison.left_out:
        note += f" Left out as too small: {counted(len(comparison.left_out), 'group')}."
    if len(groups) > 2:
        return dot_plot.figure(labels, measures, comparison.signed, {"": values}, note)
    return _two_groups(comparison, labels, measures, values, note)


def _two_groups(
    comparison: ComparisonData, labels: list[str], measures: list[str], values: np.ndarray, note: str
) -> Any:
    gaps = [row for row in comparison.differences if row["emotion"] in measures]
    places, signed = np.arange(len(gaps)), bool(set(measures) & set(comparison.signed))
    with plots.new_figure(9, 1.4 + 0.5 * len(gaps)) as drawn:
        left, middle, right = drawn.subplots(1, 3, sharey=True, width_ratios=[3, 2.2, 3.8])
        handles = [
            dot_plot.dots(left, values[i], places + 0.3 * i - 0.15, SERIES[i], dot_plot.MARKERS[i])
            for i in (0, 1)
        ]
        effects = np.array([[row["g"], row["g_low"], row["g_high"]] for row in gaps])
        dot_plot.dots(middle, effects, places, "#222222", "D")
        for place, row in zip(places, gaps, strict=True):
            for i, side in enumerate(("group", "against")):
                if words := plots.listed(comparison.words_of(row, side), 54):
                    height = place + 0.36 * i - 0.18
                    right.text(0, height, f"{'●■'[i]} {words}", color=SERIES[i], va="center", fontsize=8)
        left.set_yticks(places, [plots.short(name, 20) for name in measures], fontweight="bold")
        left.set(xlim=dot_plot.limits(values, signed), ylim=(len(gaps) - 0.5, -0.5), title="Mean score")
        middle.set(title="Effect size", xlabel="Hedges' g, ● minus ■")
        middle.tick_params(left=False)
        right.set_title("Words that each group uses more")
        right.axis("off")
        for panel in (left, middle):
            panel.axvline(0, color=GREY, linewidth=0.6, zorder=1)
            panel.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
            panel.grid(axis="x", color="#eeeeee")
            panel.set_axisbelow(True)
        drawn.legend(
            handles, [f" {label}" for label in labels], loc="outside upper left", ncols=2, frameon=False
        )
        plots.footnote(drawn, note + " ↑ raises the group's score, and ↓ lowers it." * signed)
    return drawn
