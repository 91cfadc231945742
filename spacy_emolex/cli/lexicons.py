"""``emolex show`` and ``emolex export``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from . import options as o
from .edits import Edits, edits_lexicon

if TYPE_CHECKING:
    from ..tables.reading import TableOptions

Name = Annotated[
    str, Argument(metavar="LEXICON", help="A bundled name (en, en_fine, en_news) or a lexicon's path.")
]


@o.reads_tables
def show(
    name: Name = "en",
    words: Annotated[list[str] | None, Argument(metavar="WORD", help="Words whose rows to show.")] = None,
    emotion: Annotated[str | None, Option(help="Show this emotion's top words.")] = None,
    top: Annotated[int, Option(help="How many top words.")] = 20,
    *,
    table_options: "TableOptions",
) -> None:
    """Show a lexicon's card, a word's row, or an emotion's top words."""
    from ..reports.show import describe_card, describe_emotion, describe_term

    lexicon = Edits().load(name, "en", **table_options)
    parts = [describe_term(lexicon, word) for word in words or ()]
    parts += [describe_emotion(lexicon, emotion, top)] if emotion else []
    print("\n\n".join(parts) if parts else describe_card(lexicon))


@o.reads_tables
@edits_lexicon
def export(
    name: Name,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A .tsv or .csv to edit, or a .emolex, which loads fastest."),
    ] = None,
    terms: Annotated[str | None, Option(help="Declare the terms to be token, lemma or lemmapos.")] = None,
    lang: Annotated[str | None, Option(help="Declare the lexicon's language.")] = None,
    *,
    edits: Edits,
    table_options: "TableOptions",
) -> None:
    """Write a lexicon as a table that you can edit and load again."""
    lexicon = edits.load(name, lang or "en", output, **table_options)
    lexicon = lexicon.with_card(terms=terms or lexicon.card.terms, lang=lang or lexicon.card.lang)
    if output is not None and output.suffix == ".emolex":
        lexicon.save(output)
    else:
        lexicon.export(output)
