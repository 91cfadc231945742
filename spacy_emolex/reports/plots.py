"""The figures for arcs and comparisons. matplotlib is an extra, and its global state is left alone."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..base.errors import require
from ..base.files import PathLike, atomic_write
from ..base.terminal import printable
from .colours import GREY, PALETTE, colours_for

if TYPE_CHECKING:
    from .arc import Arc
    from .compare import Comparison

_MOST_PANELS = 8
_STYLE = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "text.parse_math": False,  # a "$" in a name is text
    "svg.fonttype": "none",
    "svg.hashsalt": "emolex",
}


def is_picture(path: PathLike) -> bool:
    return Path(path).suffix.lower() in (".svg", ".png", ".pdf")


def style() -> Any:
    return require("matplotlib", "plot", "Plotting").rc_context(_STYLE)


def _figure(width: float, height: float) -> Any:
    return require("matplotlib.figure", "plot", "Plotting").Figure(
        figsize=(width, height), layout="constrained"
    )


def _short(text: str, length: int = 32) -> str:
    text = printable(text)
    return text if len(text) <= length else text[: length - 1] + "…"


def save(figure: Any, path: PathLike) -> None:
    kind = Path(path).suffix.lower()[1:]
    with style(), atomic_write(path) as stream, warnings.catch_warnings():
        if kind == "svg":  # its text is drawn with the reader's fonts
            warnings.filterwarnings("ignore", "Glyph")
        figure.savefig(stream, format=kind, dpi=200, metadata={"Date": None} if kind == "svg" else None)


def arc_figure(arc: "Arc") -> Any:
    """One panel an emotion; of many emotions, those that move most."""
    shown = np.sort(np.argsort(-np.nanstd(arc.means, axis=0), kind="stable")[:_MOST_PANELS])
    colours = colours_for([arc.emotions[i] for i in shown])
    with style():
        figure = _figure(8, 1.2 + 0.9 * len(shown))
        panels = figure.subplots(len(shown), 1, sharex=True, squeeze=False)[:, 0]
        marks = arc.marks[:: len(arc.marks) // 15 + 1]
        for panel, i in zip(panels, shown, strict=True):
            colour = colours[arc.emotions[i]]
            panel.fill_between(
                arc.positions, arc.low[:, i], arc.high[:, i], color=colour, alpha=0.22, linewidth=0
            )
            panel.plot(arc.positions, arc.means[:, i], color=colour, linewidth=1.5)
            panel.axhline(np.nanmean(arc.means[:, i]), color=GREY, linewidth=0.6, linestyle=(0, (4, 3)))
            for at, _ in marks:
                panel.axvline(at, color="#e4e4e4", linewidth=0.6, zorder=0)
            panel.set_ylabel(
                _short(arc.emotions[i], 16), rotation=0, ha="right", va="center", fontweight="bold"
            )
            panel.locator_params(axis="y", nbins=3)
            panel.set_xlim(arc.positions[0], arc.positions[-1])
        figure.align_ylabels(panels)
        if marks:
            top = panels[0].secondary_xaxis("top")
            spaced = [marks[0]]
            for mark in marks[1:]:
                spaced += [mark] * (mark[0] - spaced[-1][0] > 4.5)
            slanted = {"rotation": 35, "ha": "left"} if max(len(name) for _, name in spaced) > 4 else {}
            top.set_xticks([at for at, _ in spaced], [_short(name, 18) for _, name in spaced], **slanted)
            top.set_xticks([at for at, _ in arc.marks], minor=True)
            top.set_xlabel("Chapter")
        if arc.is_dated:
            dates = require("matplotlib.dates", "plot", "Plotting")
            panels[-1].xaxis.set_major_formatter(
                dates.ConciseDateFormatter(panels[-1].xaxis.get_major_locator())
            )
        panels[-1].set_xlabel("Date" if arc.is_dated else "Position in the text (%)")
        note = f"Mean score, smoothed over {arc.window:.0%} of the range, with its 95% band."
        note += " Dashed: the overall mean."
        figure.supxlabel(note, fontsize=8, color="#555555")
        if arc.title:
            figure.suptitle(_short(arc.title, 80), fontweight="bold")
    return figure


def _mean_panel(
    panel: Any, rows: list[dict[str, Any]], places: np.ndarray, colour: str, **marks: Any
) -> None:
    means, low, high = (np.array([row[key] for row in rows]) for key in ("mean", "low", "high"))
    panel.errorbar(
        means,
        places,
        xerr=[means - low, high - means],
        color=colour,
        linestyle="",
        markersize=4,
        capsize=2,
        **marks,
    )


def _two_groups(comparison: "Comparison", groups: list[str], gaps: list[dict[str, Any]]) -> Any:
    figure = _figure(9, 1.3 + 0.55 * len(gaps))
    left, middle, right = figure.subplots(1, 3, sharey=True, width_ratios=[3, 2.2, 3.6])
    places, emotions = np.arange(len(gaps)), [row["emotion"] for row in gaps]
    for i, (group, marker) in enumerate(zip(groups, "os", strict=True)):
        rows = [row for row in comparison.means if row["group"] == group and row["emotion"] in emotions]
        label = f" {_short(group)} (n = {rows[0]['documents']:,})"
        _mean_panel(left, rows, places + 0.26 * i - 0.13, PALETTE[i], marker=marker, label=label)
    effects = [{"mean": row["g"], "low": row["g_low"], "high": row["g_high"]} for row in gaps]
    _mean_panel(middle, effects, places, "#222222", marker="D")
    middle.axvline(0, color=GREY, linewidth=0.6)
    for place, row in zip(places, gaps, strict=True):
        for i, sign in enumerate((1, -1)):
            # Emoji are missing from the fonts that matplotlib comes with.
            terms = [
                w["term"] for w in comparison.words_behind(row, sign) if any(map(str.isalnum, w["term"]))
            ]
            while len(", ".join(terms)) > 52 and len(terms) > 1:
                terms.pop()
            text = f"{'●■'[i]} {_short(', '.join(terms), 54)}" if terms else ""
            right.text(0, place + 0.36 * i - 0.18, text, color=PALETTE[i], va="center", fontsize=8)
    left.set_yticks(places, [_short(name, 20) for name in emotions], fontweight="bold")
    left.set(
        ylim=(len(gaps) - 0.5, -0.5),
        title="Mean score",
        xlabel=f"with {comparison.level:.0%} confidence interval",
    )
    middle.set(title="Effect size", xlabel="Hedges' g, ● minus ■")
    middle.tick_params(left=False)
    right.set_title("Words that raise each group's score")
    right.axis("off")
    for panel in (left, middle):
        panel.grid(axis="x", color="#eeeeee")
        panel.set_axisbelow(True)
    figure.legend(loc="outside upper left", ncols=2, frameon=False)
    return figure


def _many_groups(comparison: "Comparison", groups: list[str], emotions: list[str]) -> Any:
    figure = _figure(2 + 1.6 * len(emotions), 1.1 + 0.25 * len(groups))
    panels, colours = figure.subplots(1, len(emotions), sharey=True, squeeze=False)[0], colours_for(emotions)
    for panel, emotion in zip(panels, emotions, strict=True):
        rows = [row for row in comparison.means if row["emotion"] == emotion]
        _mean_panel(panel, rows, np.arange(len(groups)), colours[emotion], marker="o")
        panel.set_title(_short(emotion, 16), fontweight="bold")
        panel.locator_params(axis="x", nbins=3, steps=[1, 2, 5, 10])
        panel.grid(axis="y", color="#eeeeee")
    panels[0].set_yticks(range(len(groups)), [_short(group) for group in groups])
    panels[0].set_ylim(len(groups) - 0.5, -0.5)
    figure.supxlabel(
        f"Mean score, with its {comparison.level:.0%} confidence interval over documents", fontsize=9
    )
    return figure


def comparison_figure(comparison: "Comparison") -> Any:
    """Of many emotions, those with the greatest effects."""
    groups = list(dict.fromkeys(row["group"] for row in comparison.means))
    ranked = sorted(comparison.differences, key=lambda row: -abs(np.nan_to_num(row["g"])))
    chosen = list(dict.fromkeys(row["emotion"] for row in ranked))[:_MOST_PANELS]
    gaps = [row for row in comparison.differences if row["group"] == groups[0] and row["emotion"] in chosen]
    with style():
        if len(groups) == 2:
            return _two_groups(comparison, groups, gaps)
        return _many_groups(comparison, groups, [row["emotion"] for row in gaps])
