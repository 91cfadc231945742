"""What a Doc carries, in each format version.

A record is ``(head, scores, places, entries)``: bytes, floats, and its ``Matches`` as the bytes of
two tables with named columns. The head is a version byte, and then compressed JSON that describes
the rest. A record survives msgpack, and needs no lexicon to be read. Its matches are tied to the
text's characters rather than to tokens, so a later retokenization cannot misalign them.
"""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from itertools import repeat
from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from ..base.errors import EmolexError
from ..scoring.legend import Legend
from ..scoring.matches import Matches
from ..scoring.scored import Scored
from ..scoring.scorer import Scorer
from . import format_1

VERSION = 2
Record = Sequence[Any]


class Head(NamedTuple):
    """places, entries: the dtypes of a record's two tables."""

    version: int
    legend: Legend
    places: np.dtype | None = None
    entries: np.dtype | None = None


_PLACES = np.dtype(
    [
        ("starts", "<i4"),
        ("ends", "<i4"),
        ("degree", "<f4"),
        ("attention", "<f4"),
        ("kinds", "u1"),
        ("boundaries", "u1"),
        ("known", "?"),
        ("continues", "?"),
        ("negated", "?"),
    ]
)


def head_of(scorer: Scorer) -> bytes:
    legend = {item.name: getattr(scorer.legend, item.name) for item in fields(Legend)}
    values = {"legend": legend, "places": _PLACES.descr, "entries": scorer.entries.dtype.descr}
    return bytes([VERSION]) + zlib.compress(json.dumps(values).encode())


def records_of(scored: Scored, head: bytes) -> Iterator[Record]:
    """One for each text."""
    matches = scored.matches
    places = np.empty(len(matches), dtype=_PLACES)
    for name in _PLACES.names or ():
        places[name] = getattr(matches, name)
    scores = zip(*scored.scores.T.tolist(), strict=True)
    return zip(
        repeat(head),
        scores,
        _cut(places, scored.offsets),
        _cut(matches.entries, scored.offsets),
        strict=False,
    )


def _cut(table: np.ndarray, offsets: np.ndarray) -> tuple[bytes, ...]:
    """The bytes of each segment, copied once and with no loop in Python."""
    sizes = ((offsets[1:] - offsets[:-1]) * table.itemsize).tolist()
    return Struct("%ds" * len(sizes) % tuple(sizes)).unpack(table.view(np.uint8).data)


@lru_cache(maxsize=64)
def read_head(head: bytes) -> Head:
    if head[0] > VERSION:
        raise EmolexError("this Doc was saved by a newer spacy_emolex; upgrade the package to read it")
    values = json.loads(zlib.decompress(head[1:]))
    if head[0] == 1:
        return Head(1, Legend(**values, edition=1))
    kinds = (np.dtype(list(map(tuple, values[table]))) for table in ("places", "entries"))
    return Head(VERSION, Legend(**values["legend"]), *kinds)


def read(record: Record, text: Callable[[], str]) -> Scored:
    """The record as one segment. text: gives the Doc's, which only a record of format 1 needs."""
    head = read_head(record[0])
    if head.version == 1:
        matches = format_1.migrate(head.legend, record[2], text())
    else:
        places, entries = np.frombuffer(record[2], head.places), np.frombuffer(record[3], head.entries)
        matches = Matches(**{name: places[name].copy() for name in places.dtype.names or ()}, entries=entries)
    return Scored(head.legend, matches, np.array([0, len(matches)], dtype=np.intp))
