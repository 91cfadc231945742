import numpy as np
import pandas as pd
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from spacy_emolex import EmolexError, about

from ..conftest import pipeline


def mentions(texts, lexicon, **options):
    return about({"text": texts}, lexicon, **options).mentions


@pytest.fixture(scope="module")
def blank(moods_path):
    return pipeline(lexicon=moods_path)


def context(nlp, text, name):
    return (
        nlp(text)
        .char_span(text.index(name), text.index(name) + len(name), alignment_mode="expand")
        ._.emotion_context
    )


@pytest.mark.parametrize(
    "text",
    [
        "I am angry with Ann but Bob was lovely",
        "Although Ann was rude, Bob was lovely.",
        "Bob was lovely, though Ann was rude.",
        "Ann was very rude and Bob was lovely",
        "Lovely Bob, rude Ann",
        "Ann was rude. Bob was lovely.",
    ],
)
def test_each_name_gets_its_own_clause(blank, text):
    ann, bob = (context(blank, text, name) for name in ("Ann", "Bob"))
    assert (ann["label"], bob["label"]) == ("anger", "joy")
    assert ann["valence"] < -0.4 < 0.4 < bob["valence"]


def test_a_context_is_its_sentence_without_the_mention(blank):
    assert context(blank, "Ann, Bob and Cy were lovely", "Ann")["valence"] == pytest.approx(0.8)
    assert context(blank, "the rude bar was lovely", "rude bar")["valence"] == pytest.approx(0.8, abs=0.01)
    alone = context(blank, "It was rude. Ann left. It was lovely.", "Ann")
    assert (alone["valence"], alone["start_char"], alone["end_char"]) == (None, 13, 22)
    assert context(blank, "Ann left. It was lovely.", "Ann left.")["valence"] is None


@given(
    st.lists(
        st.sampled_from(["Ann", "rude", "lovely", "fed up", "but", "not", ",", ".", "\n\n", "!"]), max_size=10
    ),
    st.integers(0, 10),
)
def test_the_report_agrees_with_the_extension(blank, moods, words, at):
    text = " ".join([*words[:at], "Bob", *words[at:]])
    expected, (row,) = (
        context(blank, text, "Bob"),
        about({"text": ["lovely", text, "rude"]}, moods, names="Bob").rows,
    )
    assert 0 <= expected["start_char"] <= text.index("Bob") < expected["end_char"] <= len(text)
    assert row["anger"] == pytest.approx(expected["emotions"]["anger"], abs=1e-6)


def test_intervals_are_over_documents(moods):
    texts = ["Ann is rude. " * 9, "Ann is lovely.", "Ann is unkind. Ann is lovely.", "Bob is rude."]
    row = about({"text": texts}, moods, names="Ann,Bob").rows[0]
    each = [-0.72, 0.8, 0.2]
    assert (row["name"], row["mentions"], row["documents"]) == ("Ann", 12, 3)
    assert row["valence"] == pytest.approx(np.mean(each))
    assert (row["valence_low"], row["valence_high"]) == pytest.approx(
        stats.t.interval(0.95, 2, np.mean(each), stats.sem(each))
    )


def test_aliases_and_plain_variants(moods):
    texts = [
        "MOBY-DICK, moby\ndick's and the White Whale",
        "#Beyonce, Beyoncé’s, AT&T",
        "Annex, Moby. Dick",
        "我恨东京人",
    ]
    found = mentions(texts, moods, names="Moby Dick=White Whale|Whale,Beyoncé,AT&T,Ann,东京")
    assert found == {"Moby Dick": 3, "Beyoncé": 2, "AT&T": 1, "东京": 1}


def test_capitals_that_make_a_name(moods):
    texts = ["Will will tell us of the US, and ryanair"]
    result = about({"text": texts}, moods, names=["Will", "US", "Ryanair", "Zed"])
    assert result.mentions == {"Will": 1, "US": 1, "Ryanair": 1}
    assert "'Will' also stands 1 time in small letters" in repr(result)
    assert "Never mentioned: Zed." in repr(result)
    assert mentions(texts, moods, names="will,Ryanair", match_case=True) == {"will": 2}


