import csv
import gzip
import io
from unittest import mock

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex import EmolexError, score
from spacy_emolex.base import limits
from spacy_emolex.tables import streams
from spacy_emolex.tables.reading import open_table, open_tables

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


def texts(path, **options):
    table = open_table(path, **options)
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


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", 'Any remarks?\n"Fine, thanks"\n"too\nlong"\n', ["Fine, thanks", "too\nlong"]),
        ("a.csv", "remarks\nfine; thanks\ntoo long\n", ["fine; thanks", "too long"]),
        ("a.tsv", 'n\ttext\n1\t"fine\n\tthanks"\n', ["fine\n\tthanks"]),
        ("a.csv", "body,comments\nfine,3\ndull,12\n", ["fine", "dull"]),
        ("a.json", '[\n {"text": "fine"},\n {"text": "dull"}\n]', ["fine", "dull"]),
    ],
)
def test_awkward_tables(write, name, content, expected):
    assert texts(write(name, content)) == expected


@given(st.text("a\r\né好", max_size=30), st.integers(1, 8), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_lines_are_whole_wherever_a_block_ends(tmp_path_factory, text, size, encoding):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(text.encode(encoding))
    with mock.patch.object(streams, "BATCH_CHARS", size):
        assert list(streams.Source(path, encoding).lines()) == text.splitlines(keepends=True)


@pytest.mark.parametrize("encoding", ["no-such", "hex"])
def test_an_unknown_encoding(write, encoding):
    with pytest.raises(EmolexError, match=encoding):
        texts(write("a.csv", CLEAN), encoding=encoding)


def test_a_column_of_counts_is_not_the_text(write):
    with pytest.raises(EmolexError, match="--text-column"):
        texts(write("a.csv", "subject,comments\nfine,3\ndull,12\n"))


def test_a_csv_has_a_header_unless_told(write):
    path = write("a.csv", "I love it!\nSo sad\n")
    assert (texts(path), texts(path, header=False)) == (["So sad"], ["I love it!", "So sad"])
    table = open_table(write("b.csv", "1,fine\n2,dull\n"), header=False)
    assert (table.columns, len(list(table))) == (["1", "2"], 2)


def test_a_named_delimiter(write):
    assert texts(write("a.csv", "n^text\n1^a, b; c\n"), delimiter="^") == ["a, b; c"]
    assert texts(write("a.txt", "n\ttext\n1\ta, b\n"), delimiter="tab") == ["a, b"]
    with pytest.raises(EmolexError, match="one character"):
        texts(write("a.csv", CLEAN), delimiter="::")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "The café was lovely, but we didn’t like the crème brûlée"),
        ("mac_roman", "It’s been a long week and they aren’t pleased with the café"),
        ("iso8859_2", "Jestem bardzo szczęśliwa, że są już święta"),
        ("cp1251", "Сегодня был прекрасный день, и мы очень рады"),
        ("koi8_r", "Сегодня был прекрасный день, и мы очень рады"),
        ("shift_jis", "今日はとても楽しい一日でした。ありがとうございます"),
        ("euc_kr", "오늘은 정말 즐거운 하루였습니다 감사합니다"),
        ("gb18030", "今天考试终于通过了，我们都非常开心"),
        ("big5", "今天考試終於通過了，我們都非常開心"),
    ],
)
def test_other_encodings_are_read_and_named(write, encoding, text):
    path = write("a.tsv", f"id\ttext\n1\t{text}\n", encoding)
    assert texts(path) == texts(path, encoding=encoding) == [text]
    assert "--encoding" in open_table(path).notes[0]


def test_a_skipped_title_is_told(write):
    assert open_table(write("a.csv", CLEAN)).notes == []
    assert "header on line 3" in open_table(write("a.csv", "My survey\n\n" + CLEAN)).notes[0]


def test_a_nested_column(write):
    table = open_table(write("a.jsonl", '{"post": {"body": "fine"}}\n{"post": {}}\n'), wanted=["post.body"])
    assert [table.joined_text(n, row, table.text_columns("post.body")) for n, row in table] == ["fine", ""]


def test_pyarrow_nulls_are_no_text():
    arrow = pa.table({"text": ["happy", None]})
    [table] = open_tables(arrow)
    assert [table.joined_text(n, row, [0]) for n, row in table] == ["happy", ""]
    assert score(arrow["text"])["emotion"] == ["joy", None]


def test_escape_codes_stay_text_in_messages(write):
    with pytest.raises(EmolexError) as caught:
        texts(write("a.csv", "a\x1b[31m,b\n1,2\n"))
    assert "a\\x1b[31m" in str(caught.value)
