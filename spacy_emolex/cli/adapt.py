"""``emolex adapt``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..base.files import check_output
from . import options as o
from .build import Licence, Output

if TYPE_CHECKING:
    from ..tables.reading import TableOptions


@o.reads_tables
def adapt(
    table: Annotated[Path, Argument(help="A table of texts with your labels or scores.")],
    output: Output,
    base: Annotated[
        str | None, Option(help="The lexicon to start from: a bundled name or a path. By default, --lang's.")
    ] = None,
    text_column: o.TextColumn = None,
    label_column: o.LabelColumn = None,
    emotions: Annotated[str | None, Option(help="The columns of gold scores, joined by commas.")] = None,
    mapping: Annotated[
        str | None, Option(help="GOLD=BASE pairs joined by commas: the emotion that a label starts from.")
    ] = None,
    targets: o.Targets = "auto",
    lang: o.Lang = "en",
    seed: Annotated[int, Option(help="Deals the folds.")] = 0,
    licence: Licence = None,
    *,
    table_options: "TableOptions",
) -> None:
    """Move a lexicon towards your labelled texts, as far as cross-validation supports."""
    from ..builders.adapted import build, report

    check_output(output, [table, base])
    lexicon = build.adapt(
        table,
        base,
        text_column=text_column,
        emotions=emotions,
        label_column=label_column,
        mapping=mapping,
        targets=targets,
        lang=lang,
        seed=seed,
        licence=licence,
        progress=True,
        **table_options,
    )
    lexicon.save(output)
    print(report.describe(lexicon))
    new = lexicon.card.report["new_terms"]
    o.tell(f"Wrote {output}: {len(lexicon):,} terms, {new:,} of them new; {len(lexicon.emotions)} emotions.")
