"""The steps of project.yml. Run each as `python -m scripts.NAME`."""

import sys
from collections.abc import Callable
from pathlib import Path

import typer

from spacy_emolex import EmolexError

ROOT = Path(__file__).parent.parent
CACHE = ROOT / "cache"  # of embeddings


def _unquoted(argument: str) -> str:
    """On Windows, `spacy project run` leaves the quotes round an argument."""
    return argument[1:-1] if len(argument) > 1 and argument[0] == argument[-1] == '"' else argument


def run(main: Callable[..., None] | typer.Typer) -> None:
    sys.argv[1:] = map(_unquoted, sys.argv[1:])
    try:
        main() if isinstance(main, typer.Typer) else typer.run(main)
    except EmolexError as error:
        sys.exit(f"error: {error}")
