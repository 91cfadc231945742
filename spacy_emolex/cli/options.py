"""The options that several commands share."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from ..base.files import check_output

if TYPE_CHECKING:
    from ..lexicon.table import Lexicon

TextColumn = Annotated[
    str | None, Option(help="The column of texts, or several joined by commas. An obvious one is found.")
]
LabelColumn = Annotated[str | None, Option(help="The column of labels.")]
Encoding = Annotated[str | None, Option(help="The files' encoding, if it is not recognised.")]
LexiconName = Annotated[
    str | None, Option("--lexicon", "-l", help="A bundled name (en, en_fine, en_news) or a lexicon's path.")
]
Method = Annotated[str | None, Option(help="How to label: mean, vote, strongest, top_vote or svm.")]
Negation = Annotated[bool, Option(help="Read negation. The papers do not.")]
Lang = Annotated[str, Option(help="The texts' language code.")]
Model = Annotated[str | None, Option(help="The spaCy pipeline for lemma terms; en_core_web_sm for English.")]
Segmenter = Annotated[str | None, Option(help="What cuts Chinese: jieba (the default), char or a pipeline.")]
Exclude = Annotated[str | None, Option(help="Terms to leave out, joined by commas.")]
Add = Annotated[Path | None, Option(help="A table of your own terms: `term`, and a column an emotion.")]
Emotions = Annotated[str | None, Option(help="Only these emotions, joined by commas.")]
Targets = Annotated[
    str, Option(help="What gold numbers are: intensities, votes, or auto (votes if any is above 10).")
]
Jobs = Annotated[int | None, Option("--jobs", "-j", help="Processes. By default, up to 4 for a large input.")]
Scheduler = Annotated[str | None, Option(help="The address of a Dask scheduler to run on.")]
MinCount = Annotated[int, Option(help="Leave out terms seen fewer times than this.")]
MaxLabels = Annotated[int, Option(help="Keep this many of the commonest labels.")]
Sets = Annotated[str, Option(help="Which known emoticons tag sentences: yahoo, emoji, weibo.")]
OwnEmoticons = Annotated[
    Path | None, Option(help="A table of your own, with the columns emoticon and label.")
]
OwnPlacement = Annotated[Path | None, Option(help="A table with the columns label, emoticon and quadrant.")]

_LARGE_INPUT = 8 * 2**20


def new_app(summary: str) -> typer.Typer:
    return typer.Typer(
        help=summary,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def forwarded(arguments: dict[str, Any], *kept: str, **changed: Any) -> dict[str, Any]:
    """A command's ``locals()`` as keywords for its Python twin, less those that it handles itself."""
    return {name: value for name, value in arguments.items() if name not in kept} | changed


def tell(message: object) -> None:
    print(message, file=sys.stderr)


def piped_input() -> list[Path]:
    if sys.stdin.isatty():
        raise typer.BadParameter("name a file, or pipe text in")
    return [Path("-")]


def choose_jobs(jobs: int | None, paths: list[Path]) -> int:
    """Workers repay their start-up only on a large input."""
    if jobs is not None:
        return jobs
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 4) if sum(path.stat().st_size for path in paths if path.is_file()) > _LARGE_INPUT else 1


def load_lexicon(
    name: str | None, lang: str, exclude: str | None = None, add: Path | None = None, *outputs: Path | None
) -> "Lexicon":
    """The lexicon that the options describe. ``outputs`` are checked not to be its files."""
    from ..lexicon.loading import default_name
    from ..lexicon.table import Lexicon

    for output in outputs:
        check_output(output, [name, add])
    lexicon = Lexicon.load(default_name(lang) if name is None else name)
    return lexicon.edit(
        exclude=filter(str.strip, (exclude or "").split(",")), add=Lexicon.load(add) if add else None
    )
