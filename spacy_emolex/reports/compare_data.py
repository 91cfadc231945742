"""A comparison's numbers, from which its tables and its figure are made."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

Row = dict[str, Any]


@dataclass(frozen=True, repr=False)
class ComparisonData:
    """Three tables, each a list of dicts that ``pandas.DataFrame`` takes.

    means: for each group and emotion. differences: of two groups from each other, or of each of more
    from the rest. words: the terms that add most to, and take most from, each difference.
    left_out: the size of each group that was too small. signed: the measures that run below zero.
    """

    level: float
    means: list[Row]
    differences: list[Row]
    words: list[Row]
    left_out: dict[str, int]
    signed: list[str]

    @cached_property
    def sizes(self) -> dict[str, int]:
        """The documents of each group, in order."""
        return {row["group"]: row["documents"] for row in self.means}

    @cached_property
    def _words(self) -> dict[tuple[str, str], list[Row]]:
        words = defaultdict(list)
        for word in sorted(self.words, key=lambda word: -abs(word["contribution"])):
            words[word["group"], word["emotion"]].append(word)
        return words

    def words_behind(self, row: Row, sign: int) -> list[Row]:
        """The terms that push one row of ``differences`` up (sign 1) or down (-1), strongest first."""
        return [word for word in self._words[row["group"], row["emotion"]] if word["contribution"] * sign > 0]

    def words_of(self, row: Row, side: str) -> list[str]:
        """The terms behind a row of ``differences`` that its "group", or its "against", uses more.

        On a signed scale, each is marked by whether it raises or lowers that side's score.
        """
        own = [w for w in self._words[row["group"], row["emotion"]] if w["used_more_by"] == row[side]]
        if row["emotion"] not in self.signed:
            return [word["term"] for word in own]
        return [word["term"] + "↓↑"[(word["contribution"] > 0) == (side == "group")] for word in own]
