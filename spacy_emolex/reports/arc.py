"""Emotions along a long text, a sequence of files, or a table's dates."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import stdtrit

from ..base.errors import EmolexError
from ..base.files import PathLike, distinct_names, input_paths
from ..lexicon.table import Lexicon
from ..scoring.scorer import Scorer, get_scorer
from ..tables.dates import parse_dates
from ..tables.reading import TableOptions, open_tables, take_options
from ..tables.streams import Source
from ..tables.writing import write_table
from . import books, plots

_POINTS = 201
_BINS = 2000


@dataclass(frozen=True, repr=False)
class Arc:
    """means, low, high: (points, emotions), NaN where there is too little text near the point.

    positions: percent of the way through the text, or dates. marks: chapters, as (position, name).
    """

    title: str
    emotions: list[str]
    positions: np.ndarray
    means: np.ndarray
    low: np.ndarray
    high: np.ndarray
    marks: list[tuple[float, str]]
    window: float

    @property
    def is_dated(self) -> bool:
        return self.positions.dtype.kind == "M"

    def columns(self) -> dict[str, list]:
        """The numbers, ready for ``pandas.DataFrame``."""
        columns: dict[str, list] = {"date": self.positions.astype(str).tolist()}
        if not self.is_dated:
            columns = {"position": self.positions.tolist()}
        if self.marks:
            names = ["", *(name for _, name in self.marks)]
            passed = np.searchsorted([at for at, _ in self.marks], self.positions, side="right")
            columns["chapter"] = [names[i] for i in passed]
        for i, emotion in enumerate(self.emotions):
            for suffix, values in (("", self.means), ("_low", self.low), ("_high", self.high)):
                columns[emotion + suffix] = values[:, i].tolist()
        return columns

    def save(self, path: PathLike | None) -> None:
        """The plot for .svg, .png or .pdf; the numbers for a table's extension, or printed for None."""
        if path is not None and plots.is_picture(path):
            plots.save(self.plot(), path)
        else:
            columns = self.columns().items()
            write_table(path, {n: np.array(c) if isinstance(c[0], float) else c for n, c in columns})

    def plot(self) -> Any:
        """A matplotlib Figure."""
        return plots.arc_figure(self)


def smooth(at: np.ndarray, values: np.ndarray, window: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Gaussian-weighted means of ``values`` at even points over 0..1, with their 95% bands.

    window: the kernel's full width at half height. The values are taken as independent.
    """
    bins = np.rint(at * _BINS).astype(int)
    counts = np.bincount(bins, minlength=_BINS + 1)[:, None]
    sums, squares = (
        np.column_stack(
            [np.bincount(bins, column, _BINS + 1) for column in (values.astype(float) ** power).T]
        )
        for power in (1, 2)
    )
    distances = (np.linspace(0, 1, _POINTS)[:, None] - np.linspace(0, 1, _BINS + 1)) / (window / 2.355)
    kernel = np.exp(-0.5 * distances**2) * (np.abs(distances) < 4)
    with np.errstate(invalid="ignore", divide="ignore"):
        total, total_2 = kernel @ counts, kernel**2 @ counts
        means, effective = kernel @ sums / total, total**2 / total_2
        spread = np.maximum(kernel @ squares / total - means**2, 0)
        half = np.where(
            effective >= 2, stdtrit(effective - 1, 0.975) * np.sqrt(spread / (effective - 1)), np.nan
        )
    low = means - half
    return means, np.maximum(low, 0) if values.min() >= 0 else low, means + half


def _along_text(
    scorer: Scorer, paths: list[Path], encoding: str | None
) -> tuple[np.ndarray, np.ndarray, list]:
    places, scores, marks, length = [], [], [], 0
    for path, name in zip(paths, distinct_names(paths, suffix=False), strict=True):
        text = books.story(Source(path, encoding).text())
        spans, scored = scorer.score_texts([text]).by_sentence([text])
        known = scored.has_evidence
        places.append((length + np.array(spans)[:, 1:].mean(axis=1))[known])
        scores.append(scored.scores[known])
        marks += [(length, name)] if len(paths) > 1 else books.chapters(text)
        length += len(text)
    length = max(length, 1)
    return (
        np.concatenate(places) / length,
        np.concatenate(scores),
        [(100 * at / length, name) for at, name in marks],
    )


def _over_dates(
    scorer: Scorer,
    source: Any,
    date_column: str,
    text_column: str | None,
    pattern: str | None,
    options: TableOptions,
) -> tuple[np.ndarray, np.ndarray]:
    dates: list[str] = []
    places: dict[str, str] = {}

    def texts() -> Any:
        for table in open_tables(source, wanted=[date_column, text_column], **options):
            column, columns = table.column(date_column), table.text_columns(text_column)
            for line, row in table:
                if date := table.joined_text(line, row, [column]).strip():
                    dates.append(date)
                    places.setdefault(date, table.where(line))
                    yield table.joined_text(line, row, columns)

    batches = [(scored.scores, scored.has_evidence) for scored in scorer.batches(texts())]
    if not batches:
        raise EmolexError(f"no row has a date in the column {date_column!r}")
    scores, known = map(np.concatenate, zip(*batches, strict=True))
    seconds = parse_dates(places, pattern)
    return np.array([seconds[date] for date in dates])[known], scores[known]


def arc(
    source: Any,
    lexicon: PathLike | Lexicon | None = None,
    *,
    date_column: str | None = None,
    text_column: str | None = None,
    date_format: str | None = None,
    emotions: str | Sequence[str] | None = None,
    window: float | None = None,
    title: str | None = None,
    **settings: Any,
) -> Arc:
    """Smooth the scores of a text's sentences along it, or of a table's rows over its dates.

    source: a text file, several, or a folder; with ``date_column``, tables or a DataFrame.
    window: the smoothing's width, as a share of the whole; by default 0.04, and more for little text.
    settings: ``encoding``, ``sheet``, ``delimiter``, ``header``, and those of ``score``.
    """
    if window is not None and not 0.002 <= window <= 1:
        raise EmolexError(f"window is a share of the whole, from 0.002 to 1; found {window}")
    options = take_options(settings)
    scorer = get_scorer(lexicon, **settings)
    columns, paths = scorer.lexicon.columns_of(emotions), input_paths(source)
    marks: list[tuple[float, str]] = []
    if date_column is not None:
        at, scores = _over_dates(scorer, source, date_column, text_column, date_format, options)
    elif not paths or any(map(books.is_table, paths)):
        raise EmolexError("an arc over a table needs its dates: name them with --date-column")
    else:
        at, scores, marks = _along_text(scorer, paths, options.get("encoding"))
    name = paths[0].name if len(paths) == 1 else ""
    if len(set(at.tolist())) < 2:
        kind = "sentences" if date_column is None else "dates"
        raise EmolexError(
            f"{name or 'the input'}: an arc needs two or more {kind} with words that the lexicon knows"
        )
    positions = np.linspace(0, 100, _POINTS)
    if date_column is not None:
        positions = np.linspace(at.min(), at.max(), _POINTS).round().astype(np.int64).astype("datetime64[s]")
        at = (at - at.min()) / np.ptp(at)
    window = window or float(np.clip(max(30 / len(at), 1.5 / len(np.unique(at))), 0.04, 0.5))
    names = [scorer.lexicon.emotions[i] for i in columns]
    return Arc(
        name if title is None else title,
        names,
        positions,
        *smooth(at, scores[:, columns], window),
        marks,
        window,
    )
