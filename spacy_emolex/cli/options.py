"""The options that several commands share."""

import os
import sys
from collections.abc import Callable
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option
from typer.core import TyperCommand

from ..base.errors import EmolexError
from ..base.languages import AUTO, AUTO_REFUSED

if TYPE_CHECKING:
    from ..tables.reading import TableOptions


def _one_language(lang: str | None) -> str | None:
    if lang == AUTO:
        raise EmolexError(AUTO_REFUSED)
    return lang


TextColumn = Annotated[
    str | None, Option(help="The column of texts, or several joined by commas. An obvious one is found.")
]
LabelColumn = Annotated[str | None, Option(help="The column of labels.")]
LexiconName = Annotated[
    str | None, Option("--lexicon", "-l", help="A bundled name (en, en_fine, en_news) or a lexicon's path.")
]
Method = Annotated[str | None, Option(help="How to label: mean, vote, strongest, top_vote or svm.")]
Negation = Annotated[bool, Option(help="Read negation. The papers do not.")]
Lang = Annotated[str, Option(help="The texts' language code.", callback=_one_language)]
CheckedLang = Annotated[
    str | None,
    Option(help="The texts' language code. Without it, they must be English.", callback=_one_language),
]
AnyLang = Annotated[
    str | None, Option(help="The texts' language code (en), or auto to pick each text's bundled lexicon.")
]
Model = Annotated[str | None, Option(help="The spaCy pipeline for lemma terms; en_core_web_sm for English.")]
Segmenter = Annotated[str | None, Option(help="What cuts Chinese: jieba (the default), char or a pipeline.")]
Targets = Annotated[
    str, Option(help="What gold numbers are: intensities, votes, or auto, which asks if in doubt.")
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

Command = Callable[..., None]

_LARGE_INPUT = 8 * 2**20
_KINDS = {"path>": "PATH", "list[Path]>": "PATH", "int>": "N", "float>": "NUMBER"}


class _Command(TyperCommand):
    """Its help names what an option takes in plain words, where Typer gives Python's types."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        def plain(name: str) -> str:
            name, _, kind = name.partition(" <")
            return f"{name} {_KINDS.get(kind, 'TEXT')}" if kind and name.startswith("-") else name

        write = formatter.write_dl
        formatter.write_dl = lambda rows: write([(plain(name), text) for name, text in rows])
        super().format_options(ctx, formatter)


def new_app(summary: str, *commands: Command) -> typer.Typer:
    app = typer.Typer(
        help=summary,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for command in commands:
        app.command(cls=_Command)(command)
    return app


def _table_options(
    *,
    sheet: Annotated[str | None, Option(help="The workbook's sheet, if several have data.")] = None,
    delimiter: Annotated[str | None, Option(help="What separates the cells: a character, or tab.")] = None,
    no_header: Annotated[
        bool, Option("--no-header", help="The first row is data. The columns are called 1, 2, 3...")
    ] = False,
    encoding: Annotated[str | None, Option(help="The files' encoding, if it is not recognised.")] = None,
) -> "TableOptions":
    return {"sheet": sheet, "delimiter": delimiter, "header": not no_header, "encoding": encoding}


def with_options(argument: str, group: Callable[..., Any]) -> Callable[[Command], Command]:
    """A decorator that gives a command the parameters of ``group``, and their result as one argument."""
    added = signature(group).parameters

    def decorate(command: Command) -> Command:
        own = [parameter for name, parameter in signature(command).parameters.items() if name != argument]

        @wraps(command)
        def run(**arguments: Any) -> None:
            grouped = group(**{name: arguments.pop(name) for name in added})
            command(**arguments, **{argument: grouped})

        run.__signature__ = Signature([*own, *added.values()])  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *added.values())}
        return run

    return decorate


reads_tables = with_options("table_options", _table_options)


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
