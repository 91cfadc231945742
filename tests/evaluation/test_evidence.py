import csv
import hashlib
import json
from pathlib import Path

import numpy as np
import pytest
import srsly

from spacy_emolex import EmolexError, Lexicon, evaluate_table
from spacy_emolex.version import __version__

from ..conftest import ROOT

ROWS = """text,label,stars
happy,joy,5
good,,3
good,anger,1
furious,anger,1
"=so
so",anger,
xqzv,joy,4
so,neutral,3
furious,"joy,anger",2
"""


@pytest.fixture
def rows(write):
    return write("rows.csv", ROWS)


@pytest.fixture
def with_valence():
    axes = np.array([[0.9, 0], [0.5, 0], [-0.9, 0]])
    return Lexicon(
        ["happy", "good", "furious"],
        ["joy", "anger"],
        np.eye(2)[[0, 0, 1]],
        np.ones(3),
        axes=axes,
        axis_weights=1 * (axes != 0),
    )


def read(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def test_the_figures(rows, tiny_path):
    result = evaluate_table(rows, tiny_path)
    assert result["precision"] == {"anger": 1, "joy": 0.5}
    assert result["recall"] == {"anger": 0.5, "joy": 0.3333}
    assert result["support"] == {"anger": 4, "joy": 3}
    assert result["confusion"] == {
        "anger": {"anger": 2, "joy": 1, "neutral": 1, "(no evidence)": 0},
        "joy": {"anger": 0, "joy": 1, "neutral": 0, "(no evidence)": 1},
        "neutral": {"anger": 0, "joy": 0, "neutral": 1, "(no evidence)": 0},
    }
    assert (result["majority"]["label"], result["majority"]["accuracy"]) == ("anger", 0.5714)
    low, high = result["intervals"]["accuracy"]
    assert low < result["accuracy"] == 0.5714 < high
    assert result["lexicon"]["sha256"] == hashlib.sha256(Path(tiny_path).read_bytes()).hexdigest()
    assert result == evaluate_table(rows, tiny_path)


def test_the_command_writes_everything(emolex, rows, tiny_path, write, tmp_path):
    report, figures, wrong = (tmp_path / name for name in ("report.md", "metrics.json", "wrong.csv"))
    own = write("own.csv", "term,joy\nxqzv,1\n")
    options = ["--exclude", "good", "--add", own, "-o", report, "-o", figures, "--errors", wrong]
    printed = emolex("evaluate", "table", rows, "-l", tiny_path, *options).out
    result = json.loads(figures.read_text("utf-8"))
    assert (result["accuracy"], result["lexicon"]["excluded"]) == (0.7143, ["good"])
    assert result["lexicon"]["added"]["sha256"] == hashlib.sha256(own.read_bytes()).hexdigest()
    for text in (printed, report.read_text("utf-8")):
        for expected in (result["lexicon"]["sha256"], "tiny.csv", "own.csv", "0.714 [", "majority (anger)"):
            assert expected in text
    assert "We scored 7 texts from rows.csv" in text and "## References" in text
    assert [(row["line"], row["text"], row["gold"], row["emotion"]) for row in read(wrong)] == [
        ("4", "good", "anger", ""),
        ("6", "'=so\nso", "anger", "neutral"),
    ]


def test_added_shifters_apply_and_are_listed(emolex, tiny_path, write):
    path = write("scots.csv", "text,label\nnae happy,neutral\nhappy,joy\n")
    printed = emolex("evaluate", "table", path, "-l", tiny_path, "--shifters", "nae=not").out
    assert "nae=not" in printed and "1.000 [1.000, 1.000]" in printed.partition("Overall")[2]


def test_no_wrong_rows_leave_a_header(tiny, tmp_path):
    evaluate_table({"text": ["happy"], "label": ["joy"]}, tiny, errors=tmp_path / "wrong.csv")
    assert (tmp_path / "wrong.csv").read_text().splitlines() == ["line,text,gold,emotion,joy,anger,coverage"]


def test_axes_alone_and_beside_labels(emolex, rows, with_valence, tmp_path):
    with_valence.save(path := tmp_path / "own.emolex")
    options = [
        "-l",
        path,
        "--emotions",
        "valence=stars",
        "-o",
        tmp_path / "report.md",
        "--errors",
        tmp_path / "wrong.csv",
    ]
    r = np.corrcoef([0.9, 0.5, 0.5, -0.9, 0, 0, -0.9], [5, 3, 1, 1, 4, 3, 2])[0, 1]
    assert f"{r:.3f} [" in emolex("evaluate", "table", rows, *options).out
    assert f"| valence | 7 | {r:.3f} [" in (tmp_path / "report.md").read_text("utf-8")
    assert [row["line"] for row in read(tmp_path / "wrong.csv")] == ["4", "8"]
    both = evaluate_table(rows, with_valence, label_column="label", emotions="valence=stars")
    assert (both["texts"], both["rated"], both["valence_sign"]) == (7, {"valence": 6}, 0.6)
    with pytest.raises(EmolexError, match="no column 'rating'"):
        evaluate_table(rows, with_valence, label_column="label", emotions="valence=rating")


def test_a_valence_column_does_not_hide_the_labels(with_valence):
    result = evaluate_table(
        {"text": ["happy", "furious"], "label": ["joy", "anger"], "valence": [1, -1]}, with_valence
    )
    assert (result["accuracy"], result["valence_r"]) == (1, 1)


def test_labels_stay_text_in_the_report(tiny, tmp_path):
    table = {"text": ["happy", "furious", "so"], "label": ["<b>[a](b)", "anger", "<img src=x>"]}
    result = evaluate_table(
        table, tiny, mapping=["<b>[a](b)=joy", "anger=anger"], output=tmp_path / "report.md"
    )
    assert result["confusion"]["(other or neutral)"]["neutral"] == 1
    text = (tmp_path / "report.md").read_text("utf-8")
    assert r"\<b\>\[a\](b)" in text and "<" not in text.replace(r"\<", "")


def test_outputs_are_checked_first(rows, tiny_path, tmp_path):
    report = tmp_path / "report.md"
    for errors, message in [
        (rows, "overwrite the input"),
        (report, "two outputs"),
        (tmp_path / "a.pdf", "cannot write"),
    ]:
        with pytest.raises(EmolexError, match=message):
            evaluate_table(rows, tiny_path, output=report, errors=errors)
    assert not report.exists()


def test_the_citation_names_this_version():
    assert srsly.read_yaml(ROOT / "CITATION.cff")["version"] == __version__
