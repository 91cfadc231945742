"""Score files row by row, keeping every column."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..base.batches import batched_by_size
from ..base.files import PathLike, check_output
from ..base.processes import map_batches
from ..base.progress import progress_bar
from ..lexicon.table import Lexicon
from ..scoring.scorer import get_scorer
from ..tables.reading import input_paths, open_tables
from ..tables.table import ABSENT, Table, plain_name
from ..tables.writing import Scores, arrow_types, encode, format_of, open_output, unique_names

_BATCH_CHARS = 400_000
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
    """rows: those read. coverage: the mean over the scored texts that are not blank."""

    rows: int
    coverage: float
    labels: dict[str | None, int]
    warning: str | None

    def __str__(self) -> str:
        labels = ", ".join(f"{label or 'no evidence'} {count:,}" for label, count in self.labels.items())
        return f"Scored {self.rows:,} rows; coverage {self.coverage:.0%}. Labels: {labels or 'none'}."


def _score_batch(
    batch: list[tuple[str, list]],
    *,
    lexicon: Lexicon,
    settings: dict,
    names: list[str],
    kind: str,
    sentences: bool,
) -> tuple[Any, Counter, Counter]:
    scorer = get_scorer(lexicon, **settings)
    texts, rows = zip(*batch, strict=True)
    if sentences:
        spans, scored = scorer.score_sentences(texts)
        repeated, number = [], 0
        for n, (i, start, end) in enumerate(spans):
            number = number + 1 if n and spans[n - 1][0] == i else 1
            cells = [
                c if number == 1 or not isinstance(c, str) or len(c) <= _REPEATED_CHARS else ""
                for c in rows[i]
            ]
            repeated.append([*cells, number, texts[i][start:end], start, end])
        rows, texts, found = tuple(repeated), tuple(row[-3] for row in repeated), scorer.columns(scored)
    else:
        found = list(scorer.table(texts).values())
    *scores, labels, coverage = found
    blank = sum(not text or text.isspace() for text in texts)
    columns = [*zip(*rows, strict=True), *map(Scores, scores), labels, Scores(coverage)]
    tallies = Counter({"rows": len(batch), "texts": len(texts) - blank, "coverage": sum(coverage)})
    return encode(kind, names, columns), tallies, Counter(labels)


def _all_columns(tables: list[Table]) -> list[str]:
    if all(table.columns == tables[0].columns for table in tables):
        return tables[0].columns
    return list(dict.fromkeys(name for table in tables for name in unique_names(table.columns)))


def _records(
    tables: list[Table], text_columns: list[list[int]], columns: list[str]
) -> Iterator[tuple[str, list]]:
    """Each row's text, and its cells under ``columns``; then its file's name, if there are several."""
    for table, texts in zip(tables, text_columns, strict=True):
        own = unique_names(table.columns)
        order = None if table.columns == columns else [own.index(c) if c in own else None for c in columns]
        name = [Path(table.name).name] if len(tables) > 1 else []
        for line, row in table:
            cells = row if order is None else [ABSENT if i is None else row[i] for i in order]
            yield table.joined_text(line, row, texts), cells + name if name else cells


def _record_size(record: tuple[str, list]) -> int:
    # Other cells can outweigh the text by far, and a batch holds them too.
    size = 20
    for cell in record[1]:
        size += len(cell) if cell.__class__ is str else 20
    return size


def _coverage_warning(lexicon: Lexicon, coverage: float, texts: int) -> str | None:
    usual = lexicon.card.report.get("coverage")
    if texts and coverage < (0.75 * usual if usual else 0.03):
        return (
            f"coverage is low: the lexicon knows only {coverage:.0%} of the words. "
            "The texts are probably in another language, or this is the wrong column."
        )
    return None


def score_file(
    inputs: Any,
    output: PathLike | None = None,
    *,
    lexicon: PathLike | Lexicon | None = None,
    text_column: str | None = None,
    sentences: bool = False,
    prefix: str = "",
    encoding: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
    **settings: Any,
) -> Summary:
    """Write each input row with its scores, as the output's extension says; ``None`` prints CSV.

    inputs: a path, several paths, a folder of text files, or "-" for standard input.
    prefix: put before the new columns' names. "emolex_" is added if one would repeat an input's name.
    settings: as for ``score``.
    """
    kind = format_of(output)
    check_output(output, [*input_paths(inputs), None if isinstance(lexicon, Lexicon) else lexicon])
    scorer = get_scorer(lexicon, **settings)
    tables = open_tables(inputs, wanted=[text_column], encoding=encoding)
    text_columns = [table.text_columns(text_column) for table in tables]
    columns = _all_columns(tables)

    added = ({"source_file": "string"} if len(tables) > 1 else {}) | (_SENTENCE_COLUMNS if sentences else {})
    added |= {name: "string" if name == "emotion" else "float64" for name in scorer.column_names}
    taken, asked = set(map(plain_name, columns)), prefix
    while any(plain_name(prefix + name) in taken for name in added):
        prefix = "emolex_" + prefix
    if prefix != asked:
        logger.info("The input already has a column of the same name, so the new ones start with %s", prefix)
    names = [*columns, *(prefix + name for name in added)]

    job = partial(
        _score_batch, lexicon=scorer.lexicon, settings=settings, names=names, kind=kind, sentences=sentences
    )
    batches = batched_by_size(_records(tables, text_columns, columns), _BATCH_CHARS, _record_size)
    totals, labels = Counter[str](), Counter[str | None]()
    types = [*arrow_types(tables, columns, kind), *added.values()]
    with (
        open_output(output, kind, names, types) as write,
        progress_bar("Scoring", "rows", show=progress) as bar,
    ):
        for encoded, tallies, found in map_batches(job, batches, jobs=jobs, scheduler=scheduler):
            write(encoded)
            totals.update(tallies)
            labels.update(found)
            bar.update(tallies["rows"])
    coverage = totals["coverage"] / max(totals["texts"], 1)
    warning = _coverage_warning(scorer.lexicon, coverage, totals["texts"])
    return Summary(totals["rows"], coverage, dict(labels.most_common()), warning)
