"""An arc's numbers, from which its table and its figure are made."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .curves import Curve

Marks = list[tuple[float, str]]


@dataclass(frozen=True, repr=False)
class ArcData:
    """means, low, high: (points, emotions) for all the texts, NaN where there is too little near the point.

    positions: percent of the way through the text, or dates. marks: chapters, as (position, name).
    groups: each one's curve, if there are groups. sizes, left_out: their documents, and those of small ones.
    peaks: a list of dicts that ``pandas.DataFrame`` takes. signed: the measures that run below zero.
    """

    title: str
    emotions: list[str]
    positions: np.ndarray
    means: np.ndarray
    low: np.ndarray
    high: np.ndarray
    marks: Marks
    window: float
    groups: dict[str, Curve]
    sizes: dict[str, int]
    left_out: dict[str, int]
    peaks: list[dict[str, Any]]
    signed: list[str]
    shared_scale: bool

    @property
    def is_dated(self) -> bool:
        return self.positions.dtype.kind == "M"

    @property
    def lines(self) -> dict[str, Curve]:
        """Those of the groups, or else the only one."""
        return self.groups or {"": Curve(self.means, self.low, self.high)}
