import csv
import gzip
import io
import json
import subprocess
import sys
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from spacy_emolex import EmolexError, compare, score_file
from spacy_emolex.tables import streams

from ..conftest import run_python

CSV = "id,text\n007,so happy\n2,\n3,furious\n"


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def test_the_command(emolex, write, tiny_path):
    printed = emolex("score", write("a.csv", CSV), "--lexicon", tiny_path)
    assert (
        printed.out
        == "id,text,joy,anger,emotion,coverage\n007,so happy,0.8,0,joy,1\n2,,0,0,,0\n3,furious,0,1,anger,1\n"
    )
    assert printed.err == "Scored 3 rows of 'text'; coverage 100%. Labels: joy 1, no evidence 1, anger 1.\n"


@pytest.mark.parametrize(
    "content",
    ["so happy\nfurious\n", "id,text\n1,so happy\n2,furious\n", '{"text": "happy"}\n{"text": "furious"}\n'],
)
def test_standard_input(content):
    done = run_python("-m", "spacy_emolex", "score", "-", input=content)
    header, *rows = rows_of(done.stdout)
    assert [row[header.index("emotion")] for row in rows] == ["joy", "anger"]


def test_an_error_is_one_line_and_leaves_the_old_output(write, tmp_path):
    output = write("out.csv", "precious")
    done = run_python("-m", "spacy_emolex", "score", write("a.csv", CSV + "4,a,b\n"), "-o", output)
    assert (done.returncode, done.stderr.count("\n"), output.read_text()) == (1, 1, "precious")
    assert "a.csv, line 5" in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "out.csv"]


def test_the_input_is_never_overwritten(write, tmp_path):
    source = write("a.csv", CSV)
    (tmp_path / "link.csv").symlink_to(source)
    for output in (source, tmp_path / "link.csv"):
        with pytest.raises(EmolexError, match="overwrite the input"):
            score_file(source, output)
    assert source.read_text() == CSV


def test_input_columns_keep_their_names(write, tmp_path, tiny):
    score_file(write("a.csv", "text,Joy\nhappy,mine\n"), tmp_path / "b.csv.gz", lexicon=tiny)
    assert rows_of(gzip.decompress((tmp_path / "b.csv.gz").read_bytes()).decode()) == [
        ["text", "Joy", "emolex_joy", "emolex_anger", "emolex_emotion", "emolex_coverage"],
        ["happy", "mine", "1", "0", "joy", "1"],
    ]


def test_several_files_with_different_columns(write, tmp_path, tiny):
    score_file(
        [write("a.csv", "text,x\nhappy,1\n"), write("b.tsv", "y\ttext\n2\tso\n")],
        tmp_path / "c.csv",
        lexicon=tiny,
    )
    found = [row[:4] for row in rows_of((tmp_path / "c.csv").read_text())]
    assert found == [["text", "x", "y", "source_file"], ["happy", "1", "", "a.csv"], ["so", "", "2", "b.tsv"]]


RECORDS = [
    {"text": "=happy", "id": 2**62 + 1, "tags": ["a"], "mixed": 1},
    {"text": None, "id": 2, "late": 0.1 + 0.2, "mixed": "one"},
]


def test_jsonl_keeps_every_value(write, tmp_path, tiny):
    score_file(write("a.jsonl", "\n".join(map(json.dumps, RECORDS))), tmp_path / "b.jsonl", lexicon=tiny)
    found = list(map(json.loads, (tmp_path / "b.jsonl").read_text().splitlines()))
    assert found[0] == RECORDS[0] | {"joy": 1, "anger": 0, "emotion": "joy", "coverage": 1}
    assert found[1] == RECORDS[1] | {"joy": 0, "anger": 0, "emotion": None, "coverage": 0}
    score_file(tmp_path / "a.jsonl", tmp_path / "b.parquet", lexicon=tiny)
    columns = pq.read_table(tmp_path / "b.parquet").to_pydict()
    assert [columns[name] for name in ("id", "tags", "late", "mixed")] == [
        [2**62 + 1, 2],
        [["a"], None],
        [None, 0.1 + 0.2],
        ["1", '"one"'],
    ]


