"""What a chapter's heading looks like, in each language of `data/headings.json`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import regex

_NUMERAL = r"\d++[a-z]{0,2}|[IVXLCІХ]+"  # Cyrillic І and Х often stand in for the Roman ones
# A wrapped line of prose can start as a heading does, but goes on in small letters to the next line.
_NO_PROSE = r"(?!,? +\p{Ll}.*\n[ \t]*\S)"
_MARKDOWN = r"^#{1,2} +(.{1,80})$"


@dataclass(frozen=True)
class _Headings:
    """One language's. Numbers and patterns are regular expressions.

    chapter: words for a chapter, matched as written or in capitals.
    capitals: those that make a heading only in capitals.
    numbers: numbers in words, in any case.
    number_first: whether the number may also come before the word, as in "Erstes Kapitel".
    patterns: any other headings, each with one group around its number.
    """

    chapter: Sequence[str] = ()
    capitals: Sequence[str] = ()
    numbers: Sequence[str] = ()
    number_first: bool = False
    patterns: Sequence[str] = ()

    def forms(self) -> Iterator[str]:
        yield from self.patterns
        if not self.chapter:
            return
        words = "|".join([*self.chapter, *map(str.upper, self.chapter), *self.capitals])
        number = rf"({_NUMERAL}|(?i:{'|'.join(self.numbers)}))"
        yield rf"(?:{words})[^\S\n]+{number}\b(?!-\p{{Ll}}){_NO_PROSE}"
        if self.number_first:
            yield rf"(?!\p{{Ll}})(?=.{{1,40}} (?i:{words})\b){number}\.? +(?i:{words})\b{_NO_PROSE}"


@cache
def _pattern() -> regex.Pattern[str]:
    listed = json.loads((files("spacy_emolex") / "data" / "headings.json").read_text(encoding="utf-8"))
    forms = "|".join(form for language in listed.values() for form in _Headings(**language).forms())
    return regex.compile(rf"^[ \t\u3000]*+(?:#+ +)?(?:{forms}).{{0,80}}$|{_MARKDOWN}", regex.MULTILINE)


def headings(text: str) -> list[tuple[int, int, str]]:
    """Each heading's start and end, and its number, or its title where it has no number."""
    return [(*match.span(), match[match.lastindex or 0].strip()) for match in _pattern().finditer(text)]
