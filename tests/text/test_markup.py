"""Web text and odd characters, which a lexicon with ``tidy`` sees through."""

import pytest
from hypothesis import given

from spacy_emolex import score
from spacy_emolex.text import pieces as p

from ..small import RICH, TEXTS
from .test_splitting import PLAIN, TIDY, split


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("We didn&#39;t feel happy", "We didn't feel happy"),
        ("We didn&amp;#x27;t feel happy", "We didn't feel happy"),
        ("not&nbsp;happy &amp; rude", "not happy & rude"),
        ("rude &gt;:(", "rude >:("),
        ("Not cheap<br>I am happy", "Not cheap\n\nI am happy"),
        ("not<BR />happy", "not\n\nhappy"),
        ('<div class="alert rude">table</div>', "table"),
        ("<a href='/furious' hidden>ha</a><b>ppy</b>", "happy"),
        ("<!-- furious -->happy<script>rude()</script><style>.sad {}</style>", "happy"),
        ("don＇t feel happy", "don't feel happy"),
        ("don′t feel happy", "don't feel happy"),
        ("hap\u200bpy fu\u00adrious ru\u200dde", "happy furious rude"),
        ("fed\u2011up", "fed up"),
        ("not\n \t\nhappy", "not\n\nhappy"),
        ("not\r\n\r\nhappy", "not\n\nhappy"),
        ("not cheap\nHappy though", "not cheap\n\nHappy though"),
    ],
)
def test_text_scores_as_a_browser_shows_it(text, plain):
    assert score(text, RICH) == score(plain, RICH)


@pytest.mark.parametrize(
    "text", ["a <b and c> d", "I <3 it > all", "R&D; AT&T", "<rude>", "x &nosuch; y", "<!-- open"]
)
def test_what_only_looks_like_markup_is_text(text):
    assert split(text, TIDY) == split(text, PLAIN)


def test_offsets_point_into_the_original():
    found = split("<p>We didn&#39;t <b>hap</b>\u200bpy &amp; fed\u2011up</p>", TIDY)
    assert [(form, text) for form, kind, text in found if kind == p.WORD] == [
        ("we", "We"),
        ("didn't", "didn&#39;t"),
        ("happy", "hap</b>\u200bpy"),
        ("fed", "fed"),
        ("up", "up"),
    ]


@given(TEXTS)
def test_offsets_are_in_order_and_inside_the_text(text):
    pieces = TIDY.read_texts([text])
    assert (pieces.starts < pieces.ends).all()
    assert (pieces.ends[:-1] <= pieces.starts[1:]).all()
    assert pieces.starts[-1] == len(text)


def test_markup_never_reaches_into_the_next_text():
    texts = ["<!-- a", "happy -->", '<b title="', 'rude">', "<script>", "furious</script>"]
    assert score(texts, RICH)["emotion"] == [None, "joy", None, "anger", None, "anger"]


def test_a_lexicon_without_tidy_reads_markup_as_text():
    assert score('<div class="rude">table</div>', RICH.with_card(tidy=False))["emotion"] == ["anger"]
