"""Real texts to time on, and larger corpora generated from them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from scripts import public

EMOTIONS = "a,b,c,d,e,f,g,h"
_FACES = [":)", ":(", ":D", ";)", ":P", ":((", ":))", "X-(", "😂", "❤️"]


def comments(root: Path) -> list[str]:
    return [text for split in ("train", "dev", "test") for text in public.goemotions(root, split).texts]


def distinct_texts(root: Path, count: int = 119_000) -> list[str]:
    return list(dict.fromkeys([*public.goemotions(root, "train").texts, *public.facebook_posts(root, 0)]))[
        :count
    ]


def book(root: Path) -> str:
    return (root / "books/moby-dick.txt").read_text("utf-8-sig")


def generated(root: Path, count: int, words: int) -> Iterator[str]:
    """Words drawn by their frequency in the real texts. One in 500 is new, so the vocabulary grows."""
    chunks = Counter(
        chunk
        for text in distinct_texts(root)
        for chunk in text.split()
        if re.fullmatch(r"[\w'.,!?-]+", chunk)
    )
    forms, bounds = np.array(list(chunks), dtype=object), np.cumsum(list(chunks.values()))
    rng = np.random.default_rng(0)
    block = max(1, 1_000_000 // words)
    for start in range(0, count, block):
        drawn = forms[
            bounds.searchsorted(rng.integers(bounds[-1], size=(min(block, count - start), words)), "right")
        ]
        new = rng.random(drawn.shape) < 0.002
        drawn[new] = [f"w{n}" for n in rng.integers(10**9, size=new.sum())]
        yield from map(" ".join, drawn.tolist())


def write_articles(root: Path, path: Path, count: int) -> None:
    """Like DepecheMood's corpus: 530 words a document, and votes on eight emotions."""
    rng = np.random.default_rng(0)
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["text", *EMOTIONS.split(",")])
        writer.writerows([text, *rng.integers(1, 20, 8)] for text in generated(root, count, 530))


def write_posts(root: Path, path: Path, count: int, words: int = 25) -> None:
    """As in Yang et al.'s corpus, one post in seven has an emoticon."""
    with path.open("w", encoding="utf-8") as stream:
        for n, text in enumerate(generated(root, count, words)):
            stream.write(f"{text} {_FACES[len(text) % len(_FACES)]}\n" if n % 7 == 0 else f"{text}\n")


def write_rows(root: Path, path: Path, count: int) -> None:
    texts = distinct_texts(root)
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["id", "text"])
        writer.writerows((n, texts[n % len(texts)]) for n in range(count))
