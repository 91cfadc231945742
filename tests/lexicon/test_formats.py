import csv
import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_emolex import EmolexError, Lexicon, build_emoticons, score
from spacy_emolex.lexicon import native

from ..conftest import SAMPLES, pipeline

SAVED = Path(__file__).parent / "saved"
NRC = "glad\tjoy\t1\r\nglad\tanger\t0\r\nglad\tpositive\t1\r\nnull\tjoy\t0\r\nnull\tanger\t0\r\nnull\tpositive\t0\r\n"
LIWC = "%\n01\tposemo\n2\tnegemo (Negative)\n%\nglad\t1\nhat*\t\t02\nhatch\t01\nglad\t2\nkind of\t1\n"


@pytest.mark.parametrize(
    ("content", "row"),
    [
        ("\tJOY\tSAD\tfreq\nglad\t0.75\t2.5E-1\t40\n", {"joy": 0.75, "sad": 0.25}),
        ("\r\n" + NRC, {"anger": 0, "joy": 1, "positive": 1}),
        ("A word list.\nTerms of use: 1, 2 and 3.\n.....\n\n" + NRC, {"anger": 0, "joy": 1, "positive": 1}),
        ("word\temotion\temotion-intensity-score\nglad\tjoy\t0.5\nmad\tanger\t1\n", {"anger": 0, "joy": 0.5}),
        ("Notes.\n\nterm\tscore\tAffectDimension\nglad\t0.5\tjoy\nmad\t1\tanger\n", {"anger": 0, "joy": 0.5}),
        (
            "Word\tValence\tArousal\tDominance\nglad\t1\t0.5\t0.75\n",
            {"valence": 1, "arousal": 0.5, "dominance": 0.75},
        ),
        ("a bit\t0\t0\t0\nglad\t1\t-0.5\t0.75\n", {"valence": 1, "arousal": -0.5, "dominance": 0.75}),
        (LIWC, {"posemo": 1, "negemo": 1}),
        ("My words;;\nTerm;Joy;Fear\n\nGlad;0,5;\n", {"joy": 0.5, "fear": 0}),
        ('term,joy,fear,Notes\nglad,0,"0,75",checked\n', {"joy": 0, "fear": 0.75}),
        ("term,a,b,c\nglad,1,0,0.5\n", {"a": 1, "b": 0, "c": 0.5}),
    ],
)
def test_formats_are_known_by_content(write, content, row):
    path = write("lexicon.txt", content)
    assert Lexicon.load(path)["glad"] == row
    assert pipeline(lexicon=str(path))("GLAD")._.emotions == row


def test_nrc_labels(write):
    assert score(["glad", "null", "xqzv"], write("nrc.txt", NRC))["emotion"] == ["joy", "neutral", None]


def test_liwc_wildcards_and_conditions(write):
    with pytest.warns(UserWarning, match="line 10"):
        lexicon = Lexicon.load(write("a.dic", LIWC + "like\t<of>1/2\n"))
    assert score(["hateful", "hatch", "kind of", "ha", "like"], lexicon)["emotion"] == [
        "negemo",
        "posemo",
        "posemo",
        None,
        None,
    ]
    assert score(["hateful", "hatred"], lexicon.edit(exclude=["hateful"]))["emotion"] == [None, "negemo"]


@pytest.mark.parametrize(
    "word", ["null", "nan", "true", "NA", "root", "number", "Wut", "страх", "可惡", "e-mail", "007"]
)
def test_every_word_matches(write, word):
    assert (
        pipeline(lexicon=str(write("a.tsv", f"term\tjoy\n{word}\t1\nother\t0\n")))(
            f"({word.upper()})"
        )._.emotion
        == "joy"
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,joy,fear\nglad,1,0\nsad,lots,0\n", "line 3: 'lots' in column 'joy' is not a number"),
        ("term,joy,fear\nglad,high,0\n", "line 2: 'high'"),
        ("term,joy\nglad,1\nglad,0\n", "line 3: 'glad' has other scores on line 2"),
        ("term,joy,weight\nglad,1,-1\n", "line 2: the weight of 'glad' is negative"),
        ("term,joy\n,1\n", "line 2: the row has scores but no term"),
        ("term,joy\n", "no terms"),
        ("just words\nand more\n", "not a lexicon"),
        ("glad\tjoy\tn/a\n" + NRC, "line 1: 'n/a'"),
        (NRC + "sad\tjoy\n", "line 7"),
        (LIWC + "odd\t9\n", "line 10: category 9"),
    ],
)
def test_bad_lexicons(write, content, message):
    with pytest.raises(EmolexError, match=f"mine.txt.*{message}"):
        Lexicon.load(write("mine.txt", content))


