"""``emolex arc``, ``compare`` and ``about``: the reports that draw."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..base.files import check_output, input_paths
from . import options as o
from .edits import Edits, edits_lexicon

if TYPE_CHECKING:
    from ..tables.reading import TableOptions

Outputs = Annotated[
    list[Path] | None,
    Option(
        "--output", "-o", help="A plot (.svg, .png, .pdf) or a table (.csv). May be given more than once."
    ),
]
OnlyGroups = Annotated[str | None, Option(help="Only these groups, joined by commas.")]
MinSize = Annotated[int | None, Option(help="Leave out groups with fewer texts than this (5).")]
Measures = Annotated[
    str | None, Option(help="Only these emotions, or valence and arousal, joined by commas.")
]
Level = Annotated[float, Option(help="The intervals' confidence level.")]


def _check_outputs(outputs: list[Path], inputs: list[Path]) -> None:
    """Fail on a bad output or a missing extra before the work."""
    from ..reports import plots
    from ..tables.writing import format_of

    for output in outputs:
        check_output(output, input_paths(inputs))
        if plots.is_picture(output):
            plots.style()
        else:
            format_of(output)


@o.reads_tables
@edits_lexicon
def arc(
    source: Annotated[
        list[Path],
        Argument(metavar="BOOK", help="A text, several in order, a folder, or tables with dates."),
    ],
    output: Outputs = None,
    date_column: Annotated[str | None, Option(help="Follow this column's dates through a table.")] = None,
    date_format: Annotated[str | None, Option(help="The dates' format, such as %d/%m/%Y.")] = None,
    by: Annotated[
        str | None, Option(help="Draw a line for each group in this column, or for each `file`.")
    ] = None,
    groups: OnlyGroups = None,
    min_size: MinSize = None,
    text_column: o.TextColumn = None,
    emotions: Measures = None,
    window: Annotated[
        float | None, Option(help="The smoothing's width, as a share of the whole (0.04).")
    ] = None,
    title: Annotated[str | None, Option(help="The plot's title.")] = None,
    shared_scale: Annotated[bool, Option(help="Draw every emotion to one scale.")] = True,
    lexicon: o.LexiconName = None,
    negation: o.Negation = True,
    lang: o.CheckedLang = None,
    model: o.Model = None,
    *,
    edits: Edits,
    table_options: "TableOptions",
) -> None:
    """Plot emotions along a long text, or over a table's dates. With no output, print the numbers."""
    from ..reports.arc import arc

    outputs = output or []
    _check_outputs(outputs, source)
    result = arc(
        source,
        edits.load(lexicon, lang, *outputs),
        date_column=date_column,
        date_format=date_format,
        by=by,
        groups=groups,
        min_size=min_size,
        text_column=text_column,
        emotions=emotions,
        window=window,
        title=title,
        shared_scale=shared_scale,
        negation=negation,
        lang=lang,
        model=model,
        progress=True,
        **table_options,
    )
    if outputs:
        print(result)
    else:
        result.save(None)
        o.tell(result)
    _save(result, outputs)


@o.reads_tables
@edits_lexicon
def compare(
    table: Annotated[list[Path], Argument(metavar="TABLE", help="One or more tables.")],
    by: Annotated[str, Option(help="The column that names the groups, or `file` for one group a file.")],
    output: Outputs = None,
    text_column: o.TextColumn = None,
    groups: OnlyGroups = None,
    min_size: MinSize = None,
    emotions: Measures = None,
    level: Level = 0.95,
    top: Annotated[int, Option(help="How many words for each difference.")] = 10,
    lexicon: o.LexiconName = None,
    negation: o.Negation = True,
    lang: o.CheckedLang = None,
    model: o.Model = None,
    *,
    edits: Edits,
    table_options: "TableOptions",
) -> None:
    """Compare groups of texts: means, differences, effect sizes, and the words behind them."""
    from ..reports.compare import compare

    outputs = output or []
    _check_outputs(outputs, table)
    result = compare(
        table,
        by,
        edits.load(lexicon, lang, *outputs),
        text_column=text_column,
        groups=groups,
        min_size=min_size,
        emotions=emotions,
        level=level,
        top=top,
        negation=negation,
        lang=lang,
        model=model,
        progress=True,
        **table_options,
    )
    print(result)
    _save(result, outputs)


@o.reads_tables
@edits_lexicon
def about(
    source: Annotated[list[Path], Argument(metavar="FILE", help="Tables, a book, or a folder of texts.")],
    entities: Annotated[
        str | None, Option(help="Follow named entities with these labels: PERSON,ORG.")
    ] = None,
    nouns: Annotated[bool, Option("--nouns", help="Follow noun phrases.")] = False,
    names: Annotated[
        str | None,
        Option(help="Follow these, with no model: `Name=alias|alias,Name`, or a file with one on each line."),
    ] = None,
    match_case: Annotated[
        bool, Option("--match-case", help="A name with capitals never matches small letters.")
    ] = False,
    output: Outputs = None,
    text_column: o.TextColumn = None,
    by: Annotated[str | None, Option(help="Split by this column's groups, or by `file`.")] = None,
    groups: OnlyGroups = None,
    min_size: Annotated[int, Option(help="Leave out groups with fewer texts than this.")] = 1,
    emotions: Measures = None,
    level: Level = 0.95,
    top: Annotated[int, Option(help="How many of the most mentioned names to print and draw.")] = 20,
    lexicon: o.LexiconName = None,
    negation: o.Negation = True,
    lang: o.CheckedLang = None,
    model: Annotated[
        str | None, Option(help="The spaCy pipeline for entities and nouns; en_core_web_sm for English.")
    ] = None,
    *,
    edits: Edits,
    table_options: "TableOptions",
) -> None:
    """Show the emotion around each name: that of the words near it, and not who feels it."""
    from ..reports.about import about

    outputs = output or []
    _check_outputs(outputs, source)
    for each in outputs:
        check_output(each, [names])
    result = about(
        source,
        edits.load(lexicon, lang, *outputs),
        entities=entities,
        nouns=nouns,
        names=names,
        match_case=match_case,
        text_column=text_column,
        by=by,
        groups=groups,
        min_size=min_size,
        emotions=emotions,
        level=level,
        top=top,
        negation=negation,
        lang=lang,
        model=model,
        progress=True,
        **table_options,
    )
    print(result)
    _save(result, outputs)


def _save(result: Any, outputs: list[Path]) -> None:
    """A plot with no table named gets its numbers beside it, but never over a file that is there."""
    from ..reports.plots import is_picture

    if outputs and all(map(is_picture, outputs)):
        numbers = outputs[0].with_suffix(".csv")
        if numbers.exists():
            o.tell(f"{numbers} exists and is left as it was; add `-o {numbers}` to write the numbers there.")
        else:
            outputs = [*outputs, numbers]
    for output in outputs:
        result.save(output)
        o.tell(f"Wrote {output}.")
