"""The ``emolex`` command: argument handling only. Each command imports what it needs when it runs."""

import io
import logging
import os
import signal
import sys
import warnings
from typing import Annotated

import typer

from ..base.errors import EmolexError
from ..base.processes import tune_for_batches
from ..base.terminal import escaped
from ..version import __version__
from . import adapt, build, charts, evaluate, lexicons, reports
from .options import new_app

app = new_app(
    "Score texts for emotion, and build the lexicons that do it.",
    *(
        reports.score,
        reports.explain,
        charts.arc,
        charts.compare,
        charts.about,
        lexicons.show,
        lexicons.export,
    ),
    adapt.adapt,
)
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


class _Messages(io.TextIOWrapper):
    """Standard error, on which no message can pass users' escape codes to the terminal."""

    def write(self, text: str) -> int:
        # The progress bar starts its lines with a carriage return.
        return super().write("\r" + escaped(text[1:]) if text.startswith("\r") else escaped(text))


def _stop(number: int, _: object) -> None:
    """Unwind on Ctrl-C or `kill`, so that partial files are removed. A second one must not cut that short."""
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    sys.exit(128 + number)


def main() -> None:
    tune_for_batches()
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    sys.stderr = _Messages(sys.stderr.buffer, sys.stderr.encoding, "backslashreplace", line_buffering=True)
    logger = logging.getLogger("spacy_emolex")
    logger.setLevel(logging.INFO)
    logger.addHandler(logging.StreamHandler())
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is in a shell's background job
            signal.signal(number, _stop)
    try:
        app(prog_name="emolex")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (EmolexError, OSError) as error:
        sys.exit(f"error: {error}")
    except MemoryError:
        sys.exit("error: there is not enough memory for this input")
