"""Per-language word lists, from data/languages. A language with no file has no negation."""

import json
from dataclasses import dataclass
from functools import lru_cache

from ..base.files import DATA


@dataclass(frozen=True)
class WordLists:
    """idioms: pairs of a negator and the next word that negate nothing, such as "not only"."""

    negators: frozenset[str]
    clause_words: frozenset[str]
    idioms: tuple[tuple[str, str], ...]
    clitics: frozenset[str]
    abbreviations: frozenset[str]


@lru_cache(maxsize=32)
def word_lists(lang: str) -> WordLists:
    path = DATA / "languages" / f"{lang}.json"
    data = json.loads(path.read_bytes()) if lang.isalpha() and path.exists() else {}
    return WordLists(
        frozenset(data.get("negators", ())),
        frozenset(data.get("clause_words", ())),
        tuple((first, word) for first, words in data.get("idioms", {}).items() for word in words),
        frozenset(data.get("clitics", ())),
        frozenset(data.get("abbreviations", ())),
    )
