import pytest

from spacy_emolex import explain

from ..small import ANGER, JOY, small

ROWS = {
    "excited": JOY,
    "happy": JOY,
    "good": JOY,
    "god": JOY,
    "so": (0, 0),
    "disappointed": ANGER,
    "sad": ANGER,
}
ROWS |= {
    "window": (0, 0),
    "exiled": (0, 0),
    "🏃": JOY,
    ":)": JOY,
    "mother": JOY,
    "ador*": JOY,
    "adorn*": ANGER,
}
TIDY = small(ROWS, tidy=True)


def terms(text, lexicon=TIDY):
    return [match.term for match in explain(text, lexicon).matches]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("sooo", "so"),
        ("goooood", "good"),
        ("haaappyyy", "happy"),
        (":-)", ":)"),
        ("🏃\u200d♀️", "🏃"),
        ("mother's", "mother"),
        ("adorable", "ador*"),
        ("adorned", "adorn*"),
    ],
)
def test_every_lexicon_tries_plainer_spellings(text, term):
    assert terms(text, small(ROWS)) == terms(text) == [term]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("exicted", "excited"),
        ("excitted", "excited"),
        ("excted", "excited"),
        ("disappointid", "disappointed"),
    ],
    ids=["misplaced", "too many", "too few", "wrong vowel"],
)
def test_one_slip_is_mended_only_with_tidy(text, term):
    assert (terms(text), terms(text, small(ROWS))) == ([term], [])


@pytest.mark.parametrize(
    "text",
    ["xecited", "exictde", "said", "hippy", "Exicted", "windwo"],
    ids=["first letter", "two slips", "short", "vowel of a short word", "a name", "no feeling"],
)
def test_doubtful_slips_are_left(text):
    assert terms(text) == []


def test_a_known_word_is_never_a_slip():
    assert terms("exiled", small({"exited": ANGER, "exilled": ANGER, "exiled": (0, 0)}, tidy=True)) == [
        "exiled"
    ]


def test_a_word_that_was_left_out_stays_out():
    assert terms("excitted adorable", TIDY.edit(exclude=["excitted", "adorable"])) == []
