import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex import score
from spacy_emolex.base.arrays import offsets_of
from spacy_emolex.scoring.phrases import Phrases, longest_first

from ..small import ANGER, JOY, small


@given(
    st.sets(st.lists(st.integers(1, 3), min_size=2, max_size=4).map(tuple), min_size=1, max_size=6),
    st.lists(st.integers(0, 3), max_size=30),
)
def test_phrases_match_longest_first(phrases, ids):
    offsets = offsets_of(list(map(len, phrases)))
    index = Phrases(np.concatenate(list(phrases)), offsets[:-1], offsets[1:])
    numbers = dict(zip(phrases, index.numbers, strict=True))
    expected, taken = set(), set()
    for length in (4, 3, 2):
        for start in range(len(ids) - length + 1):
            span, words = set(range(start, start + length)), tuple(ids[start : start + length])
            if words in numbers and not span & taken:
                taken |= span
                expected.add((start, start + length, numbers[words]))
    runs = [spans.take(np.isin(spans.values, index.numbers)) for spans in index.find(np.array([*ids, 0]))]
    assert set(zip(*longest_first(runs, len(ids) + 1), strict=True)) == expected


def test_a_long_chain_of_overlaps_is_paired_from_its_start():
    found = score("ha " * 1001, small({"ha ha": JOY, "ha": ANGER}))
    assert found["joy"][0] / found["anger"][0] == pytest.approx(500)
