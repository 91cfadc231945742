"""The settings by which text becomes pieces. Building and scoring both go through them."""

from dataclasses import dataclass, replace

from ..base.errors import check_choice
from .languages import EDITION, Language, language

TERM_KINDS = ("token", "lemma", "lemmapos")


@dataclass(frozen=True)
class Reading:
    """lang: picks the language's data. A lexicon that names none is read in the pipeline's.

    terms: ``token`` is read from the text itself; ``lemma`` and ``lemmapos`` need a tagger.
    segmenter: what cuts unspaced scripts into words: ``char``, ``jieba`` or a pipeline's name.
    model: the pipeline that tags raw text for lemma terms.
    tidy: read markup as a browser shows it, and see through odd characters and misspellings.
    edition: of the languages' data. A saved lexicon keeps its own, and so its results.
    """

    lang: str | None = None
    terms: str = "token"
    segmenter: str = "char"
    model: str | None = None
    tidy: bool = False
    edition: int = EDITION

    def __post_init__(self) -> None:
        check_choice("terms", self.terms, TERM_KINDS)

    def by_token(self) -> "Reading":
        """The same, for words as they are written."""
        return replace(self, terms="token")

    @property
    def language(self) -> Language:
        if (self.edition, self.lang, self.segmenter) == (1, "zh", "char"):
            return language("zh by character", 1)  # that edition found no word of several pieces
        return language(self.lang or "en", self.edition)
