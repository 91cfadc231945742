"""Words that change how other words count: negators, intensifiers, "but", courtesies and the like."""

import re
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import Any, Literal

from ..base.errors import EmolexError
from ..base.settings import STRICT_KEYS

#: Stands for any word that is capitalised as only a name would be.
ANY_NAME = "<Name>"
NEGATION_REACH = 8  # pieces; it bounds a negator in text with no punctuation
_MOST_REACH = 100
_MOST_PHRASES = 20_000
_CHOICES = re.compile(r"\{([^{}]*)\}")

Boundary = Literal["negator", "join", "pause", "sentence"]


@dataclass(frozen=True)
class Shifter:
    """Some words, where they act, and what they do there. docs/context.md explains each field."""

    __pydantic_config__ = STRICT_KEYS

    kind: str
    words: list[str]
    side: Literal["next", "previous", "both", "past_aside", "last_sentence"] = "next"
    until: Boundary = "pause"
    reach: int = 20
    degree: float = 1.0
    attention: float = 1.0
    own_attention: float = 1.0
    negation: bool | None = None
    restores: bool = False
    boundary: Boundary | None = None
    when: Literal["opens", "closes", "capitalised", "before_name"] | None = None
    after: list[str] = field(default_factory=list)
    opened_by: list[str] = field(default_factory=list)
    not_after: list[str] = field(default_factory=list)
    followed_by: list[str] = field(default_factory=list)
    unless: list[str] = field(default_factory=list)
    feeling_follows: bool | None = None

    def __post_init__(self) -> None:
        if not all(0 <= factor <= 10 for factor in (self.degree, self.attention, self.own_attention)):
            raise EmolexError(f"a shifter's factors run from 0 to 10; {self.words[:1]} has another")
        if not 1 <= self.reach <= _MOST_REACH:
            raise EmolexError(f"a shifter's reach runs from 1 to {_MOST_REACH}; found {self.reach}")

    @classmethod
    def negator(cls, words: list[str], **changes: Any) -> "Shifter":
        usual: dict[str, Any] = {"until": "negator", "reach": NEGATION_REACH, "boundary": "negator"}
        return cls("negator", words, negation=True, **usual | changes)

    @property
    def has_scope(self) -> bool:
        """Whether it acts on any words but its own."""
        return self.degree != 1 or self.attention != 1 or self.negation is not None or self.restores

    @property
    def phrases(self) -> list[str]:
        """Its words spelled out, as a user would type them."""
        return [" ".join(phrase.split()) for phrase in spelled_out(self.words)]

    @property
    def conditions(self) -> dict[str, list[str]]:
        """The lists of single words that decide whether it acts."""
        names = ("after", "opened_by", "not_after", "followed_by", "unless")
        return {name: getattr(self, name) for name in names if getattr(self, name)}

    def to_dict(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        usual = vars(Shifter("", []))
        return {
            name: value
            for name, value in vars(self).items()
            if name in ("kind", "words") or value != usual[name]
        }


def spelled_out(patterns: list[str]) -> list[str]:
    """Each pattern's phrases: "{a|an} {|awful} lot" has four."""
    phrases: list[str] = []
    for pattern in patterns:
        if "{" not in pattern:
            phrases.append(pattern)
            continue
        options = [part.split("|") for part in _CHOICES.split(pattern)]
        if len(phrases) + prod(map(len, options)) > _MOST_PHRASES:
            raise EmolexError(f"a shifter's words spell out over {_MOST_PHRASES:,} phrases: {pattern[:60]!r}")
        phrases += map("".join, product(*options))
    return phrases
