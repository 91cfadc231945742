"""An arc's figure: a panel for each measure, with its peaks named."""

from typing import Any

import numpy as np

from ..base.terminal import display_width
from ..lexicon.table import AXES
from . import plots
from .arc_data import ArcData
from .colours import GREY, SERIES, colours_for

_LETTERS_ACROSS = 115  # of a peak's name, in a panel's width
_HEADROOM = 0.25  # of a panel's range, for each row of names


def figure(arc: ArcData) -> Any:
    """Of many emotions, those that move most; of many groups, the largest."""
    movement = np.nanstd(arc.means, axis=0) + np.isin(arc.emotions, AXES)
    shown = np.sort(np.argsort(-movement, kind="stable")[: plots.MOST_PANELS]).tolist()
    groups = dict(
        zip(plots.largest({g: arc.sizes[g] for g in arc.groups}, len(SERIES)), SERIES, strict=False)
    )
    colours = colours_for([arc.emotions[i] for i in shown])
    marks = arc.marks[:: len(arc.marks) // 15 + 1]
    with plots.new_figure(8, 1.3 + max(2, (1.2 if groups else 0.95) * len(shown))) as drawn:
        panels = drawn.subplots(len(shown), 1, sharex=True, squeeze=False)[:, 0]
        panels[0].set_xlim(arc.positions[0], arc.positions[-1])
        for panel, i in zip(panels, shown, strict=True):
            lines = groups or {"": colours[arc.emotions[i]]}
            _lines(panel, arc, i, lines)
            _name_peaks(panel, arc, arc.emotions[i], lines)
            panel.set_ylim(_limits(arc, i, shown, list(lines)))
            for at, _ in marks:
                panel.axvline(at, color="#e4e4e4", linewidth=0.6, zorder=0)
        drawn.align_ylabels(panels)
        if marks:
            _chapter_axis(panels[0], arc, marks)
        if arc.is_dated:
            axis = panels[-1].xaxis
            axis.set_major_formatter(
                plots.module("matplotlib.dates").ConciseDateFormatter(axis.get_major_locator())
            )
        panels[-1].set_xlabel("Date" if arc.is_dated else "Position in the text (%)")
        if groups:
            labels = [f" {plots.short(name, 22)} (n = {arc.sizes[name]:,})" for name in groups]
            handles = panels[0].get_lines()[: len(groups)]
            panels[0].legend(
                handles, labels, loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False, fontsize=8
            )
        note = f"Mean score, smoothed over {arc.window:.0%} of the range, with its 95% band."
        note += " Dashed: the overall mean."
        if len(groups) < len(arc.groups):
            note += f"\nThe {len(groups)} largest of {len(arc.groups):,} groups."
        plots.footnote(drawn, note)
        if arc.title:
            drawn.suptitle(plots.short(arc.title, 80), fontweight="bold")
    return drawn


def _lines(panel: Any, arc: ArcData, column: int, colours: dict[str, str]) -> None:
    for name, colour in colours.items():
        means, low, high = (part[:, column] for part in arc.lines[name])
        panel.fill_between(
            arc.positions, low, high, color=colour, alpha=0.22 / len(colours) ** 0.6, linewidth=0
        )
        panel.plot(arc.positions, means, color=colour, linewidth=1.4)
    panel.axhline(np.nanmean(arc.means[:, column]), color=GREY, linewidth=0.6, linestyle=(0, (4, 3)))
    panel.set_ylabel(
        plots.short(arc.emotions[column], 16), rotation=0, ha="right", va="center", fontweight="bold"
    )
    panel.locator_params(axis="y", nbins=3, steps=[1, 2, 5, 10])


def _limits(arc: ArcData, column: int, shown: list[int], lines: list[str]) -> tuple[float, float]:
    """Emotions share a scale. Valence and arousal are other quantities, and keep their own."""
    shares = arc.shared_scale and arc.emotions[column] not in AXES
    columns = [i for i in shown if arc.emotions[i] not in AXES] if shares else [column]
    means = np.concatenate([arc.lines[name].means[:, columns] for name in lines])
    bands = np.concatenate([(arc.lines[name].high - arc.lines[name].means)[:, columns] for name in lines])
    # A band is vast where texts are few, and must not flatten the lines.
    margin = float(np.nanmedian(bands)) if np.isfinite(bands).any() else 0.0
    low, high = np.nanmin(means) - margin, np.nanmax(means) + margin
    if not {arc.emotions[i] for i in columns} & set(arc.signed):
        low = max(low, 0)
    return low, high + (high - low or 1) * _HEADROOM * min(len(lines), 2)


def _name_peaks(panel: Any, arc: ArcData, emotion: str, colours: dict[str, str]) -> None:
    """Along the top of the panel, each tied to its peak. A name that finds no room is left out."""
    rows: list[list[tuple[float, float]]] = [[] for _ in range(min(len(colours), 2))]
    usual = np.nanmean(arc.means[:, arc.emotions.index(emotion)])
    own = [peak for peak in arc.peaks if peak["emotion"] == emotion and peak.get("group", "") in colours]
    for peak in sorted(own, key=lambda peak: -abs(peak["score"] - usual)):
        group, text = peak.get("group", ""), plots.listed(peak["words"], 28)
        at = np.datetime64(peak["date"]) if arc.is_dated else peak["position"]
        share = (at - arc.positions[0]) / (arc.positions[-1] - arc.positions[0])
        half = (display_width(text) + 2) / _LETTERS_ACROSS / 2
        middle = float(np.clip(share, half, 1 - half))
        free = [i for i, row in enumerate(rows) if all(abs(middle - m) > half + h for m, h in row)]
        if free and text:
            rows[free[0]].append((middle, half))
            colour, height = colours[group] if group else "#333333", 0.98 - 0.14 * free[0]
            look = {"fontsize": 7.5, "color": colour, "bbox": {"color": "white", "pad": 0.5}, "zorder": 4}
            panel.text(middle, height, text, transform=panel.transAxes, ha="center", va="top", **look)
            tie = {"arrowstyle": "-", "color": colour, "linewidth": 0.5, "shrinkA": 10, "shrinkB": 0}
            panel.annotate(
                "", (at, peak["score"]), (share, height), textcoords="axes fraction", arrowprops=tie
            )
            panel.scatter([at], [peak["score"]], s=9, color=colour, zorder=3, clip_on=False)


def _chapter_axis(panel: Any, arc: ArcData, marks: list[tuple[float, str]]) -> None:
    top, spaced = panel.secondary_xaxis("top"), [marks[0]]
    for mark in marks[1:]:
        spaced += [mark] * (mark[0] - spaced[-1][0] > 4.5)
    slanted = {"rotation": 35, "ha": "left"} if max(len(name) for _, name in spaced) > 4 else {}
    top.set_xticks([at for at, _ in spaced], [plots.short(name, 18) for _, name in spaced], **slanted)
    top.set_xticks([at for at, _ in arc.marks], minor=True)
    top.set_xlabel("Chapter")
