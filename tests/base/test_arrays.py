import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex.base.arrays import filled_ranges, ranges


@given(st.lists(st.tuples(st.integers(0, 1000), st.integers(1, 9)), min_size=1))
def test_both_kinds_of_ranges_give_every_position(runs):
    expected = [at for start, length in runs for at in range(start, start + length)]
    starts, lengths = np.array(runs, dtype=np.int32).T
    assert filled_ranges(starts, lengths).tolist() == ranges(starts, lengths).tolist() == expected
