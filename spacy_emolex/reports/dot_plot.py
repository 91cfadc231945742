"""Means with their intervals: a row for each group or name, and a panel for each measure."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..lexicon.table import AXES
from . import plots
from .colours import GREY, SERIES, colours_for

MOST_ROWS = 40
MARKERS = "osD^vP"


def dots(panel: Any, values: np.ndarray, places: np.ndarray, colour: str, marker: str) -> Any:
    """values: (rows, 3), each a mean and the ends of its interval."""
    means, low, high = values.T
    panel.hlines(places, low, high, color=colour, linewidth=1.1)
    return panel.plot(
        means, places, color=colour, marker=marker, linestyle="", markersize=3.5, clip_on=False
    )[0]


def limits(values: np.ndarray, signed: bool) -> tuple[float, float]:
    """Wide enough for every mean and most intervals. Those of a few texts run off the panel."""
    means, _, high = values.reshape(-1, 3).T
    halves = np.nan_to_num(high - means)
    halves = np.minimum(halves, 2 * np.quantile(halves, 0.8))
    ends = np.clip([means - halves, means + halves], -1 if signed else 0, 1)
    ends = np.nan_to_num([0, *means, *ends.ravel()])
    margin = 0.06 * (np.ptp(ends) or 1)
    return min(ends) - margin * signed, max(ends) + margin


def figure(
    labels: Sequence[str],
    measures: Sequence[str],
    signed: Sequence[str],
    series: dict[str, np.ndarray],
    note: str,
) -> Any:
    """series: each one's (rows, measures, 3). A single one needs no name. Emotions share a scale."""
    order = sorted(range(len(measures)), key=lambda i: measures[i] != "valence")
    widths = [2 if measures[i] == "valence" else 1 for i in order]
    every, colours = np.array(list(series.values())), colours_for(measures)
    emotions = [i for i in order if measures[i] not in AXES]
    height = 1.1 + len(labels) * (0.11 + 0.09 * len(series)) + 0.3 * any(series)
    with plots.new_figure(max(6.5, 2.2 + 0.9 * sum(widths)), height) as drawn:
        panels = drawn.subplots(1, len(order), sharey=True, squeeze=False, width_ratios=widths)[0]
        steps = (np.arange(len(series)) - (len(series) - 1) / 2) * 0.7 / len(series)
        for panel, i in zip(panels, order, strict=True):
            name, handles = measures[i], []
            for n, values in enumerate(every):
                colour = SERIES[n] if any(series) else colours[name]
                handles.append(
                    dots(panel, values[:, i], np.arange(len(labels)) + steps[n], colour, MARKERS[n])
                )
            sharing = emotions if i in emotions else [i]
            panel.set_xlim(limits(every[:, :, sharing], any(measures[j] in signed for j in sharing)))
            _dress(panel, name, len(labels))
        panels[0].set_yticks(range(len(labels)), labels)
        panels[0].set_ylim(len(labels) - 0.5, -0.5)
        if any(series):
            drawn.legend(
                handles,
                [f" {plots.short(name)}" for name in series],
                loc="outside upper center",
                ncols=3,
                frameon=False,
            )
        plots.footnote(drawn, note)
    return drawn


def _dress(panel: Any, measure: str, rows: int) -> None:
    panel.set_title(plots.short(measure, 12), fontweight="bold", fontsize=9)
    panel.axvline(0, color=GREY, linewidth=0.6, zorder=1)
    for row in range(0, rows, 2):
        panel.axhspan(row - 0.5, row + 0.5, color="#f4f4f4", linewidth=0, zorder=0)
    panel.locator_params(axis="x", nbins=4 if measure == "valence" else 2, steps=[1, 2, 5, 10], min_n_ticks=2)
    panel.xaxis.set_major_formatter(lambda value, _: f"{round(value, 6):g}".replace("-", "−"))
    panel.tick_params(axis="x", labelsize=7.5)
    panel.tick_params(axis="y", length=0)
    panel.spines["left"].set_visible(False)
