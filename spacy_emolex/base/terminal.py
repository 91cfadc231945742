"""Plain text for the terminal."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def escaped(message: str) -> str:
    """A message with its control characters spelled out, so that a terminal shows and does not obey them."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", message)


def printable(text: str) -> str:
    """Users' text on one line, with no control characters for the terminal to obey."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in " ".join(text.split()))


def display_width(text: str) -> int:
    """In a terminal's columns: two for a wide character, and none for an accent."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text)


def _cell(value: Any, digits: int) -> str:
    if isinstance(value, float):
        return "-" if value != value else f"{value:.{digits}f}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return "" if value is None else printable(str(value))


def format_table(rows: Iterable[Mapping[str, Any]], digits: int = 3) -> str:
    """Aligned columns under the rows' keys, with numbers to the right."""
    import wasabi

    rows = list(rows)
    names = list(dict.fromkeys(name for row in rows for name in row))
    aligns = ["r" if any(isinstance(row.get(name), int | float) for row in rows) else "l" for name in names]
    lines = [list(map(printable, names)), *([_cell(row.get(name), digits) for name in names] for row in rows)]
    widths = [max(map(display_width, column)) for column in zip(*lines, strict=True)]

    def aligned(cells: list[str]) -> str:
        # wasabi pads by counting characters, so each cell's width allows for its wide ones.
        own = [width + len(cell) - display_width(cell) for width, cell in zip(widths, cells, strict=True)]
        return wasabi.row(cells, widths=own, spacing=2, aligns=aligns).rstrip()  # type: ignore[arg-type]

    return "\n".join(map(aligned, lines))
