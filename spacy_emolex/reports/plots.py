"""What every figure shares: style, users' text, and saving. matplotlib is an extra."""

import logging
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..base.errors import require
from ..base.files import PathLike, atomic_write
from ..base.terminal import display_width, printable
from .fonts import Fonts, fonts_for
from .measures import only_words

MOST_PANELS = 8
_STYLE = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "text.parse_math": False,  # a "$" in a name is text
    "svg.fonttype": "none",
    "svg.hashsalt": "emolex",
}

logger = logging.getLogger(__name__)


def is_picture(path: PathLike) -> bool:
    return Path(path).suffix.lower() in (".svg", ".png", ".pdf")


def module(name: str = "matplotlib") -> Any:
    return require(name, "plot", "Plotting")


def style() -> Any:
    return module().rc_context(_STYLE)


@contextmanager
def new_figure(width: float, height: float) -> Iterator[Any]:
    """To draw on in the house style. Afterwards, its texts get fonts that have their letters."""
    with style():
        figure = module("matplotlib.figure").Figure(figsize=(width, height), layout="constrained")
        yield figure
        families = list(_fonts(figure).families)
        for text in _texts(figure):
            if not text.get_text().isascii():
                text.set_fontfamily(families)


def _texts(figure: Any) -> list[Any]:
    return figure.findobj(module("matplotlib.text").Text)


def _fonts(figure: Any) -> Fonts:
    characters = frozenset("".join(text.get_text() for text in _texts(figure)))
    return fonts_for(characters, tuple(module().rcParams["font.family"]))


def short(text: str, width: int = 32) -> str:
    """Users' text on one line, no wider than so many letters, and with nothing that XML forbids."""
    text = re.sub("[\ufffe\uffff]", "\ufffd", printable(text))
    if display_width(text) <= width:
        return text
    text = text[:width]
    while display_width(text) >= width:
        text = text[:-1]
    return text + "…"


def listed(terms: Sequence[str], width: int) -> str:
    """As many of the first words as fit."""
    words = only_words(terms)
    while len(words) > 1 and display_width(", ".join(words)) > width:
        words.pop()
    return short(", ".join(words), width)


def largest(sizes: Mapping[str, int], count: int) -> list[str]:
    """The names of the largest few, in the order that they have."""
    chosen = set(sorted(sizes, key=lambda name: -sizes[name])[:count])
    return [name for name in sizes if name in chosen]


def footnote(figure: Any, text: str) -> None:
    figure.supxlabel(text, fontsize=8, color="#555555")


def save(figure: Any, path: PathLike) -> None:
    kind = Path(path).suffix.lower()[1:]
    with style(), atomic_write(path) as stream, warnings.catch_warnings(), _no_font_messages():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure.savefig(stream, format=kind, dpi=200, metadata={"Date": None} if kind == "svg" else None)
        missing = _fonts(figure).missing
    if missing and kind != "svg":  # its text is drawn with the reader's fonts
        logger.warning(
            "%s: no installed font has %s, drawn as boxes. Install one, such as a Noto font, or write .svg.",
            path,
            " ".join(missing[:8]) + " ..." * (len(missing) > 8),
        )


@contextmanager
def _no_font_messages() -> Iterator[None]:
    """matplotlib logs each text whose font has no bold face."""
    theirs = logging.getLogger("matplotlib.font_manager")

    def passes(record: logging.LogRecord) -> bool:
        return "font weight" not in str(record.msg)

    theirs.addFilter(passes)
    try:
        yield
    finally:
        theirs.removeFilter(passes)
