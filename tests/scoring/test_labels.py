import pytest

from spacy_emolex import score

from ..small import small


def labels(texts, lexicon, **settings):
    return score(texts, lexicon, **settings)["emotion"]


def test_thresholds_decide_neutral():
    lexicon = small({"a": (0.4, 0.3), "b": (0.4, 0.1)}, thresholds={"joy": 0.5, "anger": 0.25})
    assert labels(["a", "b", "c"], lexicon) == ["anger", "neutral", None]


def test_a_dimension_is_never_the_label():
    assert labels("a", small({"a": (0.9, 0.1)}, dimensions=["joy"])) == ["anger"]
    assert labels("a", small({"a": (0.9, 0.1)}, dimensions=["joy", "anger"])) == [None]


@pytest.mark.parametrize(
    ("method", "expected"),
    [("vote", ["anger", "joy"]), ("strongest", ["anger", "anger"]), ("top_vote", ["joy", "joy"])],
)
def test_yangs_methods(method, expected):
    lexicon = small({"mixed": (0.3, 0.1), "mild": (0.2, 0), "strong": (0, 0.9)})
    assert labels(["mixed mixed strong", "mild mild strong"], lexicon, method=method) == expected


LONG = small(
    {"glad": (0.8, 0), "cross": (0, 0.9), "table": (0, 0)},
    thresholds={"joy": 0.5, "anger": 0.5},
    sentence_share=0.4,
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Glad. Cross. Table. Cross. Table.", "anger"),
        ("Glad. Table.", "joy"),
        ("Glad. Xqzv. Xqzv. Table.", "joy"),  # only sentences with evidence count
        ("Glad. Table. Table.", "neutral"),
        ("Glad cross table cross table.", "neutral"),
        ("Table. Table.", "neutral"),
    ],
)
def test_a_long_text_is_labelled_if_enough_of_its_sentences_are(text, expected):
    assert labels([text], LONG) == [expected]
    assert labels(["Table. Table.", text, "Glad"], LONG) == ["neutral", expected, "joy"]
    assert labels([text], LONG.with_card(sentence_share=None)) == ["neutral"]
