import json
from importlib.resources import files

import pytest

from spacy_emolex.lexicon.loading import bundled_names
from spacy_emolex.reports import books
from spacy_emolex.reports.headings import headings

HEADINGS = {
    "en": {"CHAPTER XII. The Storm": "XII", "Chapter Twenty-One": "Twenty-One", "ACT II": "II", "Chapter 3, in which": "3"},
    "de": {"Kapitel 3": "3", "Erstes Kapitel.": "Erstes", "12. Kapitel": "12", "KAPITEL DREIZEHN": "DREIZEHN"},
    "es": {"Capítulo primero. Que trata": "primero", "CAPITULO IV": "IV", "Capítulo treinta y dos": "treinta y dos"},
    "fr": {"CHAPITRE PREMIER": "PREMIER", "Chapitre\u00a07 : Le port": "7", "Chapitre dix-septième": "dix-septième"},
    "hi": {"अध्याय १२": "१२", "पहला अध्याय": "पहला", "अध्याय तीन": "तीन", "सातवाँ अध्याय": "सातवाँ"},
    "it": {"Capitolo IX": "IX", "CAPITOLO VENTESIMO": "VENTESIMO", "Canto tredici": "tredici"},
    "nl": {"Hoofdstuk 4": "4", "TWEEDE HOOFDSTUK.": "TWEEDE", "Hoofdstuk één": "één"},
    "pt": {"Capítulo décimo segundo": "décimo segundo", "CAPÍTULO XL": "XL", "Capítulo vinte e um": "vinte e um"},
    "ru": {"Глава 5": "5", "ГЛАВА ДВАДЦАТЬ ПЕРВАЯ": "ДВАДЦАТЬ ПЕРВАЯ", "Глава IV. Гроза": "IV"},
    "uk": {"Розділ п’ятий": "п’ятий", "РОЗДІЛ ХІ": "ХІ", "Розділ 2": "2"},
    "zh": {"第十二章 归来": "十二", "\u3000\u3000第一〇一回": "一〇一"},
}  # fmt: skip


def test_every_bundled_language_has_headings():
    listed = json.loads((files("spacy_emolex") / "data" / "headings.json").read_text(encoding="utf-8"))
    assert set(listed) == set(HEADINGS) == {name.partition("_")[0] for name in bundled_names()}


@pytest.mark.parametrize("lang", HEADINGS)
def test_a_book_is_cut_at_its_headings(lang):
    text = "".join(f"{heading}\n\n{'Some words. ' * 20}\n\n" for heading in HEADINGS[lang])
    assert books.chapters(text) == [(text.index(line), number) for line, number in HEADINGS[lang].items()]


@pytest.mark.parametrize(
    "line",
    [
        "Глава семьи вернулся домой.",
        "Kapitel 3 handelt von der Reise, die sie",
        "erstes Kapitel seines Lebens",
        "Chapitre Important",
        "Act one way or the other.",
        "Capítulo 3, que ya hemos leído",
        "अध्याय समाप्त हुआ।",
    ],
)
def test_prose_is_no_heading(line):
    assert headings(f"Before.\n{line}\nAfter.") == []
