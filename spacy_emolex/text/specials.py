"""The few pieces that take a regular expression: links, faces, emoji sequences, tags and hashtags."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..base.arrays import ranges, unique
from .alphabet import EMOJI_PART, LETTER, NEWLINE, SPACE
from .emoticons import CODES, EMOJI, LINK, WEIBO_TAG, face_pattern, plain_code, plain_emoji
from .forms import decode
from .patterns import compiled

_NOT_ASCII = 127  # stands for every code point from here on


class Specials(NamedTuple):
    """Their places in the text. kinds: "link", "face", "emoji", "tag" or "hashtag"."""

    starts: np.ndarray
    ends: np.ndarray
    kinds: np.ndarray
    texts: list[str]

    def forms(self, indices: np.ndarray) -> list[str]:
        """Of faces, emoji and tags."""
        texts = [self.texts[i] for i in indices.tolist()]
        return [
            plain_code(text) if kind == "face" else plain_emoji(text)
            for kind, text in zip(self.kinds[indices].tolist(), texts, strict=True)
        ]


@cache
def _pattern() -> str:
    return (
        rf"(?!(?<={LETTER}){LETTER})"
        rf"(?:(?P<link>{LINK})|(?P<face>{face_pattern()})|(?P<emoji>{EMOJI})|(?P<tag>{WEIBO_TAG})"
        rf"|(?P<hashtag>#{LETTER}{{1,200}}))"
    )


@cache
def _telling_pairs() -> np.ndarray:
    """By two characters' codes, whether they may be part of a special. Every special has such a pair."""
    table = np.zeros((_NOT_ASCII + 1, _NOT_ASCII + 1), dtype=bool)
    for code in [*CODES, "://"]:
        # A small letter before a stop or a comma is in every other sentence.
        pair = min(pairwise(code), key=lambda pair: (pair[0].islower(), pair[0].isalpha()))
        table[min(ord(pair[0]), _NOT_ASCII), min(ord(pair[1]), _NOT_ASCII)] = True
    table[[ord("@"), ord("#")]] = True
    table[ord("["), ord("a") :] = table[_NOT_ASCII, ord("]")] = True
    return table.ravel()


def _suspects(codes: np.ndarray, classes: np.ndarray, notable: np.ndarray) -> np.ndarray:
    pairs, kinds = _telling_pairs(), classes.take(notable)
    before, own, after = (
        np.minimum(codes.take(notable + step, mode="wrap"), _NOT_ASCII) for step in (-1, 0, 1)
    )
    telling = pairs.take(before * (_NOT_ASCII + 1) + own) | pairs.take(own * (_NOT_ASCII + 1) + after)
    telling |= kinds == EMOJI_PART
    telling |= (own == ord(".")) & (before == ord("w")) & (codes.take(notable - 2, mode="wrap") == ord("w"))
    return notable[telling]


def find_specials(codes: np.ndarray, classes: np.ndarray, notable: np.ndarray) -> Specials | None:
    """The pattern reads only those runs between white space that show a sign of one.

    notable: the positions of the characters that are neither plain letters nor spaces.
    """
    suspects = _suspects(codes, classes, notable)
    if not len(suspects):
        return None
    gaps = ((classes == SPACE) | (classes == NEWLINE)).nonzero()[0]
    closing = unique(gaps.searchsorted(suspects))
    starts = np.where(closing > 0, gaps.take(closing - 1) + 1, 0)
    positions = ranges(starts, gaps.take(closing) + 1 - starts)
    matches = compiled(_pattern()).finditer(decode(codes.take(positions)))
    found = [(*match.span(), match.lastgroup, match[0]) for match in matches]
    if not found:
        return None
    firsts, ends, kinds, texts = zip(*found, strict=True)
    return Specials(positions.take(firsts), positions.take(ends), np.array(kinds), list(texts))
