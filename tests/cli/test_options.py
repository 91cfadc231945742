import re

import pytest
from typer.main import get_command

from spacy_emolex import EmolexError, Lexicon, score
from spacy_emolex.cli import app

from ..conftest import run_python


def commands(command, path=()):
    yield path
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, (*path, name))


@pytest.mark.parametrize("path", list(commands(get_command(app))), ids=" ".join)
def test_help_shows_no_python_types(emolex, path):
    printed = emolex(*path, "--help").out
    assert "Usage" in printed
    assert not re.search(r"<[\w\[\]]+>|\bPath\b|\bstr\b", printed)


def test_shifters(emolex, write, tiny_path, tmp_path):
    source = write("a.txt", "nae furious but happy\n")
    assert ",1,0,joy," in emolex("score", source, "-l", tiny_path, "--shifters", "nae=not, nary=never").out
    emolex("export", tiny_path, "--shifters", "nae=not", "-o", tmp_path / "a.tsv")
    assert score("nae furious", Lexicon.load(tmp_path / "a.tsv"))["anger"] == [0]


def test_shifters_follow_the_language(emolex, write, tiny_path):
    printed = emolex(
        "score", write("a.txt", "nich furious\n"), "-l", tiny_path, "--lang", "de", "--shifters", "nich=nicht"
    )
    assert "nich furious,0,0," in printed.out


@pytest.mark.parametrize(("value", "message"), [("nae", "pairs such as"), ("nae=xqzv", "cannot act like")])
def test_bad_shifters(emolex, value, message):
    with pytest.raises(EmolexError, match=message):
        emolex("explain", "happy", "--shifters", value)


def test_spacy_beside_chardet_does_not_warn():
    assert run_python("-c", "import chardet, spacy, requests").stderr == ""
