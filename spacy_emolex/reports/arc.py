"""Emotions along a long text, a sequence of files, or a table's dates."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..base.errors import EmolexError, check_positive
from ..base.files import PathLike, distinct_names, input_paths
from ..base.progress import progress_bar
from ..base.terminal import format_table
from ..lexicon.table import Lexicon
from ..scoring.scored import Scored
from ..scoring.scorer import BATCH_CHARS, Scorer, get_scorer
from ..scoring.wrong_language import check_tables, check_texts
from ..tables.dates import parse_dates
from ..tables.reading import open_tables, take_options
from ..tables.streams import Source
from ..tables.writing import write_table
from ..text.sentences import passages
from . import arc_plot, books, plots
from .arc_data import ArcData, Marks
from .curves import POINTS, Curve, peaks, smooth
from .documents import Document, Groups, in_batches, left_out_note
from .measures import Leaders, Measures

_PEAKS = 3  # for each measure of each line
_PRINTED_PEAKS = 50


class Arc(ArcData):
    """Print it for its peaks."""

    def columns(self) -> dict[str, list]:
        """The numbers, ready for ``pandas.DataFrame``. Groups come one after another."""
        columns = {"group": [name for name in self.groups for _ in range(POINTS)]} if self.groups else {}
        columns |= {
            name: cells * len(self.lines) for name, cells in _places(self.positions, self.marks).items()
        }
        stacked = [np.concatenate(parts) for parts in zip(*self.lines.values(), strict=True)]
        for i, emotion in enumerate(self.emotions):
            for suffix, values in zip(("", "_low", "_high"), stacked, strict=True):
                columns[emotion + suffix] = values[:, i].tolist()
        return columns

    def __repr__(self) -> str:
        rows = [peak | {"words": ", ".join(peak["words"])} for peak in self.peaks[:_PRINTED_PEAKS]]
        more = f"\n({len(self.peaks) - len(rows):,} more; choose some with --emotions)" * (
            len(self.peaks) > len(rows)
        )
        table = f"Peaks, and the words behind them\n{format_table(rows)}{more}" if rows else "No peaks."
        return "\n\n".join(filter(None, [table, left_out_note(self.left_out)]))

    def save(self, path: PathLike | None) -> None:
        """The plot for .svg, .png or .pdf; the numbers for a table's extension, or printed for None."""
        if path is not None and plots.is_picture(path):
            plots.save(self.plot(), path)
        else:
            columns = self.columns().items()
            write_table(path, {n: np.array(c) if isinstance(c[0], float) else c for n, c in columns})

    def plot(self) -> Any:
        """A matplotlib Figure."""
        return arc_plot.figure(self)


def _places(positions: np.ndarray, marks: Marks) -> dict[str, list]:
    """The columns that say where each point is."""
    if positions.dtype.kind == "M":
        return {"date": positions.astype(str).tolist()}
    names = ["", *(name for _, name in marks)]
    passed = np.searchsorted([at for at, _ in marks], positions, side="right")
    return {"position": positions.tolist()} | ({"chapter": [names[i] for i in passed]} if marks else {})


class _Units(NamedTuple):
    """The sentences or rows in which something matched. entries, parts: as in ``Leaders``."""

    at: np.ndarray
    groups: np.ndarray
    values: np.ndarray
    entries: np.ndarray
    parts: np.ndarray

    @classmethod
    def of(cls, scored: Scored, measures: Measures, at: np.ndarray, groups: np.ndarray) -> "_Units":
        assert scored.found is not None
        leaders = measures.leaders(scored, scored.found.entries)
        return cls(at, groups, measures.values(scored), *leaders).take(scored.has_evidence)

    @classmethod
    def joined(cls, parts: Iterable["_Units"]) -> "_Units":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, chosen: np.ndarray) -> "_Units":
        return _Units(*(field[chosen] for field in self))


def _along_text(
    scorer: Scorer, measures: Measures, paths: list[Path], encoding: str | None, progress: bool
) -> tuple[_Units, Marks]:
    parts, marks, length = [], [], 0
    with progress_bar("Scoring", "sentences", show=progress) as bar:
        for path, name in zip(paths, distinct_names(paths, suffix=False), strict=True):
            text = books.story(Source(path, encoding).text())
            check_texts(str(path), [text.splitlines()], scorer)
            marks += [(length, name)] if len(paths) > 1 else books.chapters(text)
            for passage in passages(text, BATCH_CHARS):
                spans, scored = scorer.score_texts([passage]).by_sentence([passage])
                middles = length + np.array(spans)[:, 1:].mean(axis=1)
                parts.append(_Units.of(scored, measures, middles, np.zeros(len(spans), dtype=np.int32)))
                length += len(passage)
                bar.update(len(spans))
    units, length = _Units.joined(parts), max(length, 1)
    return units._replace(at=units.at / length), [(100 * at / length, name) for at, name in marks]


