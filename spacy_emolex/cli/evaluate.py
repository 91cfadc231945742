"""``emolex evaluate``."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option

from ..base.files import check_output, write_text
from ..base.terminal import format_table, printable
from . import options as o
from .edits import Edits, edits_lexicon

if TYPE_CHECKING:
    from ..tables.reading import TableOptions

Output = Annotated[Path | None, Option("--output", "-o", help="Also write the figures here, as JSON.")]
Mapping = Annotated[str | None, Option(help="GOLD=LEXICON pairs joined by commas, where the names differ.")]


def _write(result: dict[str, Any], output: Path | None) -> None:
    if output is not None:
        write_text(output, json.dumps(result, indent=2, ensure_ascii=False) + "\n")


def _print_scores(result: dict[str, Any], metrics: list[str], overall: list[str]) -> None:
    rows = [
        {"gold": gold, "lexicon": own} | {metric: result[metric][gold] for metric in metrics}
        for gold, own in result["mapping"].items()
    ]
    print(format_table([*rows, {"gold": "mean"} | {metric: result[f"mean_{metric}"] for metric in metrics}]))
    print("\n" + format_table([{name: result[name] for name in ("texts", *overall)}]))
    if result["left_out"]:
        print(f"\nNot compared: {printable(', '.join(result['left_out']))}")


def _numbers(text: str) -> list[int]:
    try:
        return [int(part) for part in text.split(",") if part.strip()]
    except ValueError as error:
        raise BadParameter(f"expected whole numbers joined by commas; found {text!r}") from error


def semeval(
    folder: Annotated[Path, Argument(help="The folder of SemEval-2007's Affective Text.")],
    lexicon: o.LexiconName = None,
    split: Annotated[str, Option(help="test or trial.")] = "test",
    mapping: Mapping = None,
    negation: o.Negation = True,
    model: o.Model = None,
    output: Output = None,
) -> None:
    """On the SemEval-2007 headlines, by the DepecheMood paper's protocol."""
    from ..evaluation.semeval import evaluate_semeval

    check_output(output, [lexicon])
    result = evaluate_semeval(folder, lexicon, split=split, mapping=mapping, negation=negation, model=model)
    _print_scores(result, ["r", "f1_min_max"], ["coverage", "word_coverage"])
    _write(result, output)


@o.reads_tables
@edits_lexicon
def table(
    table: Annotated[Path, Argument(help="A table of texts with gold labels or scores.")],
    lexicon: o.LexiconName = None,
    text_column: o.TextColumn = None,
    emotions: Annotated[
        str | None,
        Option(help="The columns of gold scores; by default the lexicon's. valence=COLUMN names ratings."),
    ] = None,
    label_column: o.LabelColumn = None,
    mapping: Mapping = None,
    targets: o.Targets = "auto",
    method: o.Method = None,
    negation: o.Negation = True,
    lang: o.CheckedLang = None,
    model: o.Model = None,
    output: Annotated[
        list[Path] | None,
        Option("--output", "-o", help="Also write a report (.md) or the figures as JSON. May be repeated."),
    ] = None,
    errors: Annotated[Path | None, Option(help="Write a table of the rows that it got wrong.")] = None,
    *,
    edits: Edits,
    table_options: "TableOptions",
) -> None:
    """On your own labelled table, with intervals, a baseline and a confusion matrix."""
    from ..evaluation.labelled import evaluate_table
    from ..evaluation.written import as_text

    result = evaluate_table(
        table,
        lexicon,
        text_column=text_column,
        emotions=emotions,
        label_column=label_column,
        mapping=mapping,
        targets=targets,
        exclude=edits.exclude or (),
        add=edits.add,
        shifters=edits.likenesses(),
        output=output or (),
        errors=errors,
        progress=True,
        method=method,
        negation=negation,
        lang=lang,
        model=model,
        **table_options,
    )
    print(as_text(result))


@o.reads_tables
def emoticons(
    train: Annotated[Path, Argument(help="Posts to build the lexicons from.")],
    test: Annotated[Path, Argument(help="Posts to label.")],
    text_column: o.TextColumn = None,
    label_column: o.LabelColumn = None,
    top: Annotated[str, Option(help="The lexicons' sizes, in pairs.")] = "25000,50000",
    svm: Annotated[str, Option(help="The SVMs' sizes, in words; '' for none.")] = "25,50,75,100",
    min_count: o.MinCount = 1,
    max_labels: o.MaxLabels = 40,
    sets: o.Sets = "yahoo,emoji,weibo",
    emoticons: o.OwnEmoticons = None,
    placement: o.OwnPlacement = None,
    lang: o.Lang = "en",
    segmenter: o.Segmenter = None,
    output: Output = None,
    *,
    table_options: "TableOptions",
) -> None:
    """On posts with emoticons: Tables 2, 3 and 4 of Yang et al. 2007."""
    from ..evaluation.yang import evaluate_emoticons

    check_output(output, [train, test, emoticons, placement])
    result = evaluate_emoticons(
        train,
        test,
        text_column=text_column,
        label_column=label_column,
        tops=_numbers(top),
        svm=_numbers(svm),
        min_count=min_count,
        max_labels=max_labels,
        sets=sets,
        emoticons=emoticons,
        placement=placement,
        lang=lang,
        segmenter=segmenter,
        progress=True,
        **table_options,
    )
    titles = ["Table 2: the corpus", "Table 3: Methods 1 to 3", "Table 4: polarity by SVM"]
    tables = zip(titles, result.values(), (2, 4, 4), strict=True)
    print("\n\n".join(f"{title}\n{format_table(rows, digits)}" for title, rows, digits in tables if rows))
    _write(result, output)


app = o.new_app("Measure a lexicon against gold labels.", semeval, table, emoticons)
