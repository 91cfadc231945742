"""Web text as a browser shows it, with the way back to the original's offsets."""

import html
import re
from functools import cache

import numpy as np

from ..base.arrays import ranges
from .alphabet import INVISIBLE, LAST_LETTER, SPACE
from .forms import SEPARATOR, decode

_BLOCKS = (
    "br|p|div|li|ul|ol|tr|td|th|table|tbody|thead|h[1-6]|hr|blockquote|pre|section|article|header|footer|"
    "html|head|body|title|dl|dt|dd|figure|figcaption|nav|aside|main|form|option|center"
)
_INLINE = (
    "a|b|i|u|s|em|strong|span|font|small|big|sub|sup|code|mark|img|abbr|cite|q|del|ins|wbr|meta|link|"
    "input|label|button|iframe|video|audio|source|time|o:p"
)
_VALUE = rf"""(?:"[^"{SEPARATOR}]{{0,2000}}"|'[^'{SEPARATOR}]{{0,2000}}'|[^\s"'<>]{{1,2000}})"""
_GAP = r"[ \t\r\n]"
# A bare word is no attribute, or "a <b and c> d" would lose its words.
_ATTRIBUTE = rf"(?:[\w:-]{{1,40}}{_GAP}?={_GAP}?{_VALUE}|hidden|disabled|checked|required|controls)"
_TAG_END = rf"(?:{_GAP}{{1,99}}{_ATTRIBUTE}){{0,40}}{_GAP}{{0,99}}/?>"
_JOINER = 0x200D


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(
        r"(?P<entity>&(?:amp;)?(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,9});)"
        rf"|(?P<block></?(?:{_BLOCKS}){_TAG_END})"
        rf"|</?(?:{_INLINE}){_TAG_END}|<!doctype html>|<!--(?:(?!<!--)[^{SEPARATOR}])*?-->"
        rf"|<(?P<hidden>script|style){_TAG_END}(?:(?!<script|<style)[^{SEPARATOR}])*?</(?P=hidden)>",
        re.IGNORECASE,
    )


def as_shown(
    codes: np.ndarray, classes: np.ndarray, notable: np.ndarray
) -> tuple[np.ndarray, np.ndarray] | None:
    """The code points that a reader sees, and the position that each came from; ``None`` if all are.

    notable: the positions of the characters that are neither plain letters nor spaces.
    """
    found = codes.take(notable)
    signs = notable[(found == ord("<")) | (found == ord("&"))]
    if not len(signs) and found.max(initial=0) < 128:
        return None
    joiners = notable[found == _JOINER]
    before = classes.take(joiners - 1)
    unseen = np.append(
        notable[classes.take(notable) == INVISIBLE], joiners[(before > SPACE) & (before <= LAST_LETTER)]
    )
    spans: list[tuple[int, int]] = []
    places: list[int] = []
    shown: list[int] = []
    text, end = decode(codes) if len(signs) else "", 0
    for sign in signs.tolist():
        if sign >= end and (match := _pattern().match(text, sign)):
            seen = "\n\n" if match["block"] else html.unescape(html.unescape(match["entity"] or ""))
            if seen.isascii() and len(seen) > 2:
                continue  # not an entity after all
            seen = "" if seen in ("\u200b", "\u00ad") else seen
            end = match.end()
            spans.append((sign + len(seen), end))
            places += range(sign, sign + len(seen))
            shown += map(ord, seen)
    if not spans and not len(unseen):
        return None
    starts, ends = np.array(spans, dtype=np.intp).reshape(-1, 2).T
    kept, codes = np.ones(len(codes), dtype=bool), codes.copy()
    kept[unseen] = kept[ranges(starts, ends - starts)] = False
    codes[places] = shown
    return codes[kept], kept.nonzero()[0]
