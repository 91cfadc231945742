"""All that is needed, beside the matches, to score and label text. Each Doc carries a copy."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..lexicon.placement import polarity_of
from ..lexicon.table import AXES
from ..text.languages import Language, language

NEUTRAL = "neutral"


@dataclass(frozen=True)
class Legend:
    """thresholds: for each emotion; ``None`` for a column that is never a label.

    placement: for each emotion, [Yahoo emoticon, Thayer quadrant].
    bias: the SVM's. lang, edition: whose sentence boundaries apply.
    axes: those that the lexicon has. limit: the greatest size of a score.
    resting, sentence_share: as on the lexicon's card.
    """

    emotions: list[str]
    method: str
    thresholds: list[float | None]
    placement: list[list[str | None]]
    bias: float
    lang: str
    edition: int
    axes: list[str] = field(default_factory=list)
    limit: float = 1.0
    resting: list[float] = field(default_factory=list)
    sentence_share: float | None = None

    @cached_property
    def floors(self) -> np.ndarray:
        """The least score that makes each emotion a label: its threshold, and above 0."""
        values = [np.inf if value is None else max(value, 1e-30) for value in self.thresholds]
        return np.array(values, dtype=np.float32)

    @cached_property
    def has_axis(self) -> np.ndarray:
        return np.array([axis in self.axes for axis in AXES])

    @property
    def language(self) -> Language:
        return language(self.lang, self.edition)

    def describe(self, label: str | None) -> dict[str, str | None]:
        """A label's emoticon, quadrant and polarity, with ``None`` for what does not apply."""
        if self.method == "svm":
            return {"emoticon": None, "quadrant": None, "polarity": None if label == NEUTRAL else label}
        emoticon, quadrant = (
            self.placement[self.emotions.index(label)] if label in self.emotions else (None,) * 2
        )
        return {"emoticon": emoticon, "quadrant": quadrant, "polarity": polarity_of(quadrant)}
