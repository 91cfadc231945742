"""``emolex score``, ``explain``, ``arc`` and ``compare``."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..base.files import check_output
from . import options as o

_EDITS = ("lexicon", "exclude", "add")

Outputs = Annotated[
    list[Path] | None,
    Option(
        "--output", "-o", help="A plot (.svg, .png, .pdf) or a table (.csv). May be given more than once."
    ),
]


def _prepare(arguments: dict[str, Any], inputs: list[Path], outputs: list[Path]) -> dict[str, Any]:
    """Fail on a bad output or a missing extra before the work, and apply the lexicon's edits."""
    from ..reports import plots
    from ..tables.reading import input_paths
    from ..tables.writing import format_of

    for output in outputs:
        check_output(output, input_paths(inputs))
        if plots.is_picture(output):
            plots.style()
        else:
            format_of(output)
    lexicon = o.load_lexicon(
        arguments["lexicon"], arguments["lang"], arguments["exclude"], arguments["add"], *outputs
    )
    return o.forwarded(arguments, "output", *_EDITS, lexicon=lexicon)


def score(
    inputs: Annotated[
        list[Path] | None,
        Argument(metavar="FILE...", help="Tables, text files, a folder, or - for standard input."),
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A .csv, .tsv, .jsonl or .parquet; CSV is printed if none."),
    ] = None,
    text_column: o.TextColumn = None,
    lexicon: o.LexiconName = None,
    sentences: Annotated[bool, Option("--sentences", help="Write one row a sentence.")] = False,
    prefix: Annotated[str, Option(help="Put this before the new columns' names.")] = "",
    method: o.Method = None,
    negation: o.Negation = True,
    exclude: o.Exclude = None,
    add: o.Add = None,
    lang: o.Lang = "en",
    model: o.Model = None,
    encoding: o.Encoding = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
) -> None:
    """Add each row's emotions, label and coverage to a table."""
    inputs = inputs or o.piped_input()
    settings = _prepare(
        o.forwarded(locals(), jobs=o.choose_jobs(jobs, inputs)), inputs, [output] if output else []
    )
    from ..reports.scored_file import score_file

    summary = score_file(**settings, output=output, progress=True)
    o.tell(summary)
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
    lang: o.Lang = "en",
    model: o.Model = None,
) -> None:
    """Show which words gave a text which emotion."""
    from ..reports.explain import explain
    from ..tables.streams import Source

    loaded = o.load_lexicon(lexicon, lang, exclude, add, output)
    text = Source(Path("-")).text() if text == "-" else text
    explanation = explain(text, loaded, method=method, negation=negation, lang=lang, model=model)
    print(explanation)
    if output is not None:
        explanation.save(output)


def arc(
    source: Annotated[
        list[Path],
        Argument(metavar="BOOK...", help="A text, several in order, a folder, or tables with dates."),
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
    lang: o.Lang = "en",
    model: o.Model = None,
    encoding: o.Encoding = None,
) -> None:
    """Plot emotions along a long text, or over a table's dates. With no output, print the numbers."""
    settings = _prepare(o.forwarded(locals()), source, output or [])
    from ..reports.arc import arc
    from ..tables.writing import write_table

    result = arc(**settings)
    if not output:
        write_table(None, result.columns())
    _save(result, output or [])


def compare(
    table: Annotated[list[Path], Argument(metavar="TABLE...", help="One or more tables.")],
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
    lang: o.Lang = "en",
    model: o.Model = None,
    encoding: o.Encoding = None,
) -> None:
    """Compare groups of texts: means, differences, effect sizes, and the words behind them."""
    settings = _prepare(o.forwarded(locals()), table, output or [])
    from ..reports.compare import compare

    result = compare(**settings)
    print(result)
    _save(result, output or [])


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