def test_names_from_a_file_or_a_dict(moods, write):
    file = write("names.csv", 'name,aliases\nAnn,Annie,"Lee, A."\n\nBob = Rob | Bobby\n')
    for names in (file, str(file), {"Ann": ["Annie", "Lee, A."], "Bob": "Rob|Bobby"}):
        assert mentions(["Annie, Bobby, Lee, A. and a name"], moods, names=names) == {"Ann": 2, "Bob": 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "one of --entities"),
        ({"names": "Ann", "nouns": True}, "one of --entities"),
        ({"names": "nmes.txt"}, "nmes.txt: no such file"),
        ({"names": " , "}, "lists no name"),
        ({"names": "Ann=A,Amy=a"}, "stands for both"),
        ({"names": "Zed"}, "no mention was found"),
        ({"names": "Ann", "groups": "a"}, "--by"),
        ({"nouns": True, "model": "xx_missing"}, "spacy download xx_missing"),
        ({"nouns": True, "model": spacy.blank("en")}, "parts of speech"),
        ({"entities": "ORG", "model": spacy.blank("en")}, "no entities called 'ORG'"),
    ],
)
def test_refusals(moods, options, message):
    with pytest.raises(EmolexError, match=message):
        about({"text": ["Ann is rude"]}, moods, **options)


def test_entities_merge_where_there_is_little_doubt(moods):
    nlp = spacy.blank("en")
    labels = {
        "PERSON": ["Ann Lee", "Ann B. Lee's", "Tom Lee", "Lee", "Bob Fox", "Sue Fox", "Fox", "Jo Paris"],
        "ORG": ["the U.N.", "UN", "Paris"],
    }
    nlp.add_pipe("entity_ruler").add_patterns(
        [{"label": k, "pattern": n} for k, names in labels.items() for n in names]
    )
    texts = ["Ann Lee"] * 3 + [
        "Ann B. Lee's",
        "Lee",
        "Tom Lee, or Lee",
        "Bob Fox",
        "Sue Fox",
        "Fox",
        "the U.N. , UN",
        "Jo Paris",
        "Paris",
    ]
    found = mentions(texts, moods, entities="PER,org", model=nlp)
    assert found == {"Ann Lee": 5, "Tom Lee": 2, "U.N.": 2} | dict.fromkeys(
        ["Bob Fox", "Sue Fox", "Fox", "Jo Paris", "Paris"], 1
    )


def test_nouns_leave_their_adjectives_to_the_context(moods, tagger):
    result = about(
        {"text": ["We had a rude waiter.", "The waiters were rude.", "The noise level was lovely."]},
        moods,
        nouns=True,
        model=tagger(),
    )
    assert [(row["name"], row["mentions"], row["words"]) for row in result.rows] == [
        ("waiter", 2, ["rude"]),
        ("noise level", 1, ["lovely"]),
    ]


def test_the_command_by_group(emolex, moods_path, write, tmp_path):
    table = write(
        "a.csv",
        "text,g\nHi. Ann was unkind. Bye.,x\n=Ann was very rude,x\n=Ann was very rude,x\nAnn was lovely,y\n",
    )
    printed = emolex(
        "about", table, "--names", "Ann", "--by", "g", "-l", moods_path, "-o", tmp_path / "out.png"
    ).out
    saved = pd.read_csv(tmp_path / "out.csv", keep_default_na=False)
    assert "Ann, y: Ann was lovely" in printed
    assert saved.loc[0, ["group", "mentions", "sentence_1", "sentence_2", "sentence_3"]].tolist() == [
        "x",
        3,
        "'=Ann was very rude",
        "Ann was unkind.",
        "",
    ]


def test_a_books_paragraphs_are_its_documents(moods, write):
    paragraph = "The morning came on slowly over the harbour, and all the while Ann\nLee was as rude as she could manage to be to the whole of the crew\nof that ship.\n\n"
    book = write(
        "a.txt",
        "By Ann Lee\n*** START OF THE BOOK ***\n\n" + paragraph * 3 + "*** END OF THE BOOK ***\nAnn Lee",
    )
    result = about(book, moods, names="Ann Lee")
    assert (result.rows[0]["mentions"], result.rows[0]["documents"]) == (3, 3)
    assert [(s["sentence"], s["source"]) for s in result.sentences] == [
        (" ".join(paragraph.split()), f"{book}, line 4")
    ]


def test_a_lexicon_with_no_valence(tiny):
    result = about({"text": ["Ann is happy", "Bob is furious"]}, tiny, names="Ann,Bob", emotions="anger")
    assert [(row["anger"], row["words"]) for row in result.rows] == [(0, []), (1, ["furious"])]
    assert [panel.get_title("left") for panel in result.plot().axes] == ["anger"]
