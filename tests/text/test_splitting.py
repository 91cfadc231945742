import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex.text import pieces as p
from spacy_emolex.text.emoticons import CODES
from spacy_emolex.text.reading import Reading
from spacy_emolex.text.splitting import Splitter

from ..small import MESSY, TEXTS

PLAIN, TIDY = Splitter(Reading()), Splitter(Reading(tidy=True))


def split(text, splitter=PLAIN):
    """Each piece's form, kind, and characters in the text."""
    pieces = splitter.read_texts([text])
    places = zip(pieces.forms.strings(), pieces.kinds, pieces.starts, pieces.ends, strict=False)
    return [(form, kind, text[start:end]) for form, kind, start, end in places if kind != p.END]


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
        ("well... no!!! what?!?", "well . no ! what !?"),
        ("Happ*", "happ*"),
    ],
)
def test_forms(text, key):
    assert PLAIN.keys([text]) == TIDY.keys([text]) == [key]


def test_kinds():
    kinds = [kind for _, kind, _ in split("Yes, 5 $ :) http://a.b/c! No.\n\nEnd")]
    assert kinds == [
        p.WORD,
        p.PAUSE,
        p.WORD,
        p.OTHER,
        p.SYMBOL,
        p.OTHER,
        p.MARK,
        p.WORD,
        p.FULL_STOP,
        p.BREAK,
        p.WORD,
    ]


@pytest.mark.parametrize("code", sorted(CODES))
def test_every_face_is_one_piece(code):
    assert split(code) == split(code, TIDY) == [(code, p.SYMBOL, code)]


@given(MESSY)
def test_pieces_cover_every_visible_character(text):
    """Once each, and in order. Only what joins words or opens a hashtag may fall between pieces."""
    pieces, at = PLAIN.read_texts([text]), 0
    for start, end in zip(pieces.starts, pieces.ends, strict=True):
        assert at <= start < end
        assert set("".join(text[at:start].split())) <= set("-_#")
        at = end
    assert at == len(text) + 1


@given(MESSY, st.text('.,!?"”', min_size=1, max_size=3))
def test_closing_punctuation_is_no_part_of_what_it_follows(text, tail):
    for head in [*(f"{chunk}D" for chunk in text.split()), "http://a.b/c", "www", "a@b.org"]:
        assert split(head + tail) == split(head) + split(tail)


@pytest.mark.parametrize("splitter", [PLAIN, TIDY], ids=["plain", "tidy"])
@given(st.lists(TEXTS | MESSY, min_size=2, max_size=5))
def test_a_text_is_cut_alike_in_any_batch(splitter, texts):
    def columns(pieces):
        return list(
            zip(
                pieces.forms.hashes(),
                pieces.kinds,
                pieces.starts,
                pieces.ends,
                pieces.capitalised,
                strict=True,
            )
        )

    assert columns(splitter.read_texts(texts)) == [
        row for text in texts for row in columns(splitter.read_texts([text]))
    ]


def test_an_endless_word_is_cut_up():
    assert [len(form) for form, _, _ in split("a" * 450)] == [200, 200, 50]


def test_a_segmenter_cuts_only_unspaced_scripts():
    assert [form for form, _, _ in split("今天开心ok", Splitter(Reading("zh")))] == [*"今天开心", "ok"]
    assert [form for form, _, _ in split("今天开心ok", Splitter(Reading("zh", segmenter="jieba")))] == [
        "今天",
        "开心",
        "ok",
    ]
