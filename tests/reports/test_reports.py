from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy import stats

from spacy_emolex import EmolexError, arc, compare, explain, score
from spacy_emolex.reports import books
from spacy_emolex.reports.arc import smooth
from spacy_emolex.reports.statistics import Sample, difference, mean_interval

from ..conftest import SAMPLES
from ..scoring.test_scoring import TEXTS


@given(TEXTS)
def test_contributions_add_up(text):
    explanation = explain(text)
    for name, value in explanation.emotions.items():
        assert sum(match.contributions[name] for match in explanation.matches) == pytest.approx(
            value, abs=1e-6
        )
        assert sum(row[name] for row in explanation.table(top=2)[:-1]) == pytest.approx(value, abs=1e-6)
    assert explanation.to_html()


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


def test_an_arc_follows_the_story(emolex, tmp_path):
    emolex("arc", SAMPLES / "story.txt", "-o", tmp_path / "a.svg", "--window", "0.12", "--title", "$1 <b> $2")
    numbers = pd.read_csv(tmp_path / "a.csv")
    assert [numbers.chapter[numbers[name].idxmax()] for name in ("fear", "anger", "sadness")] == [2, 3, 4]
    assert ((numbers.joy_low <= numbers.joy) & (numbers.joy <= numbers.joy_high)).all()
    assert "$1 <b> $2" in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()


def test_a_plots_numbers_never_replace_a_file(emolex, write, tmp_path):
    theirs = write("a.csv", "precious")
    emolex("arc", SAMPLES / "story.txt", "-o", tmp_path / "a.png")
    assert (theirs.read_text(), (tmp_path / "a.png").read_bytes()[1:4]) == ("precious", b"PNG")


def test_an_arc_over_files_and_over_dates(write, tiny, tmp_path):
    files = [write("one.txt", "Happy. " * 50), write("two.txt", "Furious. " * 50)]
    dates = pd.date_range("2020-01-01", periods=100)[::-1]
    by_file = arc(files, tiny)
    by_date = arc(
        pd.DataFrame({"day": dates, "text": ["furious"] * 50 + ["happy"] * 50}), tiny, date_column="day"
    )
    assert [name for _, name in by_file.marks] == ["one", "two"]
    assert by_date.columns()["date"][0] == "2020-01-01T00:00:00"
    for found in (by_file, by_date):
        assert found.means[[0, -1]] == pytest.approx(np.eye(2), abs=0.01)
        found.save(tmp_path / "a.png")
    with pytest.raises(EmolexError, match="--date-column"):
        arc(write("a.csv", "text\nhappy\n"))


def test_contents_are_no_chapters():
    body = "\n" + "words " * 50 + "\n"
    text = "CHAPTER I. A\nCHAPTER II. B" + body + "CHAPTER I. A" + body + "CHAPTER II. B" + body
    assert books.chapters(text) == [(text.rindex("CHAPTER I. A"), "I"), (text.rindex("CHAPTER II."), "II")]


def test_bands_cover_at_their_rate():
    rng = np.random.default_rng(0)
    _, low, high = smooth(rng.random(4000), rng.beta(2, 5, (4000, 100)), 0.05)
    assert ((low < 2 / 7) & (high > 2 / 7)).mean() == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_intervals_cover_at_their_rate(level):
    """Each column is one simulated study, with skewed scores and unequal groups."""
    rng = np.random.default_rng(0)
    laws, sizes = (stats.beta(1, 4), stats.beta(2, 3)), (60, 150)
    draws = [law.rvs((size, 4000), random_state=rng) for law, size in zip(laws, sizes, strict=True)]
    a, b = (Sample(len(x), x.sum(axis=0), (x**2).sum(axis=0)) for x in draws)
    mean, gap = mean_interval(a, level), difference(a, b, level)
    effect = -0.2 / np.sqrt((59 * laws[0].var() + 149 * laws[1].var()) / 208)
    for low, truth, high in [
        (mean["low"], 0.2, mean["high"]),
        (gap["low"], -0.2, gap["high"]),
        (gap["g_low"], effect, gap["g_high"]),
    ]:
        assert ((low < truth) & (truth < high)).mean() == pytest.approx(level, abs=0.025)


def test_compare_against_scipy():
    table = pd.read_csv(SAMPLES / "labelled.csv")
    result = compare(SAMPLES / "labelled.csv", "source", emotions="fear", top=10**6)
    fear = pd.Series(score(table.text)["fear"])
    a, b = fear[table.source == "dialogue"], fear[table.source == "story"]
    row = result.differences[0]
    assert [mean["mean"] for mean in result.means] == pytest.approx([a.mean(), b.mean()])
    assert (row["low"], row["high"]) == pytest.approx(
        stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    )
    assert sum(word["contribution"] for word in result.words) == pytest.approx(row["difference"], abs=1e-6)


def test_the_words_behind_a_difference(emolex, write, tiny_path, tmp_path):
    paths = [
        write("calm.csv", 'text\nso happy\nso good\n""\n'),
        write("cross.csv", "text\nso furious\nso\n"),
        write("one.csv", "text\nso\n"),
    ]
    for count in (2, 3):
        emolex(
            "compare",
            *paths[:count],
            "--by",
            "file",
            "-l",
            tiny_path,
            "-o",
            tmp_path / "a.png",
            "-o",
            tmp_path / "a.csv",
        )
        table = pd.read_csv(tmp_path / "a.csv")
        assert (table.documents[0], table.words[:2].tolist()) == (2, ["happy, good", "furious"])
    with pytest.raises(EmolexError, match="two groups"):
        compare(paths[0], "file")
