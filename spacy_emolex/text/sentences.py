"""Sentence boundaries in raw text. An emoticon after the full stop stays with its sentence."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from .emoticons import any_emoticon
from .languages import Language
from .patterns import compiled

if TYPE_CHECKING:
    import regex

_CLOSERS = r"[\"'”’»)）」』]*+"
_LAST_WORD = r"(?r)[\p{L}.]+$"
WRAPPED = range(50, 101)  # the length of a line that an editor, not the writer, broke


@lru_cache(maxsize=8)
def _possible_boundary(emoticon: str | None, language: Language) -> "regex.Pattern[str]":
    emoticon, stops = emoticon or any_emoticon(), f".!?。！？…{language.full_stops}{language.question_marks}"
    face = rf"(?:[^\S\n]*+(?:{emoticon})[.!?。！？]*+)"
    line_of_faces = rf"(?:\s*+{face}++(?=[^\S\n]*+(?:\n|$)))"
    return compiled(
        rf"(?=[{stops}\n])(?:(?P<stop>[{stops}]++{_CLOSERS})|\n)"
        rf"(?P<faces>(?(stop){face}*+){line_of_faces}*+)(?P<gap>\s*+)"
    )


def sentence_spans(text: str, language: Language, emoticon: str | None = None) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the white space around it."""
    spans = []
    start = len(text) - len(text.lstrip())
    for match in _possible_boundary(emoticon, language).finditer(text, start):
        if _ends_sentence(text, match, language):
            spans.append((start, start + len(text[start : match.end()].rstrip())))
            start = match.end()
    if start < len(text):
        spans.append((start, len(text.rstrip())))
    return spans


def _ends_sentence(text: str, match: "regex.Match[str]", language: Language) -> bool:
    stop, faces, gap = match.group("stop", "faces", "gap")
    at, following = match.start(), text[match.end() : match.end() + 1]
    if faces or match[0].count("\n") > 1:
        return True
    if stop is None:
        line = text[max(0, at - WRAPPED.stop) : at].rpartition("\n")[2].rstrip()
        runs_on = line[-1:].isalpha() or line[-1:] in ",;-—"
        return not (runs_on and (len(line) in WRAPPED or following.islower()))
    if stop[0] in "。！？" + language.full_stops + language.question_marks:
        return True
    if not gap:  # "3.5" and "a.com" go on; "好!真的" does not
        return stop[0] in "!?" and following.isalpha() and not following.isascii()
    if stop == ".":
        word = compiled(_LAST_WORD).search(text, max(0, at - 12), at)
        is_initial = word is not None and len(word[0]) == 1 and word[0].isupper() and word[0] != "I"
        return not (is_initial or (word is not None and word[0].lower() in language.abbreviations))
    # After an ellipsis or a closing quote, a small letter continues the sentence.
    return stop[-1] in "!?" or not following.islower()


def passages(text: str, size: int) -> Iterator[str]:
    """A text in consecutive parts of at most ``size`` characters, cut at the best break near each end."""
    start = 0
    while len(text) - start > size:
        cuts = (text.rfind(gap, start + size // 2, start + size) for gap in ("\n\n", ". ", "\n", " "))
        end = next((cut + 1 for cut in cuts if cut >= 0), start + size)
        yield text[start:end]
        start = end
    yield text[start:]
