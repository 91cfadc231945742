import csv
import gzip
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex import EmolexError
from spacy_emolex.base import limits
from spacy_emolex.tables.dates import parse_dates
from spacy_emolex.tables.reading import open_table
from spacy_emolex.tables.writing import write_table

CLEAN = 'id,text,joy\n1,"Café, don’t",0.5\n2,"two\nlines",1.25\n3,,2\n'
EXPECTED = [("Café, don’t", 0.5), ("two\nlines", 1.25), ("", 2)]
SEMICOLONS = 'id;text;joy\n1;Café, don’t;0,5\n2;"two\nlines";1,25\n3;;2\n'
TABS = 'id\ttext\tjoy\n1\tCafé, don’t\t0.5\n2\t"two\nlines"\t1.25\n3\t\t2\n'


def read(path):
    table = open_table(path, wanted=["joy"])
    text, joy = table.text_columns(None), table.column("joy")
    return [
        (table.joined_text(n, row, text).replace("\r", ""), table.numbers(n, row, [joy])[0])
        for n, row in table
    ]


def texts(path):
    table = open_table(path)
    [column] = table.text_columns(None)
    return [row[column] for _, row in table]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN),
        ("a.csv", SEMICOLONS),
        ("a.csv", "sep=;\n" + SEMICOLONS),
        ("a.csv", TABS),
        ("a.txt", TABS.encode("utf-16")),
        ("a.csv", CLEAN.encode("utf-8-sig")),
        ("a.csv", CLEAN.encode("cp1252")),
        ("a.csv", CLEAN.replace("\n", "\r\n")),
        ("a.csv", CLEAN.replace("id,text,joy", "ID, Text ,JOY ")),
        ("a.csv", "\n" + CLEAN.replace("\n3", "\n\n,,\n3") + ",,\n\n"),
        ("a.csv", "My survey\nSaved on 3 May, by me\n\n" + CLEAN),
        ("a.csv", "Comments,,\n,,\n" + CLEAN),
        ("A.CSV.GZ", gzip.compress(CLEAN.encode())),
        ("a", '{"text": "Café, don’t", "joy": 0.5}\n\n{"joy": 1.25, "text": "two\\nlines"}\n{"joy": "2"}\n'),
    ],
)
def test_as_people_save_it(write, name, content):
    assert read(write(name, content)) == EXPECTED


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["My survey"], [], ["id", "Text", "joy"], *[[n, *row] for n, row in enumerate(EXPECTED)]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == EXPECTED


def test_a_windows_letter_late_in_a_long_file(write):
    assert (
        texts(write("a.csv", "id,text\n" + "1,plain words\n" * 50_000 + "2,don’t\n", "cp1252"))[-1] == "don’t"
    )


@pytest.mark.parametrize("layout", ["{n}\t{text}", "{text}\t{n}"])
def test_stray_quotes_in_tsv(write, layout):
    rows = ['"an open quote', "plain", 'closed at last"', '"Hi" she said', '5" nail', '"open at the end']
    lines = [layout.format(n=n, text=text) for n, text in [("id", "text"), *enumerate(rows)]]
    assert texts(write("a.tsv", "\n".join(lines))) == rows


def test_one_column_and_plain_text(write):
    assert texts(write("a.csv", 'text\nyes, and no\n"a, b"\n""\nok, fine\n')) == [
        "yes, and no",
        "a, b",
        "",
        "ok, fine",
    ]
    assert texts(write("a.txt", 'one, two\n\n"three\n')) == ["one, two", "", '"three']


def test_no_row_is_taken_for_the_header(write):
    assert texts(write("a.csv", "id,kind,body\n1,text,hello\n2,link,bye\n")) == ["hello", "bye"]
    assert texts(write("a.csv", "I love it!\nSo sad\n")) == ["I love it!", "So sad"]
    for name in ("a.csv", "piped"):
        with pytest.raises(EmolexError, match="The columns are: n, kind, said"):
            texts(write(name, "n,kind,said\n1,text,hello\n2,link,bye\n"))


def test_a_folder_in_natural_order(write, tmp_path):
    for name in ("10.txt", "2.txt", ".hidden.txt", "picture.png"):
        write(f"book/{name}", name)
    assert texts(tmp_path / "book") == ["2.txt", "10.txt"]


