import openpyxl
import pytest

from spacy_emolex import EmolexError
from spacy_emolex.tables.reading import open_table

from .test_reading import texts


@pytest.fixture
def book():
    """Two sheets with data, after an empty one."""
    made = openpyxl.Workbook()
    for name in ("May", "June"):
        sheet = made.create_sheet(name)
        sheet.append(["id", "text"])
        sheet.append([1, f"written in {name}"])
    return made


def test_several_sheets_need_a_choice(book, tmp_path):
    book.save(path := tmp_path / "a.xlsx")
    for options in ({}, {"sheet": "July"}):
        with pytest.raises(EmolexError, match=r"--sheet: .*May, June"):
            texts(path, **options)
    assert texts(path, sheet="june") == ["written in June"]


def test_a_hidden_sheet_is_passed_over(book, tmp_path):
    book["May"].sheet_state = "hidden"
    book.save(path := tmp_path / "a.xlsx")
    assert texts(path) == ["written in June"]
    assert "'June' is read" in open_table(path).notes[0]


def test_a_far_cell_is_refused_before_loading(book, tmp_path):
    book["May"]["XFD900000"] = "stray"
    book.save(path := tmp_path / "a.xlsx")
    with pytest.raises(EmolexError, match="row 900,000, column 16,384"):
        texts(path, sheet="May")