def assert_same(a, b):
    assert (a.terms, a.emotions, a.card, list(a.arrays())) == (b.terms, b.emotions, b.card, list(b.arrays()))
    for name, array in a.arrays().items():
        np.testing.assert_array_equal(array, b.arrays()[name])


@pytest.mark.parametrize(
    "make", [lambda: Lexicon.load("en"), lambda: build_emoticons(SAMPLES / "posts.txt", svm=25)]
)
def test_export_keeps_everything(make, tmp_path):
    lexicon = make()
    lexicon.export(tmp_path / "a.tsv")
    assert_same(Lexicon.load(tmp_path / "a.tsv"), lexicon)


def test_an_edit_in_a_spreadsheet(emolex, tmp_path):
    emolex("export", "en", "-o", tmp_path / "a.tsv", "--exclude", "cancer")
    with (tmp_path / "a.tsv").open(encoding="utf-8", newline="") as stream:
        header, *rows = csv.reader(stream, delimiter="\t")
    rows = [[row[0], *(cell.replace(".", ",") for cell in row[1:])] for row in reversed(rows)] + [
        ["xqzv", "1"]
    ]
    with (tmp_path / "b.csv").open("w", encoding="utf-16", newline="") as stream:
        csv.writer(stream, delimiter=";").writerows([header, *rows])
    texts = ["I am not happy :( =)", "The table has four legs.", "fed up"]
    assert score(texts, tmp_path / "b.csv") == score(texts)
    assert score(["xqzv", "cancer"], tmp_path / "b.csv")["emotion"] == ["anger", None]


def test_edit(tiny):
    edited = tiny.edit(exclude=["UP"], add={"Happy": {"anger": 0.5}, "over it": {"anger": 1, "weight": 3}})
    assert score(["fed up", "happy", "good over it"], edited)["anger"] == [0, 0.5, 0.75]
    assert tiny["happy"] == {"joy": 1, "anger": 0}


def rewritten(lexicon, **members):
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(lexicon.to_bytes())) as old,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, members.get(name.split(".")[0], old.read(name)))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"emolex": json.dumps({"format": 2})}, "format version 2.*Upgrade"),
        (
            {"emolex": json.dumps({"format": 1, "emotions": ["a", "b"], "card": {"thresholds": 3}})},
            "card is damaged",
        ),
        ({"rows": bytes(10**7)}, "over the limit"),
        ({"weights": bytes(3 * 10**7)}, "over the limit"),
        ({"rows": np.full(20, np.nan, "<f4").tobytes()}, "finite"),
        ({"terms": "[1, 2]"}, "corrupt"),
    ],
)
def test_damaged_files_are_refused(tiny, write, members, message):
    with pytest.raises(EmolexError, match=f"a.emolex.*{message}"):
        Lexicon.load(write("a.emolex", rewritten(tiny, **members)))


@given(st.data())
def test_any_cut_or_changed_byte_is_refused_or_harmless(tiny, tmp_path_factory, data):
    whole, path = bytearray(tiny.to_bytes()), tmp_path_factory.getbasetemp() / "any.emolex"
    at = data.draw(st.integers(0, len(whole) - 1))
    path.write_bytes(whole[:at])
    with pytest.raises(EmolexError):
        Lexicon.load(path)
    whole[at] ^= data.draw(st.integers(1, 255))
    path.write_bytes(whole)
    try:
        assert_same(Lexicon.load(path), tiny)
    except EmolexError as error:
        assert "any.emolex" in str(error)


def test_bytes_round_trip(tiny):
    assert_same(native.from_bytes(tiny.to_bytes(), "tiny"), tiny)


def test_files_saved_in_format_1_still_open():
    """Never regenerate these: they stand for what users have saved."""
    lexicon = Lexicon.load(SAVED / "format1.emolex")
    assert (lexicon["happy"], lexicon.card.thresholds) == ({"joy": 1, "anger": 0}, {"joy": 0.25})
    nlp = pipeline()
    nlp.get_pipe("emolex").from_disk(SAVED / "format1_component")
    for doc in (
        nlp("Not happy. Fed up"),
        *DocBin().from_disk(SAVED / "format1.spacy").get_docs(spacy.Vocab()),
    ):
        assert doc._.emotions == {"joy": 0, "anger": 0.75}
        assert [token._.emotion_weight for token in doc] == [0, 0.5, 0, 0.25, 0.25]
        assert ([s["label"] for s in doc._.sentence_labels], doc._.emotion_coverage) == (
            ["anger", "anger"],
            0.75,
        )
