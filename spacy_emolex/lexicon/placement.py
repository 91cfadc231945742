"""Each label's Yahoo emoticon, Thayer quadrant and polarity."""

from collections.abc import Iterable
from functools import cache

from ..base.errors import EmolexError
from ..base.files import DATA, PathLike

QUADRANTS = ("positive_energetic", "positive_silent", "negative_energetic", "negative_silent")

Placement = dict[str, list[str | None]]  # label -> [emoticon, quadrant]


@cache
def _bundled() -> Placement:
    rows = [line.split("\t") for line in (DATA / "placement.tsv").read_text("utf-8").splitlines()[1:]]
    return {label.lower(): [emoticon, quadrant] for label, emoticon, quadrant in rows}


def place(labels: Iterable[str], own: Placement) -> Placement:
    """Place labels by the user's or the lexicon's own table, and the rest by the bundled one."""
    table = _bundled() | {label.lower(): value for label, value in own.items()}
    return {label: table.get(label.lower(), [None, None]) for label in labels}


def polarity_of(quadrant: str | None) -> str | None:
    """The paper's rule: the right half of Thayer's plane is positive."""
    return quadrant and quadrant.partition("_")[0]


def read_placement(path: PathLike | None) -> Placement:
    """A user's table with the columns label, emoticon and quadrant."""
    if path is None:
        return {}
    from ..tables.reading import open_table

    table = open_table(path, wanted=["label", "quadrant"])
    label, quadrant, emoticon = table.column("label"), table.column("quadrant"), table.find("emoticon")
    placement: Placement = {}
    for line, row in table:
        name = table.text(row[quadrant]).strip().lower().replace(" ", "_")
        if name and name not in QUADRANTS:
            raise EmolexError(f"{table.where(line)}: {name!r} is no quadrant; use {', '.join(QUADRANTS)}")
        code = "" if emoticon is None else table.term(row[emoticon])
        placement[table.term(row[label])] = [code or None, name or None]
    return placement
