"""What a lexicon says about itself: how to read text for it, how to label, and where it came from."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any

from ..about import __version__
from ..base.errors import EmolexError, check_choice

METHODS = ("mean", "vote", "strongest", "top_vote", "svm")
TERM_KINDS = ("token", "lemma", "lemmapos")


@dataclass(frozen=True)
class Reading:
    """How text becomes units. Building and scoring both go through these settings.

    lang: picks the negators and abbreviations.
    terms: ``token`` is read from the text itself; ``lemma`` and ``lemmapos`` need a tagger.
    segmenter: what cuts unspaced scripts into words: ``char``, ``jieba`` or a pipeline's name.
    model: the pipeline that tags raw text for lemma terms.
    """

    lang: str = "en"
    terms: str = "token"
    segmenter: str = "char"
    model: str | None = None

    def __post_init__(self) -> None:
        check_choice("terms", self.terms, TERM_KINDS)


@dataclass(frozen=True)
class Card:
    """A lexicon's metadata, as plain JSON values.

    negation: false for a lexicon whose users expect negators to be words like any other.
    counts_unknown_words: a word that matches nothing counts as a row of zeros, so that each score
        is a share of all the words, as in LIWC.
    thresholds: the score that an emotion must reach to be the label; 0 where absent.
    dimensions: columns that are scored but are never a label, such as NRC's "positive".
    placement: label -> [Yahoo emoticon, Thayer quadrant], over the bundled table.
    svm: ``{"bias": b, "weights": {term: w}}``; positive decisions mean positive polarity.
    excluded: terms that the user left out, which no wildcard or respelling may bring back.
    report: the builder's counts and held-out scores.
    """

    name: str = ""
    description: str = ""
    builder: str = "table"
    lang: str | None = None
    terms: str = "token"
    segmenter: str = "char"
    model: str | None = None
    method: str = "mean"
    negation: bool = True
    counts_unknown_words: bool = False
    thresholds: dict[str, float] = field(default_factory=dict)
    dimensions: list[str] = field(default_factory=list)
    placement: dict[str, list[str | None]] = field(default_factory=dict)
    svm: dict[str, Any] | None = None
    excluded: list[str] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    corpora: list[dict[str, Any]] = field(default_factory=list)
    report: dict[str, Any] = field(default_factory=dict)
    version: str = __version__

    def __post_init__(self) -> None:
        check_choice("method", self.method, METHODS)
        check_choice("terms", self.terms, TERM_KINDS)

    def reading(self, lang: str | None = None, model: str | None = None) -> Reading:
        """``lang`` applies where the lexicon names no language; ``model`` replaces the card's."""
        return Reading(self.lang or lang or "en", self.terms, self.segmenter, model or self.model)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, values: Any) -> "Card":
        """Rebuild a card from a file, where any value may be damaged."""
        try:
            card = cls(**values)
            blank = cls()
            for item in fields(cls):
                usual, found = getattr(blank, item.name), getattr(card, item.name)
                optional = dict if item.name == "svm" else str
                if not isinstance(found, (optional, type(None)) if usual is None else type(usual)):
                    raise TypeError(f"{item.name} has the wrong type")
            numbers = [*card.thresholds.values()]
            if card.svm is not None:
                numbers += [card.svm["bias"], *card.svm["weights"].values()]
            if not all(abs(number) < 1e30 for number in numbers):
                raise TypeError("a number is not finite")
            if not all(len(place) == 2 for place in card.placement.values()):
                raise TypeError("a placement is not a pair")
        except (TypeError, KeyError, AttributeError) as error:
            raise EmolexError(f"the lexicon's card is damaged ({error})") from error
        return card