def test_parquet_keeps_every_type(tmp_path, tiny):
    source = pa.table(
        {
            "text": ["happy", None],
            "when": pa.array([1_700_000_000_123_456_789, None], pa.timestamp("ns", "UTC")),
            "price": [Decimal("1.10"), None],
            "small": pa.array([1, 2], pa.int8()),
            "kind": pa.array(["a", "b"]).dictionary_encode(),
        }
    )
    pq.write_table(source, tmp_path / "a.parquet")
    score_file(tmp_path / "a.parquet", tmp_path / "b.parquet", lexicon=tiny)
    assert pq.read_table(tmp_path / "b.parquet").select(source.column_names).equals(source)


def test_sentences(emolex, write, tiny_path):
    printed = emolex(
        "score", write("a.csv", "id,text\n1,Happy. Fed up\n2,\n"), "--sentences", "-l", tiny_path
    )
    assert [row[:6] + row[-2:-1] for row in rows_of(printed.out)[1:]] == [
        ["1", "Happy. Fed up", "1", "Happy.", "0", "6", "joy"],
        ["1", "Happy. Fed up", "2", "Fed up", "7", "13", "anger"],
        ["2", "", "1", "", "0", "0", ""],
    ]


def test_a_books_sentences_do_not_repeat_the_book(write, tmp_path, tiny):
    write("books/a.txt", "I am so happy today. " * 60_000)
    summary = score_file(tmp_path / "books", tmp_path / "b.csv", lexicon=tiny, sentences=True)
    assert summary.labels == {"joy": 60_000}
    assert (tmp_path / "b.csv").stat().st_size < 6_000_000


def test_processes_keep_the_order(write, tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "BATCH_CHARS", 500)
    source = write("a.txt", "".join(f"{n} {'happy' if n % 3 else 'sad'}\n" for n in range(2000)))
    for jobs in (1, 2):
        score_file(source, tmp_path / f"{jobs}.csv", jobs=jobs)
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "2.csv").read_bytes()


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("I was very sad that the train came late again this morning", False),
        ("Ich war sehr traurig, dass der Zug heute Morgen wieder zu spät kam", True),
        ("Estaba muy triste porque el tren llegó tarde otra vez esta mañana", True),
    ],
)
def test_the_wrong_language_gets_a_warning(emolex, write, text, warns):
    assert ("another language" in emolex("score", write("a.txt", text), "--lang", "en").err) == warns


def test_a_missing_extra_names_its_command(write, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(EmolexError, match=r"pip install .*\[parquet\]"):
        score_file(write("a.csv", CSV), tmp_path / "b.parquet")


def test_files_of_one_name_are_told_apart(write, tmp_path, tiny):
    score_file(
        [write("x/a.csv", "text\nso\n"), write("y/a.csv", "text\nso\n")], tmp_path / "b.csv", lexicon=tiny
    )
    assert [row[1] for row in rows_of((tmp_path / "b.csv").read_text())[1:]] == ["x/a.csv", "y/a.csv"]
    years = [write(f"a.{year}.csv", "text\nhappy\nfurious\n") for year in (2020, 2021)]
    assert {row["group"] for row in compare(years, "file", tiny).means} == {"a.2020", "a.2021"}


def test_guarded_cells_are_counted_and_verbatim_leaves_them(emolex, write):
    source = write("a.csv", "user,text\n@ann,=happy\n")
    guarded, verbatim = emolex("score", source), emolex("score", source, "--verbatim")
    assert (rows_of(guarded.out)[1][:2], rows_of(verbatim.out)[1][:2]) == (
        ["'@ann", "'=happy"],
        ["@ann", "=happy"],
    )
    assert ("them: 2. --verbatim" in guarded.err, "--verbatim" in verbatim.err) == (True, False)


def test_the_summary_says_what_was_decided(write, tmp_path, tiny):
    source = write("a.csv", "My survey\n\nn,body\n1,happy\n", "utf-16")
    summary = str(score_file(source, tmp_path / "b.csv", lexicon=tiny)).lower()
    assert all(part in summary for part in ("utf-16", "title", "'body'"))


def test_dev_stdout_keeps_a_log(write):
    log = write("log", "earlier\n")
    with log.open("ab") as stream:
        command = [sys.executable, "-m", "spacy_emolex", "score", write("a.csv", CSV), "-o", "/dev/stdout"]
        subprocess.run(command, stdout=stream, check=True, timeout=60)
    assert log.read_text().startswith("earlier\nid,text,")


def test_scoring_imports_no_spacy(write):
    done = run_python("-X", "importtime", "-m", "spacy_emolex", "score", write("a.csv", CSV))
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, imported & {"spacy", "thinc", "numpy"}) == (0, {"numpy"})
