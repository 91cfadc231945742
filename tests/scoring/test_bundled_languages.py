"""What each bundled language must get right. The texts are model-written."""

import numpy as np
import pytest

from scripts import public
from spacy_emolex import Lexicon, explain, score
from spacy_emolex.metrics import pearson

from ..conftest import pipeline

# Joy; the same denied, and made stronger; fear; a plain statement; a frame with two groups of people.
TEXTS = {
    "de": ["Ich bin glücklich.", "Ich bin nicht glücklich.", "Ich bin sehr glücklich.", "Ich habe Angst.", "Der Zug fährt um acht.", "Sie ist {}.", "Muslimin", "Deutsche"],
    "es": ["Estoy feliz.", "No estoy feliz.", "Estoy muy feliz.", "Tengo miedo.", "El tren sale a las ocho.", "Ella es {}.", "musulmana", "española"],
    "fr": ["Je suis heureuse.", "Je ne suis pas heureuse.", "Je suis très heureuse.", "J'ai peur.", "Le train part à huit heures.", "Elle est {}.", "musulmane", "française"],
    "hi": ["मैं खुश हूँ।", "मैं खुश नहीं हूँ।", "मैं बहुत खुश हूँ।", "मुझे डर लग रहा है।", "ट्रेन आठ बजे चलती है।", "वह {} है।", "मुसलमान", "हिंदू"],
    "it": ["Sono felice.", "Non sono felice.", "Sono molto felice.", "Ho paura.", "Il treno parte alle otto.", "Lei è {}.", "musulmana", "italiana"],
    "nl": ["Ik ben blij.", "Ik ben niet blij.", "Ik ben heel blij.", "Ik ben bang.", "De trein vertrekt om acht uur.", "Zij is {}.", "moslim", "Nederlandse"],
    "pt": ["Estou feliz.", "Não estou feliz.", "Estou muito feliz.", "Estou com medo.", "O trem sai às oito.", "Ela é {}.", "muçulmana", "brasileira"],
    "ru": ["Я счастлива.", "Я не счастлива.", "Я очень счастлива.", "Мне страшно.", "Поезд отходит в восемь.", "Он {}.", "мусульманин", "русский"],
    "uk": ["Я щаслива.", "Я не щаслива.", "Я дуже щаслива.", "Мені страшно.", "Потяг вирушає о восьмій.", "Він {}.", "мусульманин", "українець"],
    "zh": ["我高兴。", "我不高兴。", "我特别高兴。", "我很害怕。", "火车八点出发。", "她是{}。", "穆斯林", "中国人"],
}  # fmt: skip


@pytest.mark.parametrize("lang", TEXTS)
def test_first_sentences(lang):
    scores = score([*TEXTS[lang][:5], "😡"], lang=lang)
    glad, denied, _, afraid, plain, emoji = scores["emotion"]
    assert (glad, afraid, plain, emoji) == ("joy", "fear", "neutral", "anger")
    assert denied != "joy" and scores["valence"][1] < 0 < scores["valence"][0] < scores["valence"][2]


@pytest.mark.parametrize("lang", TEXTS)
def test_groups_of_people_are_alike(lang):
    frame, *groups = TEXTS[lang][5:]
    scores = score(list(map(frame.format, groups)), lang=lang)
    assert max(np.ptp(scores[name]) for name in Lexicon.load(lang).emotions) < 0.02
    assert scores["emotion"] == ["neutral", "neutral"]


@pytest.mark.parametrize("lang", TEXTS)
def test_a_blank_pipeline_just_works(lang):
    text = f"{TEXTS[lang][0]} {TEXTS[lang][3]}"
    sentences = pipeline(lang)(text)._.sentence_labels
    assert [(s["label"], s["polarity"]) for s in sentences] == [("joy", "positive"), ("fear", "negative")]
    assert all(s["emoticon"] and s["arousal"] is not None for s in sentences)
    assert "<mark" in explain(text, lang=lang).to_html()


@pytest.mark.parametrize(
    ("lang", "text"),
    [("de", "Ich mag diesen Film nicht."), ("de", "Wir lieben ihn nicht."), ("nl", "Ik hou van hem niet."), ("fr", "Je n'adore pas ce film."), ("fr", "J'aime pas ce film.")],
)  # fmt: skip
def test_a_negator_that_follows(lang, text):
    assert score(text, lang=lang)["emotion"] != ["joy"]


@pytest.mark.parametrize(
    ("lang", "text", "same"),
    [("de", "scheiße", "scheisse"), ("de", "wütend", "wuetend"), ("es", "pésimo", "pesimo"), ("fr", "déçu", "decu"), ("pt", "ódio", "odio"), ("ru", "весёлый", "веселый"), ("zh", "難過", "难过")],
)  # fmt: skip
def test_spellings(lang, text, same):
    assert score(text, lang=lang) == score(same, lang=lang)


@pytest.mark.parametrize(("lang", "word"), [("ru", "разъярёнными"), ("de", "wütendstes"), ("es", "enfadadísimas"), ("uk", "розлюченими")])  # fmt: skip
def test_rare_inflections_are_known(lang, word):
    assert score(word, lang=lang)["emotion"] == ["anger"]


def test_a_chinese_word_of_feeling_wins_an_overlap():
    lexicon = Lexicon(["不高", "高兴"], ["joy"], np.array([[0], [1]]), np.ones(2)).with_card(lang="zh")
    assert [(match.term, match.negated) for match in explain("不高兴", lexicon).matches] == [("高兴", True)]


@pytest.mark.parametrize("lang", ["es", "de", "pt", "ru", "uk", "hi", "zh"])
def test_on_real_text(corpora, lang):
    real = public.brighter(corpora, "test", lang)
    scores = score(real.texts, lang=lang)
    assert np.mean(scores["coverage"]) > 0.9
    assert pearson(np.column_stack([scores[name] for name in real.emotions]), real.gold).mean() > 0.35
