"""Measured tables, written between their markers in the README and the docs."""

import re
from typing import Any

from spacy_emolex.base.files import write_text

from .. import ROOT

Rows = list[dict[str, Any]]


def markdown(rows: Rows) -> str:
    def cell(value: object) -> str:
        return (
            f"{value:.3f}"
            if isinstance(value, float)
            else f"{value:,}"
            if isinstance(value, int)
            else str(value)
        )

    lines = [
        list(rows[0]),
        ["---"] * len(rows[0]),
        *([cell(value) for value in row.values()] for row in rows),
    ]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def publish(tables: dict[str, Rows]) -> None:
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = before = page.read_text("utf-8")
        for name, rows in tables.items():
            marked = re.compile(rf"(<!-- table: {name} -->\n).*?(<!-- /table -->)", re.DOTALL)
            text = marked.sub(rf"\1\n{markdown(rows)}\n\2", text)
        if text != before:
            write_text(page, text)
