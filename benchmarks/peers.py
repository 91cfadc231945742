"""The same jobs by this package and by its peers, in one process on one core."""

import csv
import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from nrclex import NRCLex
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from spacy.tokens import Doc
from textacy.resources import DepecheMood
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from scripts import public, run
from scripts.figures.tables import markdown, publish
from spacy_emolex import build_votes, score
from spacy_emolex.scoring import scorer
from spacy_emolex.text import docs as spelling
from spacy_emolex.text.pipelines import load_segmenter

from . import classifiers, inputs
from .timing import pin, seconds


def _row(job: str, peer: str, theirs: float, ours: float, unit: str) -> dict[str, str]:
    scale = {"µs": 1e6, "s": 1}[unit]
    times = {"Peer's time": f"{theirs * scale:.3g} {unit}", "Ours": f"{ours * scale:.3g} {unit}"}
    return {"Job": job, "Peer": peer, **times, "Ratio": f"{theirs / ours:.1f}×"}


def _textacy(root: Path, folder: Path) -> DepecheMood:
    """textacy reads only the DepecheMood++ layout, so it gets the 2014 file with a `freq` column."""
    lexicon = DepecheMood(data_dir=folder, lang="en", word_rep="token")
    header, *lines = (root / "depechemood/DepecheMood_normfreq.txt").read_text("utf-8").splitlines()
    rows = ["\t" + header.partition("\t")[2] + "\tfreq"]
    rows += [line.partition("#")[0] + "\t" + line.partition("\t")[2] + "\t99" for line in lines]
    lexicon._filepath.parent.mkdir(parents=True)
    lexicon._filepath.write_text("\n".join(rows), "utf-8")
    return lexicon


def on_docs(name: str, docs: list[Doc], peers: dict[str, Callable[[Doc], Any]]) -> list[dict[str, str]]:
    """Each run is a new component's first pass, with no word's spelling remembered."""
    component: list[Any] = []

    def renew() -> None:
        spelling._spellings = spelling.Spellings()
        component[:] = [spacy.blank(docs[0].lang_).add_pipe("emolex")]
        component[0].initialize()

    def ours() -> None:
        for doc in component[0].pipe(docs):
            doc._.emotions  # noqa: B018

    time = seconds(ours, 5, renew) / len(docs)
    return [
        _row(name, peer, seconds(partial(_each, job, docs), 3) / len(docs), time, "µs")
        for peer, job in peers.items()
    ]


def _each(job: Callable[[Any], Any], items: list[Any]) -> None:
    for item in items:
        job(item)


def on_texts(
    name: str, texts: list[str], lang: str, peers: Mapping[str, Callable[[list[str]], Any]]
) -> list[dict[str, str]]:
    """Each run starts with a lexicon that has scored nothing but one word."""

    def renew() -> None:
        scorer._cached_scorer.cache_clear()
        score("a", lang=lang)

    time = seconds(lambda: score(texts, lang=lang), 5, renew) / len(texts)
    return [
        _row(name, peer, seconds(partial(job, texts), 2) / len(texts), time, "µs")
        for peer, job in peers.items()
    ]


def counting(root: Path, folder: Path) -> dict[str, str]:
    path = folder / "articles.csv"
    inputs.write_articles(root, path, 25_500)

    def theirs() -> None:
        with path.open(encoding="utf-8", newline="") as stream:
            rows = list(csv.reader(stream))[1:]
        m_wd = normalize(CountVectorizer().fit_transform(row[0] for row in rows), "l1")
        m_we = m_wd.T @ normalize(np.array([row[1:] for row in rows], dtype=float), "l1")
        normalize(m_we / m_we.sum(axis=0), "l1")

    ours = seconds(lambda: build_votes(path, inputs.EMOTIONS), 2)
    return _row(
        "`build votes`, 13.5 million words", "CountVectorizer and a product", seconds(theirs, 2), ours, "s"
    )


def main(root: Path) -> None:
    pin(1)
    nlp, nrc = spacy.blank("en"), NRCLex()

    def nrclex(doc: Doc) -> object:
        nrc.load_token_list([token.lower_ for token in doc])
        return nrc.affect_frequencies

    nlp.max_length *= 2
    short, whole = list(nlp.pipe(inputs.comments(root))), nlp(inputs.book(root))
    long = [whole[start : start + 1000].as_doc() for start in range(0, len(whole) - 1000, 1000)]
    with tempfile.TemporaryDirectory() as folder:
        mood = _textacy(root, Path(folder))
        peers = {"NRCLex": nrclex, "textacy": lambda doc: mood.get_emotional_valence(list(doc))}
        # textacy scores only tagged nouns, verbs, adjectives and adverbs.
        for doc in short:
            for token in doc:
                token.pos_ = "NOUN" if token.is_alpha and not token.is_stop else "X"
        rows = on_docs("Component, 16-token Docs", short, peers)
        rows += on_docs("Component, 1,000-token Docs", long, {"NRCLex": nrclex})
        del short, long, whole
        russian = [text for split in ("dev", "test") for text in public.brighter(root, split, "ru").texts]
        rows += on_docs("Component, Russian posts", list(spacy.blank("ru").pipe(russian)), {"NRCLex": nrclex})
        vader = {"VADER": partial(_each, SentimentIntensityAnalyzer().polarity_scores)}
        rows += on_texts(
            "`score()`, English",
            inputs.distinct_texts(root),
            "en",
            vader | classifiers.installed(root, Path(folder)),
        )
        rows += on_texts("`score()`, Russian", russian, "ru", vader)
        rows += on_texts(
            "`score()`, Chinese",
            public.weibo(root)["train"],
            "zh",
            {"jieba's cutting alone": partial(_each, load_segmenter("jieba"))},
        )
        rows.append(counting(root, Path(folder)))
    publish({"speed-peers": rows})
    print(markdown(rows))


if __name__ == "__main__":
    run(main)
