"""What a lexicon says about itself: how to read text for it, how to label, and where it came from."""

from dataclasses import dataclass, field, fields
from typing import Any

from typing_extensions import TypedDict

from ..base.errors import EmolexError, check_choice
from ..base.settings import STRICT_KEYS, checked
from ..text.reading import Reading
from ..text.shifters import Shifter
from ..version import __version__

METHODS = ("mean", "vote", "strongest", "top_vote", "svm")


class Svm(TypedDict):
    """Positive decisions mean positive polarity. weights: by term."""

    bias: float
    weights: dict[str, float]


@dataclass(frozen=True)
class Card(Reading):
    """A lexicon's ``Reading``, and the rest of its metadata.

    negation: false for a lexicon whose users expect negators to be words like any other.
    counts_unknown_words: a word that matches nothing counts as a row of zeros, so that each score
        is a share of all the words, as in LIWC.
    shifters: the words that set degree and attention, and any negators beyond the language's.
    thresholds: the score that an emotion must reach to be the label; 0 where absent.
    sentence_share: a text that reaches none is still labelled if this share of its sentences are.
    dimensions: columns that are scored but are never a label, such as NRC's "positive".
    resting: the score of a text with no evidence, for a scale whose 0 is not neutral.
    placement: label -> [Yahoo emoticon, Thayer quadrant], over the bundled table.
    excluded: terms that the user left out, which no wildcard or respelling may bring back.
    report: the builder's counts and held-out scores.
    """

    __pydantic_config__ = STRICT_KEYS

    name: str = ""
    description: str = ""
    builder: str = "table"
    method: str = "mean"
    negation: bool = True
    counts_unknown_words: bool = False
    shifters: list[Shifter] = field(default_factory=list)
    thresholds: dict[str, float] = field(default_factory=dict)
    sentence_share: float | None = None
    dimensions: list[str] = field(default_factory=list)
    resting: dict[str, float] = field(default_factory=dict)
    placement: dict[str, list[str | None]] = field(default_factory=dict)
    svm: Svm | None = None
    excluded: list[str] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    corpora: list[dict[str, Any]] = field(default_factory=list)
    report: dict[str, Any] = field(default_factory=dict)
    version: str = __version__

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("method", self.method, METHODS)
        if not all(len(place) == 2 for place in self.placement.values()):
            raise EmolexError("a placement is not a pair")

    def reading(self, lang: str | None = None, model: str | None = None) -> Reading:
        """``lang`` applies where the lexicon names no language; ``model`` replaces the card's."""
        own = {item.name: getattr(self, item.name) for item in fields(Reading)}
        own.update(lang=self.lang or lang or "en", model=model or self.model)
        return Reading(**own)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"shifters": [shifter.to_dict() for shifter in self.shifters]}

    @classmethod
    def from_dict(cls, values: Any) -> "Card":
        """Rebuild a card from a file, where any value may be damaged.

        A card of format 1 names no edition. It gets the first, and with it the results that it gave.
        """
        values = {"edition": 1} | values if isinstance(values, dict) else values
        return checked(cls, values, "the lexicon's card is damaged")

    def __getstate__(self) -> dict[str, Any]:
        return self.to_dict()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(self.from_dict(state)))
