"""The reports that draw, at a usual size and at ten times that."""

from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import spacy

from spacy_emolex import about, arc, compare

from . import inputs

_CREW = "Ahab,Starbuck,Stubb,Flask,Queequeg,Pip,Ishmael,Moby Dick=White Whale,whale"


def jobs(root: Path, folder: Path, scale: int) -> dict[str, Callable[[], Any]]:
    text, texts = inputs.book(root)[: 100_000 * scale], inputs.comments(root)[: 5_000 * scale]
    path = folder / "book.txt"
    path.write_text(text, "utf-8")
    table = {
        "text": texts,
        "page": [n % 5 for n in range(len(texts))],
        "author": [f"a{n % 100}" for n in range(len(texts))],
        "date": [str(datetime(2020, 1, 1) + timedelta(hours=n)) for n in range(len(texts))],
    }
    names = sorted(
        {
            word
            for each in texts
            for word in each.split()
            if word.isalpha() and word.isascii() and word.islower()
        }
    )
    names = names[:: len(names) // (100 * scale)]
    nlp = spacy.blank("en")
    doc, component = nlp(text), nlp.add_pipe("emolex")
    found: dict[str, Callable[[], Any]] = {
        "`emotion_context` of every 50th token, 100,000 characters": lambda: [
            doc[i : i + 1]._.emotion_context for i in range(0, len(component(doc)), 50)
        ],
        "`about --names`, a book of 100,000 characters": lambda: about(path, names=_CREW).sentences,
        "`about --names --by`, 100 names in 5,000 comments": lambda: about(table, names=names, by="page"),
        "`arc --by`, 5,000 dated comments": lambda: arc(table, date_column="date", by="page"),
        "`compare`, 5,000 comments in 100 groups": lambda: compare(table, "author"),
    }
    if spacy.util.is_package("en_core_web_sm"):
        model, few = spacy.load("en_core_web_sm"), {"text": texts[: 200 * scale]}
        found["`about --entities`, 200 comments"] = lambda: about(few, entities="PERSON,ORG", model=model)
        found["`about --nouns`, 200 comments"] = lambda: about(few, nouns=True, model=model)
    return found
