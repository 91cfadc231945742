"""Recompute every accuracy table in the README and the docs."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument

from spacy_emolex import EmolexError
from spacy_emolex.base.files import write_text

from .. import ROOT, run
from . import adapting, english, languages, mixed, papers, reports
from .tables import Rows, markdown, publish

STEPS: list[Callable[[Path], dict[str, Rows]]] = [
    english.six_emotions,
    english.dialogue,
    english.axes,
    english.neutrality,
    english.behaviour,
    english.fine_emotions,
    languages.languages,
    mixed.identifying,
    reports.accuracy,
    reports.examples,
    adapting.adapting,
    papers.depechemood,
    papers.votes,
    papers.yang,
    papers.emoji_tasks,
]


def main(root: Path, parts: Annotated[list[str] | None, Argument()] = None) -> None:
    """PARTS names some of the steps, to run only those."""
    steps = {step.__name__: step for step in STEPS}
    if unknown := set(parts or ()) - set(steps):
        raise EmolexError(f"no step is called {min(unknown)}; there are {', '.join(steps)}")
    report = []
    for name in parts or steps:
        tables = steps[name](root)
        publish(tables)
        own = "\n".join(f"## {title}\n\n{markdown(rows)}" for title, rows in tables.items())
        print(own, flush=True)
        report.append(own)
    write_text(ROOT / "metrics/figures.md", "\n".join(report))


if __name__ == "__main__":
    run(main)
