import logging
import warnings
from xml.etree import ElementTree

import pytest

from spacy_emolex import about, arc, compare
from spacy_emolex.reports import fonts, plots

NAMES = ["东京😀", "$x^$", "=1+1", "a\ufffeb", "_hidden", "\x1b[2J"]
UNDRAWN = "\U0010fffd\U0010fffc"  # for private use


def test_any_group_name_gives_valid_svg(moods, tmp_path):
    table = {
        "text": ["Ann was rude", "Ann was lovely"] * 6,
        "g": sorted(NAMES * 2),
        "day": ["2020-01-01", "2020-02-01"] * 6,
    }
    for result in (
        compare(table, "g", moods),
        compare(table, "g", moods, groups=NAMES[1:4:2]),
        arc(table, moods, date_column="day", by="g"),
        about(table, moods, names="Ann", by="g"),
    ):
        result.save(tmp_path / "a.svg")
        text = "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
        assert "$x^$" in text
        assert "a\ufffdb" in text


def test_missing_letters_get_one_message(moods, tmp_path, caplog):
    result = compare({"text": ["rude", "lovely"], "g": list(UNDRAWN)}, "g", moods)
    with warnings.catch_warnings(), caplog.at_level(logging.WARNING):
        warnings.simplefilter("error")
        result.save(tmp_path / "a.svg")
        result.save(tmp_path / "a.png")
    assert ["a.png: no installed font has" in message for message in caplog.messages] == [True]


def test_another_font_is_found():
    """A letter that matplotlib's STIX fonts have, and its usual one lacks."""
    found = fonts.fonts_for(frozenset("aЖℊ" + UNDRAWN[0]), ("DejaVu Sans",))
    assert (len(found.families), found.missing) == (2, UNDRAWN[0])


@pytest.mark.parametrize(
    ("lang", "glad", "cross"), [("zh", "高兴", "生气"), ("hi", "खुश", "गुस्सा"), ("ru", "рад", "зол")]
)
def test_other_scripts(emolex, write, tmp_path, lang, glad, cross):
    lexicon = write("own.csv", f"term,joy,anger\n{glad},1,0\n{cross},0,1\n")
    rows = [
        f"2020-01-{day:02},{word},{word}" for day in range(1, 29) for word in [glad if day < 20 else cross]
    ]
    table = write("posts.csv", "\n".join(["day,g,text", *rows]))
    for command, options in {"arc": ["--date-column", "day"], "compare": ["--by", "g"]}.items():
        emolex(command, table, *options, "-l", lexicon, "--lang", lang, "-o", tmp_path / "a.svg")
        assert cross in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_wide_letters_count_double():
    assert (plots.short("东京大阪", 6), plots.short("abcdef", 6), plots.short("abcdefg", 6)) == (
        "东京…",
        "abcdef",
        "abcde…",
    )
