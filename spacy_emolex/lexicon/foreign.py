"""Tell which layout a lexicon's file has, and refuse one that has none that is known."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from typing_extensions import Unpack

from ..base.errors import EmolexError
from ..tables.headers import width
from ..tables.reading import BINARY_SUFFIXES, TableOptions, open_table
from ..tables.streams import Source
from ..tables.table import Batch, Table
from . import layouts, liwc, plain
from .layouts import LAYOUTS, Sample
from .table import Lexicon

_TERM_HEADINGS = ("term", "word", "lemma#pos", "english_word")
_KNOWN = "; ".join(
    [
        "a plain table, or DepecheMood (a header, then a term and its numbers)",
        *(f"{each.name} ({', '.join(each.columns).replace('-', 'unused')})" for each in LAYOUTS),
        "NRC's translations (English word, numbers, translated word)",
        "LIWC's .dic",
    ]
)


def _open(source: Source, options: TableOptions) -> Table:
    """Published lexicons have tabs, often under a long preamble that has commas."""
    lines = [] if source.suffix in BINARY_SUFFIXES else [line for line in source.sample() if line.strip()]
    if lines and not options.get("delimiter") and all("\t" in line.strip() for line in lines[-3:]):
        options = options | {"delimiter": "\t"}
    try:
        return open_table(source, wanted=_TERM_HEADINGS, sure=True, **options)
    except EmolexError as error:
        if "--sheet" not in str(error):
            raise
        raise EmolexError(
            f"{error}. For a lexicon: emolex export FILE --sheet NAME -o mine.emolex"
        ) from error


def _with_first_row(table: Table) -> Table:
    def batches() -> Iterator[Batch]:
        yield Batch([table.header_line], [table.columns])
        yield from table.batches()

    return replace(table, columns=[str(n + 1) for n in range(len(table.columns))], batches=batches)


def _cut(table: Table, start: int, stop: int) -> Table:
    def batches() -> Iterator[Batch]:
        return (Batch(lines, [row[start:stop] for row in rows]) for lines, rows in table.batches())

    columns = table.columns[start:stop]
    return table if columns == table.columns else replace(table, columns=columns, batches=batches)


def _first_rows(table: Table) -> list[list[str]]:
    return [["" if cell is None else str(cell).strip() for cell in row] for _, row in islice(table, 300)]


def _prepared(table: Table, header: bool) -> tuple[Table, Sample]:
    """The table with all its rows, and without R's row numbers or empty last columns."""
    may_be_data = header and table.header_line and table.columns[0].lower() != "term"
    if may_be_data and layouts.is_data(table.columns, _first_rows(table)):
        table, header = _with_first_row(table), False
    names = [name.lower() for name in table.columns] if header else []
    numbered = int(names[:1] == [""] and names[1:2] in (["term"], ["word"]))
    table = _cut(table, numbered, max(map(width, [names, *_first_rows(table)])))
    return table, Sample(names[numbered:][: len(table.columns)], _first_rows(table))


def read(path: Path, **options: Unpack[TableOptions]) -> Lexicon:
    source = Source(path, options.get("encoding"))
    if source.suffix not in BINARY_SUFFIXES and liwc.recognises(source.sample()):
        return liwc.read(source)
    opened = _open(source, options)
    if plain.has_card(opened):
        return plain.read(opened, path.name)
    table, sample = _prepared(opened, options.get("header", True))
    if sample.rows and layouts.is_translation(sample):
        return layouts.read_translation(table, sample, path.name)
    if layout := next((each for each in LAYOUTS if sample.rows and each.fits(sample)), None):
        return layouts.read(table, layout, path.name)
    try:
        if not sample.header:
            raise EmolexError(f"{source.name}: not a lexicon: it has no header to name its columns")
        return plain.read(table, path.name)
    except EmolexError as error:
        raise EmolexError(f"{error}.\nThe known layouts are: {_KNOWN}.") from error
