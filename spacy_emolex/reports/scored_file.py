"""Score files row by row, keeping every column."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from ..base.files import PathLike, check_output, distinct_names, input_paths
from ..base.processes import map_batches
from ..base.progress import progress_bar
from ..lexicon.loading import bundled_names
from ..lexicon.table import Lexicon
from ..scoring.mixed import LANGUAGE, any_scorer
from ..scoring.scorer import Scorer
from ..scoring.wrong_language import check_tables
from ..tables.reading import open_tables, take_options
from ..tables.table import ABSENT, Table, plain_name
from ..tables.writing import Encoded, arrow_types, encode, format_of, open_output, unique_names
from . import books

_REPEATED_CHARS = 2_000  # a longer cell goes on its first sentence's row only, or a book would be squared
_SENTENCE_COLUMNS = {
    "sentence_number": "int64",
    "sentence_text": "string",
    "start_char": "int64",
    "end_char": "int64",
}

logger = logging.getLogger(__name__)


@dataclass
class Summary:
    """rows: those read. coverage: the mean over the scored texts that are not blank.

    text_columns: the names of those scored. guarded: the cells that were written after an apostrophe.
    notes: what was decided in reading, such as an encoding. These are also logged as they are decided.
    languages: with ``lang="auto"``, the rows written in each. unscored: those of them with no lexicon.
    """

    rows: int
    coverage: float
    labels: dict[str | None, int]
    warning: str | None
    text_columns: list[str] = field(default_factory=list)
    guarded: int = 0
    notes: list[str] = field(default_factory=list)
    languages: dict[str, int] = field(default_factory=dict)
    unscored: int = 0

    @property
    def outcome(self) -> str:
        labels = ", ".join(f"{label or 'no evidence'} {count:,}" for label, count in self.labels.items())
        columns = ", ".join(repr(name[:40]) for name in self.text_columns)
        text = f"Scored {self.rows:,} row{'s' * (self.rows != 1)} of {columns}; coverage {self.coverage:.0%}."
        text += f" Labels: {labels or 'none'}."
        if self.languages:
            languages = ", ".join(f"{lang} {count:,}" for lang, count in self.languages.items())
            text += f"\nLanguages: {languages}."
        if self.unscored:
            text += f" Rows left without scores, as their language has no lexicon: {self.unscored:,}."
        if self.guarded:
            text += (
                f"\nCells given an apostrophe, so that a spreadsheet does not run them: {self.guarded:,}. "
                "--verbatim writes them as they are."
            )
        return text

    def __str__(self) -> str:
        return "\n".join([*self.notes, self.outcome])


class _Rows(NamedTuple):
    """A batch: each row's text, and the cells to keep, by column."""

    texts: Sequence[str]
    columns: list[Sequence[Any]]


class _Done(NamedTuple):
    encoded: Encoded
    tallies: Counter
    labels: Counter
    languages: Counter


def _by_sentence(rows: _Rows, spans: list[tuple[int, int, int]]) -> _Rows:
    """spans: each sentence's row, start and end."""
    owners, starts, ends = zip(*spans, strict=True)
    numbers = [1]
    for before, owner in pairwise(owners):
        numbers.append(numbers[-1] + 1 if owner == before else 1)

    def repeated(cells: Sequence[Any]) -> list[Any]:
        later = ["" if isinstance(cell, str) and len(cell) > _REPEATED_CHARS else cell for cell in cells]
        return [cells[i] if number == 1 else later[i] for i, number in zip(owners, numbers, strict=True)]

    texts = [rows.texts[i][start:end] for i, start, end in spans]
    return _Rows(texts, [*map(repeated, rows.columns), numbers, texts, starts, ends])


@dataclass(frozen=True)
class _Job:
    """Scores a batch and encodes its rows, in whichever process. lexicon: ``None`` for each row's own."""

    lexicon: Lexicon | None
    settings: dict[str, Any]
    names: list[str]
    kind: str
    sentences: bool
    verbatim: bool

    def _score(self, rows: _Rows) -> tuple[_Rows, dict[str, Any]]:
        """The rows to write, and their new columns."""
        scorer = any_scorer(self.lexicon, **self.settings)
        if not self.sentences:
            return rows, scorer.table(rows.texts)
        spans, columns = scorer.sentence_table(rows.texts)
        return _by_sentence(rows, spans), columns

    def __call__(self, batch: _Rows) -> _Done:
        (texts, columns), found = self._score(batch)
        found["emotion"] = found["emotion"].tolist()
        languages = Counter[str]()
        if self.lexicon is None:
            found[LANGUAGE] = found[LANGUAGE].tolist()
            languages.update(filter(None, found[LANGUAGE]))
        blank = texts.count("") + sum(map(str.isspace, texts))
        coverage = float(found["coverage"].sum())
        tallies = Counter({"rows": len(batch.texts), "texts": len(texts) - blank, "coverage": coverage})
        encoded = encode(self.kind, self.names, [*columns, *found.values()], verbatim=self.verbatim)
        return _Done(encoded, tallies, Counter(found["emotion"]), languages)


