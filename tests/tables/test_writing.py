import csv
import json

import numpy as np
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex.tables.writing import write_table


def cells_of(path, **dialect):
    with path.open(newline="", encoding="utf-8") as stream:
        return [row[0] for row in csv.reader(stream, **dialect)]


def test_formulas_stay_text_and_numbers_stay_numbers(tmp_path):
    cells = ["=1+1", " =A1", "@SUM(A1)", "+cmd", "-2+3", "\t=1", "-5", "+1.5e3", "-0,5", -3, "a=b", "a;=1"]
    write_table(tmp_path / "a.csv", {"=head": cells, "n": range(12)})
    assert cells_of(tmp_path / "a.csv") == [
        "'=head",
        *(f"'{cell}" for cell in cells[:6]),
        *map(str, cells[6:]),
    ]


@given(
    st.lists(st.text("ab ,;\t\n\r\"'é", max_size=8), min_size=1, max_size=8),
    st.sampled_from([("csv", ","), ("tsv", "\t")]),
)
def test_text_is_read_back(tmp_path_factory, cells, form):
    path, cells = tmp_path_factory.getbasetemp() / f"any.{form[0]}", [f"x{cell}" for cell in cells]
    write_table(path, {"text": cells, "n": range(len(cells))})
    assert cells_of(path, delimiter=form[1])[1:] == cells


@given(st.lists(st.floats(-2, 2) | st.floats(-1e9, 1e9) | st.just(float("nan")), min_size=1, max_size=8))
def test_floats_have_six_decimals(tmp_path_factory, values):
    path = tmp_path_factory.getbasetemp() / "floats.csv"
    write_table(path, {"x": np.array(values), "y": np.zeros(len(values))})
    found = [float(cell or "nan") for cell in cells_of(path)[1:]]
    assert found == pytest.approx(values, abs=6e-7, nan_ok=True)


def test_nan_is_missing_in_every_format(tmp_path):
    for suffix in ("csv", "jsonl", "parquet"):
        write_table(tmp_path / f"a.{suffix}", {"x": np.array([0.5, np.nan], np.float32), "n": [1, 2]})
    assert (tmp_path / "a.csv").read_text() == "x,n\n0.5,1\n,2\n"
    assert [json.loads(line)["x"] for line in (tmp_path / "a.jsonl").read_text().splitlines()] == [0.5, None]
    assert pq.read_table(tmp_path / "a.parquet")["x"].to_pylist() == [0.5, None]
