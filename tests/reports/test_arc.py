from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from spacy_emolex import EmolexError, arc
from spacy_emolex.reports import books

from ..conftest import SAMPLES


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


def days(group, texts, first="2020-01-01"):
    return pd.DataFrame({"day": pd.date_range(first, periods=len(texts)), "page": group, "text": texts})


def test_a_line_for_each_group(moods, emolex, moods_path, tmp_path):
    table = pd.concat(
        [
            days("calm", ["lovely"] * 100),
            days("cross", ["angry"] * 50, "2020-02-20"),
            days("few", ["angry"] * 2),
        ]
    )
    found = arc(table, moods, date_column="day", by="page")
    numbers = pd.DataFrame(found.columns())
    assert numbers.groupby("group").valence.mean().to_dict() == pytest.approx({"calm": 0.8, "cross": -0.8})
    assert numbers[numbers.group == "cross"].dropna().date.min()[:10] in ("2020-02-19", "2020-02-20")
    assert (found.sizes, found.left_out) == ({"calm": 100, "cross": 50}, {"few": 2})
    table.to_csv(tmp_path / "posts.csv")
    printed = emolex(
        "arc",
        tmp_path / "posts.csv",
        "--date-column",
        "day",
        "--by",
        "page",
        "-l",
        moods_path,
        "-o",
        tmp_path / "a.svg",
    )
    assert "1 group with 2 documents" in printed.out
    assert " cross (n = 50)" in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
    with pytest.raises(EmolexError, match="by group needs dates"):
        arc(SAMPLES / "story.txt", by="page")


def test_a_peak_is_named_by_what_is_new_there(moods, tmp_path):
    texts = ["lovely", "angry"] * 100
    texts[140:160] = ["rude", "rude", "angry", "rude"] * 5
    found = arc(days("a", texts), moods, date_column="day", emotions="anger,valence")
    assert [(p["emotion"], p["date"][:7], p["words"]) for p in found.peaks] == [
        ("anger", "2020-05", ["rude"]),
        ("valence", "2020-05", ["rude"]),
    ]
    found.save(tmp_path / "a.svg")
    assert "rude" in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()


def test_emotions_share_a_scale_unless_asked(moods):
    table = days("a", ["lovely"] * 30 + ["lovely lovely lovely angry"] * 30)
    shared, own = (
        [panel.get_ylim() for panel in arc(table, moods, date_column="day", shared_scale=asked).plot().axes]
        for asked in (True, False)
    )
    assert shared[0] == shared[1] != shared[2]
    assert own[0] != own[1]


def test_a_long_book_is_read_in_parts(moods, write):
    found = arc(write("a.txt", "It was lovely. " * 30_000 + "It was unkind. " * 10_000), moods)
    assert found.means[[0, 140, 160], 0] == pytest.approx([1, 1, 0], abs=0.01)
