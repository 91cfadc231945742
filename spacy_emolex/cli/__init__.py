"""The ``emolex`` command: argument handling only. Each command imports what it needs when it runs."""

import gc
import logging
import os
import signal
import sys
import warnings
from typing import Annotated

import typer

from ..about import __version__
from ..base.errors import EmolexError
from . import build, evaluate, lexicons, reports
from .options import new_app

app = new_app("Score texts for emotion, and build the lexicons that do it.")
for command in (reports.score, reports.explain, reports.arc, reports.compare, lexicons.show, lexicons.export):
    app.command()(command)
app.add_typer(build.app, name="build")
app.add_typer(evaluate.app, name="evaluate")


def _print_version(asked: bool) -> None:
    if asked:
        print(__version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Rows are many small lists with no cycles. By default they set off collection after collection,
    # each of which walks all of spaCy, and in a forked worker copies it too.
    gc.freeze()
    gc.set_threshold(100_000)
    logger = logging.getLogger("spacy_emolex")
    logger.setLevel(logging.INFO)
    logger.addHandler(logging.StreamHandler())
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Unwind on `kill` too, so that partial files are removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="emolex")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (EmolexError, OSError) as error:
        sys.exit(f"error: {error}")
    except MemoryError:
        sys.exit("error: there is not enough memory for this input")
