"""Plain text for the terminal."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any


def printable(text: str) -> str:
    """Users' text on one line, with no control characters for the terminal to obey."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in " ".join(text.split()))


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text)


def _cell(value: Any, digits: int) -> str:
    if isinstance(value, float):
        return "-" if value != value else f"{value:.{digits}f}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return "" if value is None else printable(str(value))


def format_table(rows: Iterable[Mapping[str, Any]], digits: int = 3) -> str:
    """Aligned columns under the rows' keys, with numbers to the right."""
    rows = list(rows)
    names = list(dict.fromkeys(name for row in rows for name in row))
    columns = []
    for name in names:
        cells = [printable(name), *(_cell(row.get(name), digits) for row in rows)]
        width = max(map(_width, cells))
        numeric = any(isinstance(row.get(name), int | float) for row in rows)
        pads = [" " * (width - _width(cell)) for cell in cells]
        columns.append([pad + cell if numeric else cell + pad for cell, pad in zip(cells, pads, strict=True)])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))
