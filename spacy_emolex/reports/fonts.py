"""Find installed fonts for the letters that matplotlib's own font lacks, such as Chinese and Hindi ones."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple


class Fonts(NamedTuple):
    """families: to try in order for each character. missing: the characters that none of them has."""

    families: tuple[str, ...]
    missing: str


@lru_cache(maxsize=16)
def fonts_for(characters: frozenset[str], usual: tuple[str, ...]) -> Fonts:
    """usual: the families that matplotlib is set to use."""
    from matplotlib import font_manager

    missing = {c for c in characters if not c.isspace() and unicodedata.category(c) != "Cf"}
    missing -= _drawn_by(font_manager.findfont(font_manager.FontProperties(family=list(usual))), missing)
    offers = {path: _drawn_by(path, missing) for path in _installed()} if missing else {}
    families = list(usual)
    while offers and missing:
        best = max(offers, key=lambda path: (len(offers[path] & missing), "sans" in path.lower()))
        if not (gained := offers.pop(best) & missing):
            break
        with suppress(OSError, RuntimeError):  # matplotlib cannot use a font of bitmaps, as for colour emoji
            name = font_manager.ttfFontProperty(font_manager.get_font(best)).name
            if name not in font_manager.get_font_names():
                font_manager.fontManager.addfont(best)
            # Its family's regular face is what will be drawn with.
            if gained := _drawn_by(font_manager.findfont(font_manager.FontProperties(family=[name])), gained):
                families.append(name)
                missing -= gained
    return Fonts(tuple(families), "".join(sorted(missing)))


def _installed() -> Iterator[str]:
    """Those that matplotlib has listed, and any installed since it did."""
    from matplotlib import font_manager

    paths = {*(font.fname for font in font_manager.fontManager.ttflist), *font_manager.findSystemFonts()}
    return (path for path in sorted(paths) if "lastresort" not in path.lower())  # that one draws only boxes


def _drawn_by(path: str, characters: set[str]) -> set[str]:
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(str(path))
    except (OSError, RuntimeError):
        return set()
    return {character for character in characters if font.get_char_index(ord(character))}
