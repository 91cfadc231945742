"""Each language's grammar, with a user's own lexicon that names no language."""

import pytest
import spacy

from spacy_emolex import score
from spacy_emolex.base.files import DATA
from spacy_emolex.scoring.scorer import Scorer
from spacy_emolex.text.languages import language
from spacy_emolex.text.shifters import Shifter

from ..small import ANGER, JOY, small


def label(lang, term, text):
    return score(text, small({term: JOY}), lang=lang)["emotion"][0]


@pytest.mark.parametrize(
    ("lang", "term", "plain", "negated"),
    [
        ("de", "liebe", "Ich liebe dich.", "Ich liebe dich nicht."),
        ("de", "froh", "Ich bin froh.", "Ich bin nicht froh."),
        ("de", "freue mich", "Ich freue mich.", "Ich freue mich gar nicht."),
        ("nl", "hou", "Ik hou van je.", "Ik hou niet van je."),
        ("hi", "खुश", "मैं खुश हूँ।", "मैं खुश नहीं हूँ।"),
        ("fr", "aime", "J'aime ça.", "Je n'aime pas ça."),
        ("fr", "aime", "J’aime ça.", "J’aime pas ça."),
        ("fr", "heureux", "Je suis plus heureux.", "Je ne suis plus heureux."),
        ("it", "amore", "È l'amore.", "Non è l'amore."),
        ("es", "feliz", "Sin duda feliz.", "No estoy feliz."),
        ("pt", "feliz", "Estou feliz.", "Não estou feliz."),
        ("ru", "рад", "Я рад.", "Я не рад."),
        ("uk", "радий", "Я радий.", "Я не радий."),
        ("tr", "mutlu", "Çok mutlu.", "Mutlu değilim."),
        ("zh", "高兴", "我特别高兴", "我不高兴"),
        ("zh", "高兴", "未来会高兴", "别高兴"),
        ("zh", "高兴", "我无比高兴", "我没有高兴"),
    ],
)
def test_negation(lang, term, plain, negated):
    assert (label(lang, term, plain), label(lang, term, negated)) == ("joy", "neutral")


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("de", "Ich liebe dich, nicht ihn.", "joy"),
        ("de", "Ich liebe dich und bin nicht wütend.", "joy"),
        ("de", "Froh nicht wütend", "joy"),
        ("xx", "not liebe", "joy"),
    ],
)
def test_a_negator_stays_in_its_place(lang, text, expected):
    found = score(text, small({"liebe": JOY, "froh": JOY, "wütend": ANGER}), lang=lang)
    assert (found["emotion"], found["anger"]) == ([expected], [0])


@pytest.mark.parametrize(
    ("lang", "term", "spellings"),
    [
        ("fr", "énervé", ["enerve", "ÉNERVÉ", "e\u0301nerve\u0301"]),
        ("fr", "cœur", ["coeur"]),
        ("es", "alegría", ["alegria"]),
        ("pt", "ótimo", ["otimo"]),
        ("de", "Spaß", ["Spass", "SPASS"]),
        ("de", "Spass", ["Spaß"]),
        ("de", "schön", ["schoen"]),
        ("ru", "весёлый", ["веселый"]),
        ("ru", "веселый", ["ВЕСЁЛЫЙ"]),
        ("zh", "高兴", ["高興"]),
        ("zh", "高興", ["高兴"]),
        ("tr", "iyi", ["İYİ", "İyi"]),
        ("tr", "ılık", ["ILIK"]),
    ],
)
def test_spellings_are_alike(lang, term, spellings):
    assert {label(lang, term, text) for text in spellings} == {"joy"}


def test_a_spelling_that_is_another_word_stays_that_word():
    lexicon = small({"schön": JOY, "schon": (0, 0)})
    assert score(["schön", "schon", "schoen"], lexicon, lang="de")["emotion"] == ["joy", "neutral", "joy"]


def test_a_stem_covers_inflections():
    assert {label("de", "glücklich*", text) for text in ("glücklich", "glückliche", "Glücklichsten")} == {
        "joy"
    }
    assert label("de", "glücklich*", "gluecklichen") == "joy"


@pytest.mark.parametrize(
    ("lang", "text"), [("hi", "sad। नहीं। glad"), ("ar", "sad؟ glad"), ("es", "¿sad no? glad")]
)
def test_the_component_finds_the_languages_sentences(tmp_path, lang, text):
    small({"glad": JOY, "sad": ANGER}).save(tmp_path / "own.emolex")
    nlp = spacy.blank(lang)
    nlp.add_pipe("emolex", config={"lexicon": str(tmp_path / "own.emolex")})
    assert [sentence["label"] for sentence in nlp(text)._.sentence_labels if sentence["label"]] == [
        "anger",
        "joy",
    ]


def test_the_lexicons_own_language_wins():
    lexicon = small({"froh": JOY}, lang="de")
    assert score(["nicht froh", "not froh"], lexicon, lang="en")["emotion"] == ["neutral", "joy"]


def test_the_first_edition_keeps_its_grammar():
    old = small({"liebe": JOY}, lang="de", edition=1)
    assert score("Ich liebe dich nicht.", old)["emotion"] == ["joy"]
    assert score("Ich liebe dich nicht.", old.with_card(edition=2))["emotion"] == ["neutral"]


@pytest.mark.parametrize("lang", sorted(path.stem for path in (DATA / "languages").glob("*.json")))
def test_every_languages_data_can_be_used(lang):
    shifters = [Shifter(**fields) for fields in language(lang).shifters]
    lexicon = small({"xqzv": JOY}, *shifters, lang=lang).with_card()  # which checks each field
    assert Scorer(lexicon).table(["xqzv"])["joy"] == [0.5]
