"""Each language's data, from data/languages. A language with no file has no negation."""

import json
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ..base.files import DATA
from .shifters import Shifter

#: Raised when a change to the data would change what a saved lexicon gives.
EDITION = 2
_FOLDER = DATA / "languages"


@dataclass(frozen=True, eq=False)
class Language:
    """docs/languages.md explains each field."""

    negators: list[str] = field(default_factory=list)
    other_negators: list[dict] = field(default_factory=list)
    idioms: list[str] = field(default_factory=list)
    whole_words: list[str] = field(default_factory=list)
    clause_words: list[str] = field(default_factory=list)
    abbreviations: list[str] = field(default_factory=list)
    clitics: list[str] = field(default_factory=list)
    elision: bool = False
    letters: dict[str, str] = field(default_factory=dict)
    spellings: list[dict[str, str]] = field(default_factory=list)
    full_stops: str = "।॥۔"
    question_marks: str = "؟"
    pauses: str = "،؛¿¡"
    shifters: list[dict] = field(default_factory=list)

    @cached_property
    def grammar(self) -> list[Shifter]:
        """What every lexicon in this language is read with. Its ``shifters`` go only into fitted ones."""
        return [
            Shifter.negator(self.negators),
            *(Shifter.negator(**values) for values in self.other_negators),
            Shifter("idiom", self.idioms, boundary="negator"),
            Shifter("whole word", self.whole_words),
            Shifter("clause word", self.clause_words, boundary="join"),
            Shifter("abbreviation", [f"{word}." for word in self.abbreviations if word.isalpha()]),
        ]


@lru_cache(maxsize=32)
def language(lang: str, edition: int = EDITION) -> Language:
    if edition == 1:
        lists = json.loads((DATA / "languages_edition_1.json").read_bytes()).get(lang, {})
        return Language(**lists, full_stops="", question_marks="", pauses="")
    path = _FOLDER / f"{lang}.json"
    data = json.loads(path.read_bytes()) if lang.isalpha() and path.exists() else {}
    # A long table of letters is written as two strings of one length.
    letters = {
        letter: spelled
        for these, those in data.pop("letters", {}).items()
        for letter, spelled in (zip(these, those, strict=True) if len(these) > 1 else [(these, those)])
    }
    return Language(**data, letters=letters)


def people_words(lang: str) -> list[str]:
    """Common names, and words for groups of people. A fitted lexicon gives them no emotion."""
    path = DATA / "people" / f"{lang}.txt"
    return path.read_text("utf-8").splitlines() if lang.isalpha() and path.exists() else []
