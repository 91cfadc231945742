"""The tables and pictures of docs/about.md and docs/reports.md. They need en_core_web_sm."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spacy_emolex import Lexicon, about, arc, compare, explain
from spacy_emolex.reports.about_result import About
from spacy_emolex.scoring.mentions import Surroundings
from spacy_emolex.scoring.scorer import get_scorer

from .. import ROOT, public, run
from .tables import Rows, publish

LEXICON = "en"
_IMAGES = ROOT / "docs/images"
_CREW = "Ahab,Starbuck,Stubb,Flask,Queequeg,Pip,Fedallah=Parsee,Moby Dick=White Whale"
_PAGES = {"Fox News": "foxnews", "MSNBC": "msnbc", "NPR": "npr"}
_EXPLAINED = "The food was lovely, but the waiter was very rude."
_PICTURED = (
    "I was so excited about this trip! The hotel looked lovely, but our room was absolutely filthy. "
    "We were not happy, and the children were slightly scared. The bus leaves at nine."
)
# CEBaB rates a review's aspects, but does not say where they stand. These words stand for them.
_ASPECTS = {
    "food": r"foods?|meals?|dish(es)?|steaks?|pizza|pasta|entrees?|desserts?|appetizers?|sushi",
    "service": r"service|waiters?|waitress|servers?|staff|waitstaff|hostess",
    "ambiance": r"ambiance|ambience|atmosphere|decor|setting",
    "noise": r"noise level|acoustics|music",
}


class Target(NamedTuple):
    """sign: of the sentiment towards it. mixed: its sentence has a target of the other sign too."""

    sentence: str
    start: int
    end: int
    sign: int
    mixed: bool = False


def news_targets(root: Path, split: str) -> list[Target]:
    with (root / f"newsmtsc/{split}.jsonl").open(encoding="utf-8") as stream:
        return [
            Target(
                row["sentence_normalized"], target["from"], target["to"], 1 if target["polarity"] > 4 else -1
            )
            for row in map(json.loads, stream)
            for target in row["targets"]
            if target["polarity"] != 4
        ]


def _aspects(review: dict[str, Any]) -> Iterator[Target]:
    """Those that the review names once."""
    text, signs = review["description"], {"Positive": 1, "Negative": -1}
    patterns = {aspect: re.compile(rf"(?i)\b(?:{words})\b") for aspect, words in _ASPECTS.items()}
    for sentence in re.split(r"(?<=[.!?])\s+", text):
        found = [
            (match, signs[label])
            for aspect, pattern in patterns.items()
            if (label := review[f"{aspect}_aspect_majority"]) in signs
            and len(pattern.findall(text)) == 1
            and (match := pattern.search(sentence))
        ]
        mixed = len({sign for _, sign in found}) > 1
        yield from (Target(sentence, match.start(), match.end(), sign, mixed) for match, sign in found)


def _signs_right(name: str, targets: list[Target]) -> dict[str, Any]:
    sentences, starts, ends, signs, _ = zip(*targets, strict=True)
    whole = get_scorer(LEXICON).score_texts(sentences)
    around = Surroundings(whole).of(np.arange(len(targets)), starts, ends).scored
    return {"Test set": name, "Targets": len(targets)} | {
        system: f"{(scored.axes[:, 0] * signs > 0).mean():.1%}"
        for system, scored in (("Whole sentence", whole), ("Around the mention", around))
    }


def accuracy(root: Path) -> dict[str, Rows]:
    aspects = list(dict.fromkeys(t for review in public.cebab_rows(root, "test") for t in _aspects(review)))
    tests = {
        "NewsMTSC `devtest_rw`, people in news": news_targets(root, "devtest_rw"),
        "CEBaB test, aspects of restaurants": aspects,
        "... in sentences that both praise and blame": [target for target in aspects if target.mixed],
    }
    return {"about-accuracy": [_signs_right(name, targets) for name, targets in tests.items()]}


def _posts(root: Path) -> dict[str, list[str]]:
    rows = [
        (page, row["status_published"], f"{row['link_name']}\n\n{row['status_message']}")
        for page, file in _PAGES.items()
        for row in public.facebook_page(root, file)
    ]
    return dict(zip(("page", "date", "text"), map(list, zip(*rows, strict=True)), strict=True))


def _for_moby_dick() -> Lexicon:
    return Lexicon.load(LEXICON).edit(exclude=["cried"])


@cache
def _examples(root: Path) -> dict[str, About]:
    reviews = public.cebab_rows(root, "train_exclusive")
    stars = {"text": [r["description"] for r in reviews], "stars": [r["review_majority"] for r in reviews]}
    return {
        "book": about(root / "books/moby-dick.txt", _for_moby_dick(), names=_CREW),
        "news": about(_posts(root), LEXICON, entities="PERSON", by="page", groups="Fox News,MSNBC", top=10),
        "reviews": about(stars, LEXICON, nouns=True, by="stars", groups="1"),
    }


def _with_interval(row: dict[str, Any], name: str) -> str:
    return f"{row[name]:.2f} ({row[f'{name}_low']:.2f} to {row[f'{name}_high']:.2f})".replace("-", "−")


def _summary(result: About, count: int, measure: str) -> Rows:
    names = list(result.mentions)[:count]
    return [
        {"Name": row["name"]}
        | ({"Group": row["group"]} if len(result.groups) > 1 else {})
        | {"Mentions": row["mentions"], measure.title(): _with_interval(row, measure)}
        | {"Words": ", ".join(row["words"][:3])}
        for row in result.rows
        if row["name"] in names
    ]


def examples(root: Path) -> dict[str, Rows]:
    found, why = _examples(root), explain(_EXPLAINED, LEXICON)
    return {
        "about-book": _summary(found["book"], 8, "valence"),
        "about-news": _summary(found["news"], 4, "anger"),
        "about-reviews": _summary(found["reviews"], 8, "valence"),
        "explain-terms": why.table(top=3),
        "explain-shifters": [shift.row() for shift in why.shifters],
    }


def _photograph(page: str, path: Path) -> None:
    """With Chromium, if it is installed."""
    if browser := shutil.which("chromium") or shutil.which("google-chrome"):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder) / "page.html").write_text(page, "utf-8")
            options = [
                "--headless",
                "--disable-background-networking",
                "--hide-scrollbars",
                "--window-size=880,340",
                "--force-device-scale-factor=2",
            ]
            if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium will not start as root otherwise
                options.append("--no-sandbox")
            subprocess.run([browser, *options, f"--screenshot={path}", file.as_uri()], check=True)


def pictures(root: Path) -> None:
    posts, book = _posts(root), root / "books/moby-dick.txt"
    _examples(root)["news"].save(_IMAGES / "about.png")
    arc(book, _for_moby_dick(), title="Moby Dick").save(_IMAGES / "arc.png")
    by_page = arc(posts, LEXICON, date_column="date", by="page", emotions="fear,sadness,valence")
    by_page.save(_IMAGES / "arc_by.png")
    compare(posts, "page", LEXICON, groups="Fox News,NPR").save(_IMAGES / "compare.png")
    _photograph(explain(_PICTURED, LEXICON).to_html(), _IMAGES / "explain.png")


def main(root: Path) -> None:
    publish(accuracy(root) | examples(root))
    pictures(root)


if __name__ == "__main__":
    run(main)
