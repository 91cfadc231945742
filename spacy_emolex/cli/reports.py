"""``emolex score``, ``explain``, ``arc`` and ``compare``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..base.files import check_output, input_paths
from . import options as o

if TYPE_CHECKING:
    from ..tables.reading import TableOptions

Outputs = Annotated[
    list[Path] | None,
    Option(
        "--output", "-o", help="A plot (.svg, .png, .pdf) or a table (.csv). May be given more than once."
    ),
]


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
def score(
    inputs: Annotated[
        list[Path] | None,
        Argument(metavar="FILE", help="Tables, text files, a folder, or - for standard input."),
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A .csv, .tsv, .jsonl or .parquet; CSV is printed if none."),
    ] = None,
    text_column: o.TextColumn = None,
    lexicon: o.LexiconName = None,
    sentences: Annotated[bool, Option("--sentences", help="Write one row a sentence.")] = False,
    chapters: Annotated[bool, Option("--chapters", help="Write one row a chapter of a book.")] = False,
    verbatim: Annotated[
        bool, Option("--verbatim", help="Put no apostrophe before cells that start with =, +, - or @.")
    ] = False,
    prefix: Annotated[str, Option(help="Put this before the new columns' names.")] = "",
    method: o.Method = None,
    negation: o.Negation = True,
    exclude: o.Exclude = None,
    add: o.Add = None,
    shifters: o.Shifters = None,
    lang: o.Lang = "en",
    model: o.Model = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    *,
    table_options: "TableOptions",
) -> None:
    """Add each row's emotions, label and coverage to a table."""
    from ..reports.scored_file import score_file

    inputs = inputs or o.piped_input()
    summary = score_file(
        inputs,
        output,
        lexicon=o.load_lexicon(lexicon, lang, exclude, add, output, shifters=shifters),
        text_column=text_column,
        sentences=sentences,
        chapters=chapters,
        prefix=prefix,
        verbatim=verbatim,
        method=method,
        negation=negation,
        lang=lang,
        model=model,
        jobs=o.choose_jobs(jobs, inputs),
        scheduler=scheduler,
        progress=True,
        **table_options,
    )
    o.tell(summary.outcome)
    if summary.warning:
        o.tell(f"warning: {summary.warning}")


def explain(
    text: Annotated[str, Argument(help="The text, or - for standard input.")],
    output: Annotated[
        Path | None, Option("--output", "-o", "--html", help="Also write an HTML page.")
    ] = None,
    lexicon: o.LexiconName = None,
    method: o.Method = None,
    negation: o.Negation = True,
    exclude: o.Exclude = None,
    add: o.Add = None,
    shifters: o.Shifters = None,
    lang: o.Lang = "en",
    model: o.Model = None,
) -> None:
    """Show which words gave a text which emotion."""
    from ..reports.explain import explain
    from ..tables.streams import Source

    loaded = o.load_lexicon(lexicon, lang, exclude, add, output, shifters=shifters)
    text = Source(Path("-")).text() if text == "-" else text
    explanation = explain(text, loaded, method=method, negation=negation, lang=lang, model=model)
    print(explanation)
    if output is not None:
        explanation.save(output)


@o.reads_tables
def arc(
    source: Annotated[
        list[Path],
        Argument(metavar="BOOK", help="A text, several in order, a folder, or tables with dates."),
    ],
    output: Outputs = None,
    date_column: Annotated[str | None, Option(help="Follow this column's dates through a table.")] = None,
    date_format: Annotated[str | None, Option(help="The dates' format, such as %d/%m/%Y.")] = None,
    text_column: o.TextColumn = None,
    emotions: o.Emotions = None,
    window: Annotated[
        float | None, Option(help="The smoothing's width, as a share of the whole (0.04).")
    ] = None,
    title: Annotated[str | None, Option(help="The plot's title.")] = None,
    lexicon: o.LexiconName = None,
    negation: o.Negation = True,
    exclude: o.Exclude = None,
    add: o.Add = None,
    shifters: o.Shifters = None,
    lang: o.Lang = "en",
    model: o.Model = None,
    *,
    table_options: "TableOptions",
) -> None:
    """Plot emotions along a long text, or over a table's dates. With no output, print the numbers."""
    from ..reports.arc import arc

    outputs = output or []
    _check_outputs(outputs, source)
    result = arc(
        source,
        o.load_lexicon(lexicon, lang, exclude, add, *outputs, shifters=shifters),
        date_column=date_column,
        date_format=date_format,
        text_column=text_column,
        emotions=emotions,
        window=window,
        title=title,
        negation=negation,
        lang=lang,
        model=model,
        **table_options,
    )
    if not outputs:
        result.save(None)
    _save(result, outputs)


@o.reads_tables
def compare(
    table: Annotated[list[Path], Argument(metavar="TABLE", help="One or more tables.")],
    by: Annotated[str, Option(help="The column that names the groups, or `file` for one group a file.")],
    output: Outputs = None,
    text_column: o.TextColumn = None,
    groups: Annotated[str | None, Option(help="Only these groups, joined by commas.")] = None,
    emotions: o.Emotions = None,
    level: Annotated[float, Option(help="The intervals' confidence level.")] = 0.95,
    top: Annotated[int, Option(help="How many words for each difference.")] = 10,
    lexicon: o.LexiconName = None,
    negation: o.Negation = True,
    exclude: o.Exclude = None,
    add: o.Add = None,
    shifters: o.Shifters = None,
    lang: o.Lang = "en",
    model: o.Model = None,
    *,
    table_options: "TableOptions",
) -> None:
    """Compare groups of texts: means, differences, effect sizes, and the words behind them."""
    from ..reports.compare import compare

    outputs = output or []
    _check_outputs(outputs, table)
    result = compare(
        table,
        by,
        o.load_lexicon(lexicon, lang, exclude, add, *outputs, shifters=shifters),
        text_column=text_column,
        groups=groups,
        emotions=emotions,
        level=level,
        top=top,
        negation=negation,
        lang=lang,
        model=model,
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
