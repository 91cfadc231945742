import pytest
from hypothesis import given

from spacy_emolex.text.languages import language
from spacy_emolex.text.sentences import passages, sentence_spans

from ..small import MESSY


def sentences_of(text, lang="en"):
    return [text[start:end] for start, end in sentence_spans(text, language(lang))]


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("en", ["Mr. Smith came.", "He paid 3.5 dollars."]),
        ("en", ["I won! :)", "Then it rained. :( :(", "The end"]),
        ("en", ["“Ahoy!” cried he.", "Well... maybe."]),
        ("en", ["好开心。[哈哈]", "不好！"]),
        ("en", ["Great.\n:)", "Next one."]),
        ("de", ["Es ist z.B. kalt bzw. nass.", "Schade."]),
        ("hi", ["मैं खुश हूँ।", "वह दुखी है।"]),
        ("ar", ["هل أنت سعيد؟", "نعم"]),
        ("es", ["¿Estás bien?", "¡Sí!", "Gracias."]),
    ],
)
def test_sentences(lang, sentences):
    text = " ".join(sentences) if "\n" not in sentences[0] else "\n".join(sentences)
    assert sentences_of(text, lang) == sentences


def test_a_wrapped_line_is_no_boundary_but_a_short_one_is():
    assert (
        len(sentences_of("It was the custom of the ship that every man should stand before\nAhab at dawn."))
        == 1
    )
    assert len(sentences_of("I am happy\nI am sad")) == 2


@given(MESSY)
def test_sentences_and_passages_lose_nothing(text):
    assert "".join("".join(sentences_of(text)).split()) == "".join(text.split())
    assert "".join(passages(text, 8)) == text
