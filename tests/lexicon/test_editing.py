"""Users' own negators and shifters, by every way of adding and keeping them."""

import pickle

import pytest
import spacy

from spacy_emolex import EmolexError, Lexicon, score

from ..conftest import pipeline
from ..small import JOY, RICH, small

ADDED = {
    "nae": {"negator": True},
    "nowt like": {"like": "not"},
    "Wicked": {"degree": 1.25},
    "pure": {"like": "very"},
    "mind you": {"attention": 0.25, "side": "previous", "until": "sentence"},
    "braw": {"joy": 0.5},
}
JOYS = {
    "nae happy": 0,
    "nowt like happy": 0,
    "wicked great": 0.75,
    "pure great": 0.72,
    "rude, mind you, braw": 0.4,
}


def assert_added(lexicon):
    assert score(list(JOYS), lexicon)["joy"] == pytest.approx(list(JOYS.values()))


def test_in_python():
    assert_added(RICH.edit(add=ADDED))
    assert score("nae happy", RICH)["emotion"] == ["joy"]


@pytest.mark.parametrize("name", ["own.emolex", "own.tsv", "own.csv"])
def test_saved_and_exported(tmp_path, name):
    edited = RICH.edit(add=ADDED)
    (edited.save if name.endswith("emolex") else edited.export)(tmp_path / name)
    assert Lexicon.load(tmp_path / name).card.shifters == edited.card.shifters
    assert_added(tmp_path / name)


def test_in_a_pipeline(rich_path, tmp_path):
    nlp = pipeline(lexicon=rich_path, add=[{"term": term} | row for term, row in ADDED.items()])
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert [doc._.emotions["joy"] for doc in copy.pipe(JOYS)] == pytest.approx(list(JOYS.values()))


def test_in_a_lexicon_without_shifters():
    lexicon = small({"glad": JOY}).edit(
        add={"nae": {"negator": True, "side": "previous"}, "gey": {"degree": 1.5}}
    )
    assert score(["glad nae", "nae glad", "gey glad", "gey, glad"], lexicon)["joy"] == [0, 0.5, 0.75, 0.5]


def test_an_added_shifter_replaces_the_lexicons():
    edited = RICH.edit(add={"very": {"degree": 1.5}, "thanks": {"degree": 1, "own_attention": 1}})
    found = score(
        ["very great", "truly great", "rude, thanks", "rude, many thanks"],
        edited.edit(add={"Very": {"degree": 1.5}}),
    )
    assert found["joy"] == pytest.approx([0.9, 0.72, 0.25, 0.5 * 0.008 / 1.008])


def test_like_finds_a_word_inside_a_pattern():
    edited = RICH.edit(add={"great": {"like": "thanks"}})
    assert score("rude, great", edited)["anger"][0] > 0.55


def test_like_is_read_in_the_pipelines_language(write):
    nlp = pipeline(
        "de", lexicon=str(write("a.csv", "term,joy\nfroh,1\n")), add=[{"term": "ned", "like": "nicht"}]
    )
    assert [doc._.emotion for doc in nlp.pipe(["ned froh", "froh bin i ned", "froh"])] == [
        "neutral",
        "neutral",
        "joy",
    ]


def test_an_added_term_gets_a_valence():
    found = score(
        ["braw", "dreich", "mingin"],
        RICH.edit(
            add={"braw": {"joy": 0.5}, "dreich": {"anger": 0.25}, "mingin": {"valence": -1, "arousal": 0.5}}
        ),
    )
    assert (found["valence"], found["arousal"][2]) == ([0.5, -0.25, -1], 0.5)


def test_an_emotion_may_be_called_like(write):
    lexicon = Lexicon.load(write("votes.csv", "term,like,wow\ncat,1,0\n")).edit(add={"dog": {"like": 0.5}})
    assert (lexicon["dog"], lexicon.card.shifters) == ({"like": 0.5, "wow": 0}, [])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"like": "xqzv"}, "cannot act like 'xqzv'"),
        ({"like": "very", "degree": 2}, "no other field"),
        ({"degree": "much"}, "'word': degree"),
        ({"degree": 50}, "0 to 10"),
        ({"degree": 2, "side": "left"}, "side"),
        ({"degree": 2, "joy": 1}, "joy: there is no such setting"),
    ],
)
def test_a_wrong_shifter_is_named(row, message):
    with pytest.raises(EmolexError, match=message):
        RICH.edit(add={"word": row})
