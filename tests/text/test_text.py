import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex.lexicon.card import Reading
from spacy_emolex.scoring.phrases import Phrases
from spacy_emolex.text.emoticons import CODES
from spacy_emolex.text.sentences import passages, sentence_spans
from spacy_emolex.text.splitting import SYMBOL, Splitter

SPLITTER = Splitter(Reading())
MESSY = st.text(st.sampled_from(list("ab D8xp:;()-_'’#@/.!?<3\n\t好[]😂❤️‍🏽é́")), max_size=40) | st.text(
    max_size=30
)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Don’t", "don't"),
        ("#SoHappy", "so happy"),
        ("well-being", "well being"),
        ("👍🏽", "👍"),
        ("❤️", "❤"),
        ("wow🥹", "wow 🥹"),
        ("sad:(", "sad :("),
        (":))))", ":))"),
        ("cafe\u0301", "café"),
        ("ＨＡＰＰＹ", "happy"),
        ("हिन्दी", "हिन्दी"),
        ("3.5", "3.5"),
    ],
)
def test_forms(text, key):
    assert SPLITTER.key(text) == key


@pytest.mark.parametrize("code", sorted(CODES))
def test_every_face_is_one_piece(code):
    assert [(form, flags & SYMBOL) for form, _, flags in SPLITTER.split(code)] == [(code, SYMBOL)]


@given(MESSY)
def test_pieces_cover_every_visible_character(text):
    for chunk in text.split():
        assert sum(length for _, length, _ in SPLITTER.split(chunk)) == len(chunk)


@given(MESSY, st.text('.,!?"”', min_size=1, max_size=3))
def test_closing_punctuation_can_be_split_off_first(text, tail):
    for head in [*(f"{chunk}D" for chunk in text.split()), "http://a.b/c", "www", "a@b.org"]:
        assert SPLITTER.split(head + tail) == SPLITTER.split(head) + SPLITTER.split(tail)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Smith came.", "He paid 3.5 dollars."],
        ["I won! :)", "Then it rained. :( :(", "The end"],
        ["“Ahoy!” cried he.", "Well... maybe."],
        ["好开心。[哈哈]", "不好！"],
        ["Great.\n:)", "Next one."],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences) if "\n" not in sentences[0] else "\n".join(sentences)
    assert [text[a:b] for a, b in sentence_spans(text)] == sentences


def test_a_wrapped_line_is_no_boundary_but_a_short_one_is():
    wrapped = "It was the custom of the ship that every man should stand before\nAhab at dawn."
    assert len(sentence_spans(wrapped)) == 1
    assert len(sentence_spans("I am happy\nI am sad")) == 2


@given(MESSY)
def test_sentences_and_passages_lose_nothing(text):
    assert "".join("".join(text[a:b].split()) for a, b in sentence_spans(text)) == "".join(text.split())
    assert "".join(passages(text, 8)) == text


@given(
    st.sets(st.lists(st.integers(1, 3), min_size=2, max_size=4).map(tuple), min_size=1, max_size=6),
    st.lists(st.integers(0, 3), max_size=30),
)
def test_phrases_match_longest_first(phrases, ids):
    values = {phrase: n for n, phrase in enumerate(sorted(phrases), 1)}
    expected, taken = set(), set()
    for length in (4, 3, 2):
        for start in range(len(ids) - length + 1):
            span = set(range(start, start + length))
            if tuple(ids[start : start + length]) in values and not span & taken:
                taken |= span
                expected.add((start, length, values[tuple(ids[start : start + length])]))
    found = Phrases(values, 4).find(np.array([*ids, 0]))
    assert set(zip(*found, strict=True)) == expected if found else not expected
