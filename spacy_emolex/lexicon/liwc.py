"""LIWC's ``.dic``: categories between two % lines, and then each term with its categories' numbers."""

import re
import warnings

from ..base.errors import EmolexError
from ..tables.streams import Source
from .card import Card
from .layouts import Scores, from_scores
from .table import Lexicon


def recognises(sample: list[str]) -> bool:
    lines = [text for line in sample if (text := line.strip())]
    return "%" in lines[:-1] and lines[lines.index("%") + 1][0].isdigit()


def _entry(line: str, categories: dict[int, str], where: str) -> tuple[str, list[str]] | None:
    """A term and its categories; None for one that is wholly conditional."""
    term, *rest = line.split("\t") if "\t" in line else re.split(r" +(?=[\d<(])", line)
    cells = " ".join(rest).split()
    numbers = [int(cell) for cell in cells if cell.isdecimal()]
    if len(numbers) < len(cells) or re.search(r"\(\w+\)|<\w+>", term):
        warnings.warn(f"{where}: the conditional part of {term!r} is left out", stacklevel=2)
        if not numbers or " " in term:
            return None
    if unknown := set(numbers) - set(categories):
        raise EmolexError(f"{where}: category {min(unknown)} is not listed between the % lines")
    return term.strip(), [categories[number] for number in numbers]


def read(source: Source) -> Lexicon:
    """As LIWC's users expect, each category is a share of all the words, with no negation and no label."""
    categories: dict[int, str] = {}
    scores: Scores = {}
    section = 0
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        where = f"{source.name}, line {number}"
        if line == "%":
            section += 1
        elif line and section == 1:
            parts = line.split()
            if len(parts) < 2 or not parts[0].isdecimal():
                raise EmolexError(f"{where}: expected a category's number and name; found {line[:40]!r}")
            categories[int(parts[0])] = parts[1].lower()
        elif line and section and (entry := _entry(line, categories, where)):
            scores.setdefault(entry[0], {}).update(dict.fromkeys(entry[1], 1.0))
    if not scores:
        raise EmolexError(f"{source.name}: the dictionary has no terms after its second % line")
    names = list(dict.fromkeys(categories.values()))
    card = Card(
        name=source.path.name, builder="liwc", negation=False, counts_unknown_words=True, dimensions=names
    )
    return from_scores(scores, names, card)
