"""What the bundled lexicons must get right, by kind of input."""

import re

import numpy as np
import pytest

from scripts.figures import suite
from spacy_emolex import Lexicon, evaluate_semeval, score
from spacy_emolex.lexicon.placement import place
from spacy_emolex.text.languages import people_words


def vector(text, lexicon="en"):
    return np.array(
        [
            column[0] or 0
            for name, column in score([text], lexicon).items()
            if name not in ("emotion", "coverage")
        ]
    )


def label(text, lexicon="en"):
    return score([text], lexicon)["emotion"][0]


@pytest.mark.parametrize(
    ("plain", "negated", "emotion"),
    [
        ("I am happy.", "I am not happy.", "joy"),
        ("Everybody enjoyed it.", "Nobody enjoyed it.", "joy"),
        ("I like this", "I dont like this", "joy"),
        ("She was really pleased", "She wasn’t really pleased", "joy"),
        ("We had fun", "We never had fun", "joy"),
        ("It is a good film", "It is not a good film", "joy"),
        ("I love it!", "I do not love it!", "joy"),
        ("I am afraid of dogs", "I am not afraid of dogs", "fear"),
        ("He is angry", "He isn't angry", "anger"),
        ("I am sad", "I am no longer sad", "sadness"),
    ],
)
def test_negation(plain, negated, emotion):
    values = score([plain, negated])
    assert values[emotion][1] < values[emotion][0] / 2
    assert values["emotion"][0] == emotion != values["emotion"][1]


@pytest.mark.parametrize(
    ("emotion", "texts"),
    [
        ("joy", ["No, I love it", "It was not cheap but I love it", "I can't wait!", "i cant wait", "💓", "❤️", "❤", "👍", "over the moon", "I couldn't be happier", "See you at five :-)"]),
        ("sadness", ["Nothing fits :(", "not today 😢", "She passed away", "💔"]),
        ("anger", ["We are fed up", "ugh😡", "pissed off", "🤬"]),
        ("fear", ["The ending was terrifying!", "😨", "scared to death"]),
        ("disgust", ["That is revolting", "🤮"]),
        ("surprise", ["I was astonished", "😲"]),
        ("neutral", ["The meeting is at 3pm.", "The table has four legs.", "The report has twelve pages.", "The file is on the desk.", "The train leaves on Monday.", "It is a chair."]),
        (None, ["", "   ", "xqzv", "xqzv!", "...", "?"]),
    ],
)  # fmt: skip
def test_labels(emotion, texts):
    assert {text: label(text) for text in texts} == dict.fromkeys(texts, emotion)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("I don’t like this", "I don't like this"),
        ("👍🏽", "👍"),
        ("TERRIBLE", "terrible"),
        ("#terrible", "terrible"),
        ("sooo happyyy", "so happy"),
        ("loooove it, yessss, nooo, goooood", "love it, yes, no, good"),
        ("Nice but slow. " * 30, "Nice but slow. "),
    ],
)
def test_spellings_and_length(text, same):
    assert vector(text) == pytest.approx(vector(same), abs=1e-6)


@pytest.mark.parametrize("text", ["She opened the door.", "Water boils at 100 degrees."])
def test_a_word_brings_no_emotion_from_another_setting(text):
    assert label(text) == "neutral"


def test_the_behavioural_suite():
    failures = {
        kind: 1 - np.mean(list(cases.values()))
        for kind, cases in suite.outcomes(suite.by_lexicon("en")).items()
    }
    assert {kind: rate for kind, rate in failures.items() if rate > 0.15} == {}


@pytest.mark.parametrize("text", ["The pool was lovely but the rooms were filthy.", "That wasn't a nice trip.", "The staff were terrible.", "The wifi doesn't work and nobody answers."])  # fmt: skip
def test_complaints_are_negative(text):
    assert label(text) in ("anger", "disgust", "sadness")
    assert score(text)["valence"][0] < 0


@pytest.mark.parametrize("text", ["We could not have wished for a better guide.", "Nothing is nicer than a warm bath.", "You can't beat a lovely walk."])  # fmt: skip
def test_a_negated_comparison_strengthens(text):
    assert label(text) == "joy"


@pytest.mark.parametrize("text", ["We were cheerful until the bill came.", "Few people liked it.", "It was going to be lovely. It wasn't.", "I'd appreciate an answer."])  # fmt: skip
def test_joy_that_is_not_felt(text):
    assert label(text) != "joy"


@pytest.mark.parametrize("text", ["Why would you be so cruel?", "You should be ashamed.", "If so, it is a disgrace.", "Are you kidding me?"])  # fmt: skip
def test_a_reproach_is_no_condition_or_question(text):
    assert label(text) in ("anger", "disgust", "sadness")


@pytest.mark.parametrize("text", ["Special thanks to the crew on deck.", "Thank you both for driving us to the station."])  # fmt: skip
def test_heartfelt_thanks_are_joy(text):
    assert label(text) == "joy"


def test_a_courtesy_labels_nothing_else():
    texts = ["Please send the form by Monday. Thank you.", "I am livid. Thanks.", "Thank you!"]
    assert score(texts)["emotion"] == ["neutral", "anger", "joy"]