def test_a_huge_cell(write):
    assert len(texts(write("a.csv", "id,text\n1," + "word " * 400_000))[0]) == 2_000_000


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "a,b,joy\n1,2,3\n", "--text-column. The columns are: a, b, joy"),
        ("a.csv", "text,text,joy\n1,2,3\n", "2 columns are named 'text'"),
        ("a.csv", 'text,joy\nok,1\n"open,1\nmore,2\n', "line 3: a quoted cell is not closed"),
        ("a.csv", "text,joy\nok,1\nok,1\nyes, no,1\n", "line 4: 3 cells under a header of 2"),
        ("a.csv", "text;joy\nok;1.234\n", "line 2: '1.234' in column 'joy' is ambiguous"),
        ("a.jsonl", '{"text": "a", "joy": 1}\n{"text": \n', "line 2: not one JSON object"),
        ("a.jsonl", '{"text": ["a"], "joy": 1}\n', "line 1: a text must be a string"),
        ("a.csv.gz", gzip.compress(CLEAN.encode())[:-12], "cannot be read"),
        ("a.csv", b"\x89PNG\x00\x00\x00\x01\x02\xff" + bytes(range(256)), "line 1"),
        (
            "a.csv",
            ("text,joy\n" + "é,1\n" * 200_000).encode() + b"\xe9,1\n",
            "line 200002: this is not utf-8",
        ),
        ("a.xlsx", "text,joy", "not a readable workbook"),
        ("a.parquet", "text,joy", "not a readable Parquet"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_files_name_their_fault(write, name, content, message):
    with pytest.raises(EmolexError, match=f"{name}.*{message}"):
        read(write(name, content))


@pytest.mark.parametrize(
    ("content", "value"),
    [('text,joy\na,"1,234"', 1234), ("text;joy\na;1,234\nb;0,5", 1.234), ("text,joy\na,45%", 0.45)],
)
def test_numbers(write, content, value):
    assert read(write("a.csv", content))[0][1] == value


def test_limits(write, monkeypatch):
    monkeypatch.setattr(limits, "DECOMPRESSED_BYTES", 10_000)
    with pytest.raises(EmolexError, match="unpacks"):
        read(write("a.csv.gz", gzip.compress(b"text,joy\n" + b"a,1\n" * 10_000)))
    monkeypatch.setattr(limits, "TEXT_CHARS", 100)
    with pytest.raises(EmolexError, match=r"line 2: the line is over the limit"):
        read(write("a.csv", "text,joy\n" + "a" * 200 + ",1\n"))


CELLS = st.text(st.sampled_from(list("ab ,;\t\n\"'é|")), max_size=12)


@given(st.lists(CELLS, min_size=1, max_size=8), st.sampled_from(",;|"))
def test_whatever_csv_writes_is_read_back(tmp_path_factory, cells, delimiter):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows([("id", "text"), *enumerate(cells)])
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(buffer.getvalue().encode())
    assert texts(path) == cells


def test_formulas_stay_text_and_numbers_stay_numbers(tmp_path):
    cells = ["=1+1", " =A1", "@SUM(A1)", "+cmd", "-2+3", "\t=1", "-5", "+1.5e3", "-0,5", -3, "a=b", "a;=1"]
    write_table(tmp_path / "a.csv", {"=head": cells, "n": range(12)})
    with (tmp_path / "a.csv").open(newline="") as stream:
        found = [row[0] for row in csv.reader(stream)]
    assert found == ["'=head", *(f"'{cell}" for cell in cells[:6]), *map(str, cells[6:])]


def test_dates():
    day = 86_400
    assert parse_dates({"1970-01-02": "", "1970-01-02T01:00:00+01:00": ""}, None) == dict.fromkeys(
        ["1970-01-02", "1970-01-02T01:00:00+01:00"], day
    )
    assert parse_dates({"02/01/1970": "", "13/01/1970": ""}, None)["02/01/1970"] == day
    assert parse_dates({"02/01/1970": ""}, "%m/%d/%Y")["02/01/1970"] == 31 * day
    with pytest.raises(EmolexError, match=r"line 2: '02/01/1970' is ambiguous"):
        parse_dates({"02/01/1970": "line 2"}, None)
    with pytest.raises(EmolexError, match="line 3: 'soon'"):
        parse_dates({"1970-01-02": "line 2", "soon": "line 3"}, None)