def _over_dates(
    scorer: Scorer, measures: Measures, batches: Iterator[list[Document]], column: str, pattern: str | None
) -> _Units:
    """With ``at`` in seconds."""
    parts, numbers, places = [], dict[str, int](), dict[str, str]()
    for batch in batches:
        for document in batch:
            if document.date not in numbers:
                numbers[document.date], places[document.date] = (
                    len(numbers),
                    document.table.where(document.line),
                )
        dates, groups = np.array([(numbers[d.date], d.group) for d in batch], dtype=np.int32).T
        parts.append(_Units.of(scorer.score_texts([d.text for d in batch]), measures, dates, groups))
    if not parts:
        raise EmolexError(f"no row has a text, and a date in the column {column!r}")
    units, seconds = _Units.joined(parts), parse_dates(places, pattern)
    return units._replace(at=np.array([seconds[date] for date in numbers]).take(units.at))


def _by_group(units: _Units, groups: Groups, kept: list[int]) -> dict[str, _Units]:
    order = np.argsort(units.groups, kind="stable")
    rows = np.split(order, units.groups[order].searchsorted(np.arange(1, len(groups.names))))
    return {groups.names[i]: units.take(rows[i]) for i in kept if len(rows[i])}


def _within(curve: Curve, at: np.ndarray) -> Curve:
    """A group's line runs only from its first date to its last."""
    points = np.arange(POINTS)[:, None]
    inside = (points >= np.floor(at.min() * (POINTS - 1))) & (points <= np.ceil(at.max() * (POINTS - 1)))
    return Curve(*(np.where(inside, part, np.nan) for part in curve))


def arc(
    source: Any,
    lexicon: PathLike | Lexicon | None = None,
    *,
    date_column: str | None = None,
    text_column: str | None = None,
    date_format: str | None = None,
    by: str | None = None,
    groups: str | Sequence[str] | None = None,
    min_size: int | None = None,
    emotions: str | Sequence[str] | None = None,
    window: float | None = None,
    title: str | None = None,
    shared_scale: bool = True,
    progress: bool = False,
    **settings: Any,
) -> Arc:
    """Smooth the scores of a text's sentences along it, or of a table's rows over its dates.

    source: a text file, several, or a folder; with ``date_column``, tables or a DataFrame.
    by, groups, min_size: as for ``compare``, to get a line for each group over the dates.
    emotions: only these, which may include valence and arousal.
    window: the smoothing's width, as a share of the whole; by default 0.04, and more for little text.
    shared_scale: draw every emotion's panel to one scale.
    settings: ``encoding``, ``sheet``, ``delimiter``, ``header``, and those of ``score``.
    """
    if window is not None and not 0.002 <= window <= 1:
        raise EmolexError(f"window is a share of the whole, from 0.002 to 1; found {window}")
    check_positive(min_size=min_size)
    options = take_options(settings)
    scorer = get_scorer(lexicon, **settings)
    measures, found, paths = Measures(scorer, emotions), Groups(by, groups), input_paths(source)
    marks: Marks = []
    if date_column is not None:
        tables = open_tables(source, wanted=[date_column, text_column, by], **options)
        check_tables(tables, text_column, scorer)
        batches = in_batches(found.documents(tables, text_column, date_column), progress)
        units = _over_dates(scorer, measures, batches, date_column, date_format)
    elif by is not None or not paths or any(map(books.is_table, paths)):
        raise EmolexError(
            f"an arc {'by group' if by else 'over a table'} needs dates: name them with --date-column"
        )
    else:
        units, marks = _along_text(scorer, measures, paths, options.get("encoding"), progress)

    name = paths[0].name if len(paths) == 1 else ""
    kept, small = found.large_enough(min_size) if by else ([0], {})
    if not kept:
        raise EmolexError(
            f"{name or 'the input'}: no group in the column {by!r} has {min_size:,} texts or more"
        )
    units = units.take(np.isin(units.groups, kept))
    if not len(units.at) or not np.ptp(units.at):
        kind = "sentences" if date_column is None else "dates"
        raise EmolexError(
            f"{name or 'the input'}: an arc needs two or more {kind} with words that the lexicon knows"
        )
    positions = np.linspace(0, 100, POINTS)
    if date_column is not None:
        first, last = units.at.min(), units.at.max()
        positions = np.linspace(first, last, POINTS).round().astype(np.int64).astype("datetime64[s]")
        units = units._replace(at=(units.at - first) / (last - first))

    lines = _by_group(units, found, kept) if by else {"": units}
    needs = [max(30 / len(line.at), 1.5 / len(np.unique(line.at))) for line in lines.values()]
    window = window or float(np.clip(np.median(needs), 0.04, 0.5))
    whole, places = smooth(units.at, units.values, window), _places(positions, marks)
    curves = (
        {g: _within(smooth(u.at, u.values, window), u.at) for g, u in lines.items()} if by else {"": whole}
    )
    named = [
        ({"group": group} if by else {})
        | {"emotion": measures.names[peak.column]}
        | {column: cells[peak.point] for column, cells in places.items()}
        | {"score": float(curves[group].means[peak.point, peak.column]), "words": peak.words}
        for group, own in lines.items()
        for peak in peaks(curves[group], own.at, Leaders(own.entries, own.parts), measures, window, _PEAKS)
    ]
    return Arc(
        name if title is None else title,
        measures.names,
        positions,
        *whole,
        marks=marks,
        window=window,
        groups=curves if by else {},
        sizes={found.names[i]: found.sizes[i] for i in kept} if by else {},
        left_out=small,
        peaks=named,
        signed=measures.signed,
        shared_scale=shared_scale,
    )
