"""Readers for the public corpora, in the folder that ``scripts.fetch`` fills."""

import csv
import json
import re
import tarfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from spacy_emolex.corpora.labelled import Corpus, from_labels, read_corpus
from spacy_emolex.corpora.semeval import EMOTIONS
from spacy_emolex.tables.reading import open_table

REACTIONS = {
    "love": "num_loves",
    "wow": "num_wows",
    "haha": "num_hahas",
    "sad": "num_sads",
    "angry": "num_angrys",
}
_XED = {"1": "anger", "3": "disgust", "4": "fear", "5": "joy", "6": "sadness", "7": "surprise"}
_WEIBO_TAG = re.compile(r"\[[^\[\]]{1,6}\]")


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8").removesuffix("\n").split("\n")


def goemotions(root: Path, split: str) -> Corpus:
    """The 27 emotions, and "neutral" as the last column."""
    names = _lines(root / "goemotions/emotions.txt")
    rows = [line.split("\t") for line in _lines(root / f"goemotions/{split}.tsv")]
    labels = [[names[int(i)] for i in row[1].split(",")] for row in rows]
    return from_labels("GoEmotions", [row[0] for row in rows], labels, names)


def ekman_groups(root: Path) -> dict[str, list[str]]:
    return json.loads((root / "goemotions/ekman_mapping.json").read_bytes())


def goemotions_six(root: Path, split: str) -> Corpus:
    fine, groups = goemotions(root, split), ekman_groups(root)
    gold = np.column_stack([fine.aligned(groups[emotion]).max(axis=1) for emotion in EMOTIONS])
    return Corpus(fine.name, fine.texts, EMOTIONS, gold, "labels")


def brighter(root: Path, split: str) -> Corpus:
    corpus = read_corpus(
        open_table(root / f"brighter/track_b/{split}/eng.csv"), "text", {e: e for e in EMOTIONS}, None
    )
    return Corpus("BRIGHTER", corpus.texts, corpus.emotions, corpus.gold)


def xed(root: Path) -> Corpus:
    rows = [line.split("\t") for line in _lines(root / "xed/en-annotated.tsv")]
    rows += [line.split("\t")[::-1] for line in _lines(root / "xed/neu_en.txt")]
    labels = [[_XED.get(number.strip(), "") for number in row[1].split(",")] for row in rows]
    return from_labels("XED", [row[0] for row in rows], labels, EMOTIONS)


def facebook_rows(root: Path) -> Iterator[dict[str, str]]:
    for path in sorted((root / "facebook").glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as stream:
            yield from csv.DictReader(stream)


def facebook_posts(root: Path, least_votes: int = 10) -> dict[str, list[int]]:
    """Each distinct headline and message, with its reactions summed over repeats."""
    posts: dict[str, list[int]] = {}
    for row in facebook_rows(root):
        if text := "\n\n".join(filter(None, (row["link_name"], row["status_message"]))):
            votes = [int(row[column]) for column in REACTIONS.values()]
            posts[text] = [a + b for a, b in zip(votes, posts.get(text, [0] * 5), strict=True)]
    return {text: votes for text, votes in posts.items() if sum(votes) >= least_votes}


def _packed(path: Path, pattern: str) -> list[tuple[str, str]]:
    """The names and texts of an archive's matching files, by name."""
    with tarfile.open(path) as archive:
        return sorted(
            (member.name, stream.read().decode("utf-8", "replace"))
            for member in archive
            if re.search(pattern, member.name) and (stream := archive.extractfile(member))
        )


def weibo(root: Path) -> dict[str, list[str]]:
    """Tagged messages without quotations, mentions, links or repeats. Every fifth thread is the test set.

    The whole repository also holds untagged messages, which a cut-down copy lacks.
    """
    splits: dict[str, str] = {}
    for name, content in _packed(root / "weibo.tar.xz", r"-repost/\d+.*\.json$"):
        thread = int(Path(name).name.split("_")[0])
        for message in json.loads(content):
            if not _WEIBO_TAG.search(message["text"]):
                continue
            text = " ".join(re.sub(r"@[\w-]+|https?://[!-~]+", " ", message["text"].split("//@")[0]).split())
            if len(re.sub(r"\[[^\[\]]*\]|\s", "", text)) >= 4:
                splits.setdefault(text, "train" if thread % 5 else "test")
    return {split: [text for text, where in splits.items() if where == split] for split in ("train", "test")}


def weibo_messages(root: Path) -> dict[str, dict[str, list[str]]]:
    """Whole messages that have exactly one kind of the 40 commonest tags, with every tag taken out."""
    tag = re.compile(r"\[([^\[\]]{1,10})\]")
    posts = weibo(root)
    kinds = {split: [set(tag.findall(text)) for text in texts] for split, texts in posts.items()}
    counts = Counter(name for found in kinds["train"] for name in sorted(found))
    common = {name for name, _ in counts.most_common(40)}
    tables: dict[str, dict[str, list[str]]] = {}
    seen = set()
    for split, texts in posts.items():
        table = tables[split] = {"text": [], "label": []}
        for text, found in zip(texts, kinds[split], strict=True):
            bare = tag.sub(" ", text).strip()
            if len(found) == 1 and found <= common and bare not in seen:
                seen.add(bare)
                table["text"].append(bare)
                table["label"].extend(found)
    return tables


def ubuntu(root: Path) -> dict[str, list[str]]:
    """Chat lines without their time and speaker. The published dev and test days are the test set."""
    lines: dict[str, list[str]] = {"train": [], "test": []}
    for name, content in _packed(root / "ubuntu-irc.tar.xz", r"data/(train|dev|test)/.*\.raw\.txt$"):
        lines["train" if "/train/" in name else "test"] += re.findall(
            r"(?m)^\[\d\d:\d\d\] <[^>]+> (.+)", content
        )
    return lines


def tweeteval(root: Path, split: str) -> dict[str, list[str]]:
    folder = root / "tweeteval-emoji"
    names = dict(line.split("\t")[:2] for line in _lines(folder / "mapping.txt"))
    # A selector left behind by a removed emoji would give the answer away.
    texts = [text.replace("\ufe0f", " ") for text in _lines(folder / f"{split}_text.txt")]
    return {"text": texts, "label": [names[number] for number in _lines(folder / f"{split}_labels.txt")]}