def _all_columns(tables: list[Table]) -> list[str]:
    if all(table.columns == tables[0].columns for table in tables):
        return tables[0].columns
    return list(dict.fromkeys(name for table in tables for name in unique_names(table.columns)))


def _batches(tables: list[Table], text_columns: list[list[int]], kept: list[str]) -> Iterator[_Rows]:
    """With the cells under the ``kept`` names, and then their file's name if there are several files."""
    sources = distinct_names([table.name for table in tables])
    for table, texts, source in zip(tables, text_columns, sources, strict=True):
        own = unique_names(table.columns)
        for batch in table.batches():
            cells = dict(zip(own, zip(*batch.rows, strict=True), strict=True))
            absent: Sequence[Any] = [ABSENT] * len(batch.rows)
            columns = [cells.get(name, absent) for name in unique_names(kept)]
            if len(tables) > 1:
                columns.append([source] * len(batch.rows))
            yield _Rows(table.texts(batch, texts), columns)


def _free_prefix(prefix: str, added: Sequence[str], columns: list[str]) -> str:
    taken, asked = set(map(plain_name, columns)), prefix
    while any(plain_name(prefix + name) in taken for name in added):
        prefix = "emolex_" + prefix
    if prefix != asked:
        logger.info("The input already has a column of the same name, so the new ones start with %s", prefix)
    return prefix


def _coverage_warning(lexicon: Lexicon, coverage: float, texts: int) -> str | None:
    usual = lexicon.card.report.get("coverage")
    if texts and coverage < (0.75 * usual if usual else 0.03):
        return (
            f"coverage is low: the lexicon knows only {coverage:.0%} of the words. "
            "The texts are probably in another language (see --lang), or this is the wrong column."
        )
    return None


def score_file(
    inputs: Any,
    output: PathLike | None = None,
    *,
    lexicon: PathLike | Lexicon | None = None,
    text_column: str | None = None,
    sentences: bool = False,
    chapters: bool = False,
    prefix: str = "",
    verbatim: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
    **settings: Any,
) -> Summary:
    """Write each input row with its scores, as the output's extension says; ``None`` prints CSV.

    inputs: a path, several paths, a folder of text files, or "-" for standard input.
    chapters: the inputs are books, and a row is a chapter.
    prefix: put before the new columns' names. "emolex_" is added if one would repeat an input's name.
    verbatim: in CSV and TSV, put no apostrophe before a cell that a spreadsheet would run.
    settings: ``encoding``, ``sheet``, ``delimiter``, ``header``, and those of ``score``. With no
        ``lang``, a file that is mostly not English is refused by an English lexicon.
    """
    kind, options = format_of(output), take_options(settings)
    check_output(output, [*input_paths(inputs), None if isinstance(lexicon, Lexicon) else lexicon])
    scorer = any_scorer(lexicon, **settings)
    only = scorer.lexicon if isinstance(scorer, Scorer) else None
    if chapters:
        tables = [books.chapter_table(input_paths(inputs), options.get("encoding"))]
    else:
        tables = open_tables(inputs, wanted=[text_column], **options)
    tables = list(map(books.unwrapped, tables)) if sentences else tables
    text_columns = [table.text_columns(text_column) for table in tables]
    if isinstance(scorer, Scorer):
        check_tables(tables, text_column, scorer)
    kept = [name for name in _all_columns(tables) if not (chapters and name == "text")]

    added = ({"source_file": "string"} if len(tables) > 1 else {}) | (_SENTENCE_COLUMNS if sentences else {})
    labelling = ["emotion"] if only else ["emotion", LANGUAGE]
    added |= {name: "string" if name in labelling else "float64" for name in scorer.column_names}
    prefix = _free_prefix(prefix, list(added), kept)
    names = [*kept, *(prefix + name for name in added)]
    types = [*arrow_types(tables, kept, kind), *added.values()]

    job = _Job(only, settings, names, kind, sentences, verbatim)
    totals, labels, languages = Counter[str](), Counter[str | None](), Counter[str]()
    with (
        open_output(output, kind, names, types, verbatim) as write,
        progress_bar("Scoring", "rows", show=progress) as bar,
    ):
        for done in map_batches(job, _batches(tables, text_columns, kept), jobs=jobs, scheduler=scheduler):
            write(done.encoded)
            totals.update(done.tallies, guarded=done.encoded.guarded)
            labels.update(done.labels)
            languages.update(done.languages)
            bar.update(done.tallies["rows"])

    unscored = sum(languages[lang] for lang in languages.keys() - bundled_names())
    coverage = totals["coverage"] / max(totals["texts"] - unscored, 1)
    scored = [table.columns[i] for table, own in zip(tables, text_columns, strict=True) for i in own]
    return Summary(
        totals["rows"],
        coverage,
        dict(labels.most_common()),
        _coverage_warning(only, coverage, totals["texts"]) if only else None,
        text_columns=list(dict.fromkeys(scored)),
        guarded=totals["guarded"],
        notes=[note for table in tables for note in table.notes],
        languages=dict(languages.most_common()),
        unscored=unscored,
    )
