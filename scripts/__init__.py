"""The steps of project.yml that are not `emolex` commands. Run each as `python -m scripts.NAME`."""

import sys
from collections.abc import Callable
from pathlib import Path

import typer

from spacy_emolex import EmolexError

ROOT = Path(__file__).parent.parent


def run(main: Callable[..., None]) -> None:
    try:
        typer.run(main)
    except EmolexError as error:
        sys.exit(f"error: {error}")
