"""What ``explain`` and ``show`` say."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given

from spacy_emolex import EmolexError, explain, score

from ..small import RICH, TEXTS

TEXT = "Very happy, but not great with the table"


def rows_of(printed):
    return [re.split(r"  +", line.strip()) for line in printed.splitlines()]


@given(TEXTS)
def test_contributions_add_up_to_the_scores_and_axes(text):
    explanation = explain(text, RICH)
    totals = explanation.emotions | {"valence": explanation.valence, "arousal": explanation.arousal}
    for name, value in totals.items():
        assert [value] == score(text, RICH)[name]
        parts = [(match.contributions | match.axes)[name] for match in explanation.matches]
        assert sum(parts) == pytest.approx(value or 0, abs=1e-6)
    assert all(text[shift.start : shift.end] == shift.text for shift in explanation.shifters)
    assert repr(explanation)
    assert explanation.to_html()


def test_each_shifter_is_told_with_what_it_did():
    explanation = explain(TEXT, RICH)
    assert [(s.text, s.kind, s.effect, s.acts_on) for s in explanation.shifters] == [
        ("Very", "intensifier", "degree x1.2", ["happy"]),
        ("but", "contrast", "attention x0.25", ["happy"]),
        ("not", "negator", "negates", ["great", "table"]),
    ]
    happy, great, *_ = explanation.matches
    assert (happy.degree, happy.attention, great.negated) == (pytest.approx(1.2), 0.25, True)


def test_a_shifter_that_changes_nothing_is_not_told():
    assert explain("very xqzv, not with", RICH).shifters == []
    assert explain("not happy", RICH, negation=False).shifters == []
    assert [shift.text for shift in explain("not very happy", RICH).shifters] == ["not"]


def test_the_command_prints_shifters_and_axes(emolex, rich_path):
    rows = rows_of(emolex("explain", TEXT, "--lexicon", rich_path).out)
    assert rows[0] == ["term", "weight", "joy", "anger", "valence", "arousal"]
    assert ["but", "contrast", "attention x0.25", "happy"] in rows


def test_without_axes_none_are_shown(tiny):
    explanation = explain("happy", tiny)
    assert (explanation.valence, list(explanation.table()[0])) == (None, ["term", "weight", "joy", "anger"])
    assert "valence" not in explanation.to_html()


def test_the_page_marks_shifters_and_only_words_that_weigh_in():
    page = explain("Very happy with the table", RICH).to_html()
    assert re.findall(r"<mark[^>]*>([^<]*)", page) == ["happy"]
    assert re.findall(r'class="shifter"[^>]*>([^<]*)<small>([^<]*)', page) == [("Very", "degree x1.2")]
    assert re.search(r"valence \+0\.\d\d", page)


def test_matches_point_into_markup():
    found = explain("<p>didn&#39;t feel <b>hap</b>py</p>", RICH)
    assert [part.text for part in (*found.shifters, *found.matches)] == ["didn&#39;t", "hap</b>py"]
    assert "<b>hap" not in found.to_html()


def test_show_lists_the_axes_and_shifters(emolex, rich_path):
    rows = rows_of(emolex("show", rich_path).out)
    assert ["axes:", "valence, arousal"] in rows
    assert ["exclamation", "degree x1.15", "!, !?"] in rows


def test_show_gives_a_words_axes_and_roles(emolex, rich_path):
    assert ["valence", "0.800", "-0.400"] in rows_of(emolex("show", rich_path, "happy").out)
    assert rows_of(emolex("show", rich_path, "very").out)[1] == ["intensifier", "degree x1.2", "next"]
    assert ["negator", "negates", "next"] in rows_of(emolex("show", rich_path, "never").out)
    assert {"joy", "courtesy"} <= {row[0] for row in rows_of(emolex("show", rich_path, "thanks").out)}


def test_matches_point_at_their_text(tiny):
    matches = explain("  Not good,\nFED   up 👍🏽 ❤️", tiny).matches
    assert [(m.text, m.term, m.negated) for m in matches] == [
        ("good", "good", True),
        ("FED   up", "fed up", False),
        ("❤️", "❤", False),
    ]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_markup_stays_text(write):
    lexicon = write("a.csv", 'term,"<img src=x>"\nhappy,1\n')
    page = Page(explain("<script>alert(1)</script> happy &amp;", lexicon)._repr_html_())
    assert page.tags == {"div", "style", "b", "span", "i", "mark", "small"}
    assert "<script>alert(1)</script> happy" in page.text


def test_the_terminal_gets_no_control_codes(emolex):
    printed = emolex("explain", "I love it. \x1b[2J I hate it.").out
    assert "\x1b" not in printed
    assert "(total)" in printed


def test_show(emolex):
    assert "CC BY 4.0" in emolex("show", "en").out
    assert emolex("show", "en", "HAPPYYY").out.split()[:4] == ["happy", "emotion", "score", "negated"]
    assert len(emolex("show", "en", "--emotion", "fear", "--top", "5").out.splitlines()) == 6
    with pytest.raises(EmolexError, match="'xqzv' is not in"):
        emolex("show", "en", "xqzv")


@pytest.mark.parametrize(
    ("lang", "text", "term"), [("en", "not fed up", "fed up"), ("zh", "我不开心", "开心")]
)
def test_a_shifter_names_whole_terms(write, lang, text, term):
    lexicon = write("mine.csv", f"term,joy\n{term},1\n")
    assert [shift.acts_on for shift in explain(text, lexicon, lang=lang).shifters] == [[term]]
