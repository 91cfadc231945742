"""Find mentions of listed names and their aliases, with no model."""

import csv
import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..base.errors import EmolexError
from ..base.files import PathLike
from ..scoring.scorer import Scorer
from ..tables.streams import Source
from ..text.patterns import compiled

Names = PathLike | Sequence[str] | Mapping[str, str | Sequence[str]]

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
# Hyphens part words as spaces do. Any other mark is a word of its own, as in "AT&T".
_WORD = compiled(rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]+|[^\s\-‐‑_]")
_HEADER = re.compile(r"(?i)names?( (alias|variant)\w*)*")


class Mention(NamedTuple):
    """text: its number in the batch. name: alike for plain variants. kind: a model's label."""

    text: int
    start: int
    end: int
    name: str
    kind: str = ""


@lru_cache(maxsize=2**16)
def folded(word: str) -> str:
    """Without capitals, accents or curly apostrophes."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.casefold().replace("’", "'")))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def _split(entry: str) -> list[str]:
    return [alias for part in re.split(r"[=|\t;]", entry) if (alias := part.strip())]


def read_names(names: Names, encoding: str | None = None) -> dict[str, list[str]]:
    """Each name's spellings, itself first.

    names: "Name=alias|alias,Name", a list of such entries, a dict of aliases, or a file with a name and
    its aliases on each line.
    """
    if isinstance(names, Mapping):
        rows = [[name, *(_split(own) if isinstance(own, str) else own)] for name, own in names.items()]
    elif isinstance(names, os.PathLike) or (isinstance(names, str) and _is_file(names)):
        rows = _file_rows(Source(Path(names), encoding))
    else:
        rows = list(map(_split, names.split(",") if isinstance(names, str) else names))
    found: dict[str, list[str]] = defaultdict(list)
    for row in filter(None, rows):
        found[row[0]] += row
    if not found:
        raise EmolexError("--names lists no name")
    return dict(found)


def _is_file(names: str) -> bool:
    return names.lower().endswith((".txt", ".csv", ".tsv")) or os.path.isfile(names)


def _file_rows(source: Source) -> list[list[str]]:
    reader = csv.reader(source.lines(), skipinitialspace=True)
    try:
        rows = [[alias for cell in row for alias in _split(cell)] for row in reader]
    except csv.Error as error:
        raise EmolexError(f"{source.name}, line {reader.line_num}: {error}") from None
    return rows[1:] if rows and _HEADER.fullmatch(" ".join(rows[0])) else rows


class _Alias(NamedTuple):
    """needs_capitals: in small letters it is another word."""

    name: str
    written: str
    needs_capitals: bool


class ListedNames:
    """The longest alias wins. Case is ignored, except where capitals make the name, as in "US" and "Will".

    passed_over: how often each of those stood in small letters.
    """

    def __init__(self, names: dict[str, list[str]], scorer: Scorer, match_case: bool) -> None:
        self.names, self.passed_over = names, Counter[str]()
        lexicon, counts = scorer.lexicon, scorer.lexicon.counts
        ordinary = {w for s in scorer.matcher.shifters if s.when == "capitalised" for w in s.words}
        self._aliases: dict[tuple[str, ...], _Alias] = {}
        for name, aliases in names.items():
            for alias in aliases:
                key = tuple(map(folded, words_of(alias)))
                is_word = len(key) == 1 and (
                    alias.isupper()
                    or key[0] in ordinary
                    or (alias in lexicon and counts[lexicon.position(alias)])
                )
                strict = bool(match_case or is_word) and alias != alias.lower()
                other = self._aliases.setdefault(key, _Alias(name, alias, strict))
                if other.name != name:
                    raise EmolexError(f"--names: {alias!r} stands for both {other.name!r} and {name!r}")
                self._aliases[key] = other._replace(needs_capitals=strict and other.needs_capitals)
        self._lengths: dict[str, list[int]] = defaultdict(list)
        for first, length in sorted({(key[0], len(key)) for key in self._aliases if key}, reverse=True):
            self._lengths[first].append(length)

    def find(self, texts: Sequence[str]) -> Iterator[Mention]:
        for number, text in enumerate(texts):
            words = tuple(map(folded, words_of(text)))
            if not self._lengths.keys().isdisjoint(words):
                yield from self._in_text(number, text, words)

    def _in_text(self, number: int, text: str, words: tuple[str, ...]) -> Iterator[Mention]:
        places, free = list(_WORD.finditer(text)), 0
        for i in [i for i, word in enumerate(words) if word in self._lengths]:
            for length in self._lengths[words[i]] if i >= free else ():
                if i + length > len(words) or not (alias := self._aliases.get(words[i : i + length])):
                    continue
                start, end = places[i].start(), places[i + length - 1].end()
                found = text[start:end]
                if alias.needs_capitals and (
                    not found.isupper() if alias.written.isupper() else found.islower()
                ):
                    self.passed_over[alias.written] += 1
                    continue
                yield Mention(number, start, end, alias.name)
                free = i + length
                break
