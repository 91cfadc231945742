import pytest

from spacy_emolex import EmolexError
from spacy_emolex.corpora.labelled import read_corpus
from spacy_emolex.tables.reading import open_tables


def kind_of(joy, fear, targets="auto"):
    [table] = open_tables({"text": ["a", "b", "c"], "joy": joy, "fear": fear})
    return read_corpus(table, None, {"joy": "joy", "fear": "fear"}, None, targets).kind


def test_votes_and_intensities_are_told_apart():
    assert kind_of([85, 4, 0], [0, 0, 100]) == "intensities"
    assert kind_of([850, 4, 0], [0, 0, 31]) == "votes"


def test_doubt_asks_for_targets():
    with pytest.raises(EmolexError, match="--targets"):
        kind_of([40, 4, 0], [0, 0, 31])
    assert kind_of([40, 4, 0], [0, 0, 31], "votes") == "votes"
