import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex import EmolexError, compare, explain, score, score_file
from spacy_emolex.lexicon.loading import bundled_names
from spacy_emolex.scoring.identify import languages_of, prose

from ..conftest import run_python

TEXTS = {
    "en": "I am so happy with this wonderful day. Thank you all!",
    "de": "Ich habe schreckliche Angst vor der Prüfung. Sie ist schon morgen.",
    "es": "Estoy muy triste porque mi perro murió ayer.",
    "fr": "Je suis vraiment furieux contre ce vendeur malhonnête.",
    "it": "Sono davvero felice di rivederti dopo tanti anni.",
    "nl": "Ik ben heel erg blij met mijn nieuwe fiets.",
    "pt": "Estou com muita raiva, não aguento mais você.",
    "ru": "Мне очень страшно идти туда ночью.",
    "uk": "Я дуже щаслива, що ти повернувся додому.",
    "hi": "मैं आज बहुत खुश हूँ क्योंकि तुम आए हो।",
    "zh": "我今天特别高兴，因为你来了。",
    "pl": "Bardzo się cieszę, że jesteś. Dziękuję za wszystko 😡",
    "ja": "今日はとても楽しかったです。",
}
SHORT = [
    "I love it",
    "ok",
    "so sad",
    "Terrible!",
    "lol",
    "yay :D",
    "😡",
    "ಠ_ಠ 😡",
    "@ann https://a.de/schön 😡",
]
TABLE = "id,text\n" + "".join(f'{i},"{text}"\n' for i, text in enumerate([*TEXTS.values(), "", "😡"]))


def row(columns, i):
    return {name: cells[i] for name, cells in columns.items()}


def test_each_row_is_scored_by_its_own_lexicon_or_not_at_all():
    found = score(TEXTS.values(), lang="auto")
    assert found.pop("language") == list(TEXTS)
    for i, (lang, text) in enumerate(TEXTS.items()):
        if lang in bundled_names():
            assert row(found, i).items() <= row(score(text, lang=lang), 0).items()
        else:
            assert row(found, i) == dict.fromkeys(found) | {"coverage": 0}


def test_short_and_wordless_rows_keep_their_english_results():
    texts = [*SHORT[:-1], "@ann https://a.de/danke 😡", "", " ", None]
    found = score(texts, lang="auto")
    assert found.pop("language") == ["en"] * 6 + [None] * 6
    assert found == score(texts)
    assert score([], lang="auto")["language"] == []


@given(st.lists(st.sampled_from([*TEXTS.values(), *SHORT]) | st.text(max_size=12), max_size=5))
def test_a_rows_language_does_not_depend_on_the_others(texts):
    assert languages_of(texts) == [languages_of([text])[0] for text in texts]


def test_only_words_are_identified():
    assert prose("<b>Schön</b> &amp; gut :D a@b.org 3f9a-77c1 user_name www.x.fr/oui") == "Schön gut"


def test_workers_and_standard_input_give_the_same_table(write, emolex):
    alone = emolex("score", write("a.csv", TABLE), "--lang", "auto")
    piped = run_python("-m", "spacy_emolex", "score", "--lang", "auto", "-j", "2", input=TABLE)
    assert piped.stdout.splitlines() == alone.out.splitlines()
    assert [each["language"] for each in csv.DictReader(io.StringIO(alone.out))] == [*TEXTS, "", ""]
    assert "has no lexicon" in alone.err


def test_sentences_stay_in_order_with_their_rows_language(write, tmp_path):
    summary = score_file(write("a.csv", TABLE), tmp_path / "b.jsonl", lang="auto", sentences=True)
    rows = list(map(json.loads, (tmp_path / "b.jsonl").read_text("utf-8").splitlines()))
    assert [each["language"] for each in rows[:5]] == ["en", "en", "de", "de", "es"]
    assert [(each["sentence_number"], each["joy"]) for each in rows if each["language"] == "pl"] == [
        (1, None),
        (2, None),
    ]
    assert (rows[0]["emotion"], rows[-1]["emotion"], summary.languages["pl"]) == ("joy", "anger", 2)


def test_parquet_has_languages_as_text(write, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    score_file(write("a.csv", TABLE), tmp_path / "b.parquet", lang="auto")
    assert parquet.read_table(tmp_path / "b.parquet")["language"].to_pylist() == [*TEXTS, None, None]


def test_explain_names_the_language():
    assert "language: en" in str(explain(TEXTS["en"], lang="auto"))
    with pytest.raises(EmolexError, match=r"'pl'.*--lang"):
        explain(TEXTS["pl"], lang="auto")


@pytest.mark.parametrize(
    "command",
    [
        "score --lexicon en",
        "score --exclude war",
        "arc",
        "compare --by id",
        "about --names a",
        "evaluate table",
        "build votes -o b.emolex",
    ],
)
def test_auto_is_refused_where_it_cannot_work(write, emolex, command):
    with pytest.raises(EmolexError, match="--lang auto"):
        emolex(*command.split(), write("a.csv", TABLE), "--lang", "auto")


def test_auto_is_refused_in_python_too(write):
    with pytest.raises(EmolexError, match="--lang auto"):
        compare(write("a.csv", TABLE), "id", lang="auto")
    with pytest.raises(EmolexError, match="--lang auto"):
        score("ok", "en", lang="auto")
