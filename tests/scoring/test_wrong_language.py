import random
import uuid

import pytest

from spacy_emolex import EmolexError, explain, score, score_file
from spacy_emolex.scoring import identify

from ..conftest import SAMPLES
from .test_mixed import SHORT, TEXTS

GERMAN = ["Die Katze war im Garten.", "Anna hat große Angst vor dem Hund.", "Das war ein super Tag für uns."]
TABLE = "text,label,day\n" + "".join(
    f"{GERMAN[i % 3]},{('joy', 'fear')[i % 2]},2024-01-{i + 10}\n" for i in range(12)
)
IDS = [str(uuid.UUID(int=random.Random(i).getrandbits(128))) for i in range(50)]


@pytest.mark.parametrize(
    "command",
    ["score", "arc --date-column day", "compare --by label", "about --names Anna", "evaluate table", "arc"],
)
def test_a_german_file_stops_every_command_unless_english_is_named(write, emolex, tmp_path, command):
    source = write("a.txt", "\n".join(GERMAN * 4)) if command == "arc" else write("a.csv", TABLE)
    output = tmp_path / ("b.json" if "evaluate" in command else "b.csv")
    with pytest.raises(EmolexError, match=r"a\.\w+: .*not English.*--lang de"):
        emolex(*command.split(), source, "-o", output)
    assert not output.exists()
    emolex(*command.split(), source, "-o", output, "--lang", "en")
    assert output.exists()


@pytest.mark.parametrize("lang", [lang for lang in TEXTS if lang != "en"])
def test_one_sentence_is_enough(write, lang):
    with pytest.raises(EmolexError, match=f"--lang {lang}"):
        score_file(write("a.txt", TEXTS[lang]))


def test_a_list_is_never_stopped():
    assert len(score(GERMAN)["emotion"]) == 3


@pytest.mark.parametrize(
    "lines",
    [
        SHORT,
        ["ok"],
        ["😡", ":)"],
        IDS,
        ["Giuseppe Verdi", "Hans Müller"],
        ["brb", "lol wtf", "thx m8", "sudo apt-get update"],
        [TEXTS["en"], TEXTS["en"], *GERMAN[:1]],
        (SAMPLES / "posts.txt").read_text("utf-8").splitlines(),
    ],
)
def test_english_files_pass_without_the_identifier(write, tmp_path, monkeypatch, lines):
    monkeypatch.delattr(identify, "_ranker")
    assert score_file(write("a.txt", "\n".join(lines)), tmp_path / "b.csv").rows == len(lines)


def test_a_foreign_start_does_not_stop_an_english_file(write, tmp_path):
    lines = GERMAN * 2_500 + [TEXTS["en"]] * 12_000
    assert score_file(write("a.txt", "\n".join(lines)), tmp_path / "b.csv").rows == len(lines)


def test_a_users_lexicon_is_known_by_its_terms(write, tmp_path, tiny, caplog):
    source, german = write("a.csv", TABLE), write("de.csv", "term,fear\nAngst,1\nfürchten,1\nschrecklich,1\n")
    assert score_file(source, tmp_path / "b.csv", lexicon=german).labels["fear"] == 4
    assert "--lang de" in caplog.text
    with pytest.raises(EmolexError, match="--lang de"):
        score_file(source, lexicon=tiny)


@pytest.mark.parametrize(
    ("text", "settings", "warns"),
    [
        ("Ich habe große Angst vor dem Hund", {}, True),
        ("Ich habe große Angst vor dem Hund", {"lang": "en"}, False),
        ("Ich habe große Angst vor dem Hund", {"lang": "auto"}, False),
        ("Terrified dogs howl", {}, False),
    ],
)
def test_explain_warns_of_another_language(caplog, text, settings, warns):
    explain(text, **settings)
    assert ("looks like de" in caplog.text) == warns
