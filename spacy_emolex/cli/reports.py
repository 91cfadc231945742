"""``emolex score`` and ``explain``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from . import options as o
from .edits import Edits, edits_lexicon

if TYPE_CHECKING:
    from ..tables.reading import TableOptions


@o.reads_tables
@edits_lexicon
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
    lang: o.AnyLang = None,
    model: o.Model = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    *,
    edits: Edits,
    table_options: "TableOptions",
) -> None:
    """Add each row's emotions, label and coverage to a table."""
    from ..reports.scored_file import score_file

    inputs = inputs or o.piped_input()
    summary = score_file(
        inputs,
        output,
        lexicon=edits.load_unless_auto(lexicon, lang, output),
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


@edits_lexicon
def explain(
    text: Annotated[str, Argument(help="The text, or - for standard input.")],
    output: Annotated[
        Path | None, Option("--output", "-o", "--html", help="Also write an HTML page.")
    ] = None,
    lexicon: o.LexiconName = None,
    method: o.Method = None,
    negation: o.Negation = True,
    lang: o.AnyLang = None,
    model: o.Model = None,
    *,
    edits: Edits,
) -> None:
    """Show which words gave a text which emotion."""
    from ..reports.explain import explain
    from ..tables.streams import Source

    loaded = edits.load_unless_auto(lexicon, lang, output)
    text = Source(Path("-")).text() if text == "-" else text
    explanation = explain(text, loaded, method=method, negation=negation, lang=lang, model=model)
    print(explanation)
    if output is not None:
        explanation.save(output)