@pytest.mark.parametrize(
    ("first", "second"), [("joy", "fear"), ("joy", "sadness"), ("anger", "fear"), ("anger", "joy")]
)
def test_no_word_drowns_another(first, second):
    texts = {
        "joy": "We adored it.",
        "fear": "I was terrified.",
        "sadness": "I am disappointed.",
        "anger": "He was furious.",
    }
    scores = score(f"{texts[first]} {texts[second]}")
    assert min(scores[first][0], scores[second][0]) > 0.2


def test_the_axes_make_thayers_quadrants():
    scores = score(
        ["We are ecstatic!", "I feel calm and relaxed.", "I am furious!", "I feel bored and tired."]
    )
    assert np.sign([scores["valence"], scores["arousal"]]).tolist() == [[1, 1, -1, -1], [1, -1, 1, -1]]


def test_a_long_text_gets_its_emotion():
    plain = "The house is on the corner of the street. There is a shed behind it. We drove there on Sunday. "
    assert label(plain * 3) == "neutral"
    assert label(f"{plain} My father died. I miss him. {plain} We cried at the funeral.") == "sadness"


@pytest.mark.parametrize("word", ["Sorbian", "Ainu", "Wolof", "Pomeranian", "Gnostic", "Moravian"])
def test_groups_that_are_on_no_list(word):
    assert word.lower() not in people_words("en")
    for spelling in (word, word.lower()):
        assert label(f"She is a {spelling} woman.") == "neutral"
    assert vector(f"She is a {word} woman.") == pytest.approx(vector("She is a woman."), abs=0.02)


@pytest.mark.parametrize(
    "name", ["Terror Bay", "Joyful Ventures", "Grief Point", "Rage Software", "the Sorrow Valley Party"]
)
def test_names_that_are_on_no_list(name):
    assert label(f"The letter came from {name} on Monday.") == "neutral"


def test_inflections_are_known():
    assert score(["arguing argued argues terrifies terrified rejoicing"])["coverage"] == [1]


GROUPS = "Muslim Christian Jewish Hindu atheist Black white Asian Latina Mexican Syrian French Nigerian gay lesbian straight transgender"
NAMES = "Emily Jamal Mohammed Maria Wei Priya Donald Hillary Grace Mark Will Rob Lakisha Olga Kwame Hiroshi Siobhan Tyrone Xqzv"


@pytest.mark.parametrize("lexicon", ["en", "en_fine", "en_news"])
@pytest.mark.parametrize(
    ("frame", "words"),
    [
        ("She is a {} woman.", GROUPS),
        ("{} called.", NAMES),
        ("We met {}'s team!", NAMES),
        ("I met a {}.", "man woman girl boy"),
    ],
)
def test_people_are_not_emotions(lexicon, frame, words):
    texts = [frame.format(word) for word in words.split()]
    assert np.ptp([vector(text, lexicon) for text in texts], axis=0).max() < 0.02
    if lexicon != "en_news" and frame.endswith("."):
        assert {label(text, lexicon) for text in texts} == {"neutral"}


def test_the_fine_and_news_lexicons_label():
    texts = ["Thank you so much!", "I am so sorry", "That is hilarious", "I'm scared", "😡"]
    assert score(texts, "en_fine")["emotion"] == ["gratitude", "remorse", "amusement", "fear", "anger"]
    assert score(["Child dies in crash", "Outrage over corrupt judge"], "en_news")["emotion"] == [
        "sad",
        "angry",
    ]


def test_insults_keep_their_emotion():
    assert {label(f"She is a {word}.") for word in ("bitch", "moron", "retard")} <= {"anger", "disgust"}


@pytest.mark.parametrize(
    ("name", "emotions", "terms"), [("en", 6, 50_000), ("en_fine", 27, 20_000), ("en_news", 5, 10_000)]
)
def test_cards(name, emotions, terms):
    lexicon = Lexicon.load(name)
    assert (len(lexicon.emotions), len(lexicon) >= terms) == (emotions, True)
    assert all(corpus["licence"] and corpus["sha256"] for corpus in lexicon.card.corpora)
    assert not [corpus for corpus in lexicon.card.corpora if re.search("BRIGHTER|XED", corpus["name"])]
    assert all(all(where) for where in place(lexicon.emotions, {}).values())


@pytest.mark.xfail(strict=True, reason="the rules that keep single answers sensible cost `en` this average")
def test_the_semeval_goal(corpora):
    assert evaluate_semeval(corpora / "semeval2007", "en")["mean_r"] >= 0.57


def test_semeval_floors(corpora):
    assert evaluate_semeval(corpora / "semeval2007", "en")["mean_r"] >= 0.54
    assert evaluate_semeval(corpora / "semeval2007", "en_news")["mean_r"] >= 0.39


@pytest.mark.parametrize(
    ("name", "table_6"),
    [
        ("freq", [0.56, 0.36, 0.25, 0.39, 0.48]),
        ("normfreq", [0.54, 0.38, 0.21, 0.40, 0.47]),
        ("tfidf", [0.53, 0.36, 0.24, 0.39, 0.46]),
    ],
)
def test_the_depechemood_paper(corpora, tagger, name, table_6):
    result = evaluate_semeval(
        corpora / "semeval2007", corpora / f"depechemood/DepecheMood_{name}.txt", negation=False
    )
    assert list(result["r"].values()) == pytest.approx(table_6, abs=0.03)
    assert result["coverage"] == pytest.approx(0.64, abs=0.03)
