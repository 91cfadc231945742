"""``emolex score`` and ``explain``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from . import options as o

if TYPE_CHECKING:
    from ..tables.reading import TableOptions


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
    lang: o.AnyLang = None,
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
        lexicon=o.load_unless_auto(lexicon, lang, exclude, add, output, shifters),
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
    lang: o.AnyLang = None,
    model: o.Model = None,
) -> None:
    """Show which words gave a text which emotion."""
    from ..reports.explain import explain
    from ..tables.streams import Source

    loaded = o.load_unless_auto(lexicon, lang, exclude, add, output, shifters)
    text = Source(Path("-")).text() if text == "-" else text
    explanation = explain(text, loaded, method=method, negation=negation, lang=lang, model=model)
    print(explanation)
    if output is not None:
        explanation.save(output)
