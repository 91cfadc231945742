import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex import EmolexError, Lexicon, build_emoticons, score
from spacy_emolex.lexicon.card import Card
from spacy_emolex.lexicon.table import ARRAYS, shape_of

from ..conftest import SAMPLES
from .test_formats import SAVED, assert_same


@pytest.mark.parametrize(
    "make", [lambda: Lexicon.load("en"), lambda: build_emoticons(SAMPLES / "posts.txt", svm=25)]
)
def test_export_keeps_everything(make, tmp_path):
    lexicon = make()
    lexicon.export(tmp_path / "a.tsv")
    assert_same(Lexicon.load(tmp_path / "a.tsv"), lexicon)


def test_an_edit_in_a_spreadsheet(emolex, tmp_path):
    emolex("export", "en", "-o", tmp_path / "a.tsv", "--exclude", "cancer")
    with (tmp_path / "a.tsv").open(encoding="utf-8", newline="") as stream:
        header, *rows = csv.reader(stream, delimiter="\t")
    rows = [[row[0], *(cell.replace(".", ",") for cell in row[1:])] for row in reversed(rows)] + [
        ["xqzv", "1"]
    ]
    with (tmp_path / "b.csv").open("w", encoding="utf-16", newline="") as stream:
        csv.writer(stream, delimiter=";").writerows([header, *rows])
    texts = ["I am not happy :( =)", "The table has four legs.", "fed up"]
    assert score(texts, tmp_path / "b.csv") == score(texts)
    assert score(["xqzv", "cancer"], tmp_path / "b.csv")["emotion"] == ["anger", None]


def with_every_array(terms, emotions, seed=0):
    random = np.random.default_rng(seed)
    arrays = {name: random.random(shape_of(name, len(terms), len(emotions))) for name in ARRAYS}
    arrays["axes"] -= 0.5
    lexicon = Lexicon(terms, emotions, card=Card(lang="en", tidy=True, sentence_share=0.25), **arrays)
    return lexicon.edit(add={"hella": {"degree": 1.4}, "nae": {"like": "not"}})


@given(
    st.lists(st.text('ab=-@",;%|1é', min_size=1, max_size=4), min_size=1, max_size=6, unique=True),
    st.lists(st.sampled_from(["joy", "Big Grin", "valence", "weight", "count"]), min_size=1, unique=True),
    st.sampled_from(["any.csv", "any.tsv"]),
    st.integers(0, 9),
)
def test_axes_and_shifters_come_back(tmp_path_factory, terms, emotions, name, seed):
    lexicon, path = with_every_array(terms, emotions, seed), tmp_path_factory.getbasetemp() / name
    lexicon.export(path)
    assert_same(Lexicon.load(path), lexicon)


def test_a_long_card_is_spread_over_cells_that_a_spreadsheet_keeps(tiny, tmp_path):
    lexicon = replace(tiny, card=replace(tiny.card, description=" " * 70_000, report={"coverage": 0.5}))
    lexicon.export(tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8", newline="") as stream:
        assert max(map(len, next(csv.reader(stream)))) < 32_767
    assert_same(Lexicon.load(tmp_path / "a.csv"), lexicon)


def test_a_typed_row_gets_the_valence_of_its_emotions(tmp_path):
    with_every_array(["glad"], ["joy", "anger"]).export(tmp_path / "a.csv")
    with (tmp_path / "a.csv").open("a") as stream:
        stream.write("irked,0,0.5\nwired,0,0,,0.25,1\n")
    found = score(["irked", "wired"], tmp_path / "a.csv")
    assert (found["valence"], found["arousal"][1]) == ([-0.5, 0.25], 1)


def test_a_damaged_card_is_refused(write):
    with pytest.raises(EmolexError, match=r"a.tsv: .*card= is damaged"):
        Lexicon.load(write("a.tsv", 'term\tjoy\tcard={"name\nglad\t1\t\n'))


def test_an_export_of_format_1_gives_the_results_that_it_gave():
    """Never regenerate these: they stand for what users have saved."""
    lexicon = Lexicon.load(SAVED / "format1_export.tsv")
    expected = json.loads((SAVED / "format1_export.json").read_text("utf-8"))
    assert (lexicon.terms, lexicon.card.edition) == (expected.pop("terms"), 1)
    found = score(expected.pop("texts"), lexicon)
    assert found == {name: pytest.approx(column, abs=1e-6) for name, column in expected.items()}


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("columns", [1, 2])
def test_markdown_fences_are_no_terms(write, name, columns):
    rows = [",".join(row.split()[: columns + 1]) for row in ("term joy anger", "glad 1 0", "cross 0 1")]
    assert Lexicon.load(write(name, "\n".join(["```csv", *rows, "```"]))).terms == ["glad", "cross"]


def test_a_total_row_is_left_out_but_the_word_is_not(write):
    table = "term,joy,anger\nglad,1,0\nmerry,0.5,0.25\n"
    with pytest.warns(UserWarning, match="line 4: 'Total' adds up"):
        assert Lexicon.load(write("a.csv", table + "Total,1.5,0.25\n")).terms == ["glad", "merry"]
    assert "total" in Lexicon.load(write("b.csv", table + "total,0.1,0\n"))
