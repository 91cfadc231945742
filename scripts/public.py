"""Readers for the public corpora, in the folder that ``scripts.fetch`` fills."""

import csv
import json
import re
import tarfile
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from spacy_emolex.corpora.labelled import Corpus, from_labels
from spacy_emolex.corpora.semeval import EMOTIONS

REACTIONS = {
    "love": "num_loves",
    "wow": "num_wows",
    "haha": "num_hahas",
    "sad": "num_sads",
    "angry": "num_angrys",
}
BRIGHTER = {
    "en": "eng",
    "es": "esp",
    "de": "deu",
    "pt": "ptbr",
    "ru": "rus",
    "uk": "ukr",
    "hi": "hin",
    "zh": "chn",
    "id": "ind",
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


def brighter(root: Path, split: str, lang: str = "en", track: str | None = None) -> Corpus:
    """English has intensities (track B), and the other languages labels (track C)."""
    track = track or ("b" if lang == "en" else "c")
    rows = _csv(root / f"brighter/track_{track}/{split}/{BRIGHTER[lang]}.csv")
    emotions = [emotion for emotion in EMOTIONS if emotion in rows[0]]
    gold = np.array([[row[emotion] for emotion in emotions] for row in rows], dtype=np.float32)
    return Corpus("BRIGHTER", [row["text"] for row in rows], emotions, gold / gold.max())


def xed(root: Path, split: str, lang: str) -> Corpus:
    """Every tenth line is the dev set, and the rest the test set."""
    lines = _lines(root / f"xed/{lang}-{'annotated' if lang == 'en' else 'projections'}.tsv")
    rows = [line.split("\t") for i, line in enumerate(lines) if (i % 10 == 0) == (split == "dev")]
    labels = [[_XED.get(number.strip(), "") for number in row[-1].split(",")] for row in rows]
    return from_labels("XED", [row[0] for row in rows], labels, EMOTIONS)


def facebook_rows(root: Path) -> Iterator[dict[str, str]]:
    for path in sorted((root / "facebook").glob("*.csv")):
        yield from _csv(path)


def facebook_posts(root: Path, least_votes: int = 10) -> dict[str, list[int]]:
    """Each distinct headline and message, with its reactions summed over repeats."""
    posts: dict[str, list[int]] = {}
    for row in facebook_rows(root):
        if text := "\n\n".join(filter(None, (row["link_name"], row["status_message"]))):
            votes = [int(row[column]) for column in REACTIONS.values()]
            posts[text] = [a + b for a, b in zip(votes, posts.get(text, [0] * 5), strict=True)]
    return {text: votes for text, votes in posts.items() if sum(votes) >= least_votes}


def reactions(root: Path) -> Corpus:
    """Headlines, with the share of readers who chose each reaction that is one of the six emotions."""
    posts = {text.partition("\n\n")[0]: votes for text, votes in facebook_posts(root, 50).items()}
    votes = np.array(list(posts.values()), dtype=np.float32)
    shares = dict(zip(REACTIONS, votes.T / votes.sum(axis=1), strict=True))
    names = {"anger": "angry", "joy": "love", "sadness": "sad", "surprise": "wow"}
    gold = 0.6 * np.column_stack([shares[reaction] for reaction in names.values()])
    return Corpus("reactions", list(posts), list(names), gold)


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
            if not _WEIBO_TAG.search(own := message["text"].split("//@")[0]):
                continue
            text = " ".join(re.sub(r"@[\w-]+|https?://[!-~]+", " ", own).split())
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


def _on_axes(name: str, texts: list[str], **axes: Sequence[float]) -> Corpus:
    rated = {axis: np.array(values, dtype=np.float32) for axis, values in axes.items()}
    return Corpus(name, texts, [], np.zeros((len(texts), 0), dtype=np.float32), "ratings", axes=rated)


def _csv(path: Path, delimiter: str = ",") -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=delimiter))


def cebab_rows(root: Path, split: str) -> list[dict[str, Any]]:
    with zipfile.ZipFile(root / "cebab/CEBaB-v1.1.zip") as archive:
        return json.loads(archive.read(f"CEBaB-v1.1/{split}.json"))


def cebab(root: Path, split: str) -> Corpus:
    """Valence from the raters' mean stars: one is -1, and five are 1."""
    rows = [row for row in cebab_rows(root, split) if row["review_label_distribution"]]
    votes = [row["review_label_distribution"] for row in rows]
    stars = [np.average(list(map(int, own)), weights=list(own.values())) for own in votes]
    return _on_axes("CEBaB", [row["description"] for row in rows], valence=[(mean - 3) / 2 for mean in stars])


def vader_words(root: Path) -> Corpus:
    rows = [line.split("\t") for line in _lines(root / "vader/vader_lexicon.txt")]
    return _on_axes("VADER's words", [row[0] for row in rows], valence=[float(row[1]) / 4 for row in rows])


def vader_sentences(root: Path, name: str) -> Corpus:
    rows = [line.split("\t", 2) for line in _lines(root / f"vader/{name}_GroundTruth.txt")]
    return _on_axes(name, [row[2] for row in rows], valence=[float(row[1]) / 4 for row in rows])


def emobank(root: Path, split: str) -> Corpus:
    """The dev set leaves out SemEval-2007's headlines, which are another test."""
    headlines = {row["id"] for row in _csv(root / "emobank/meta.tsv", "\t") if row["category"] == "SemEval"}
    rows = [row for row in _csv(root / "emobank/emobank.csv") if row["split"] == split]
    rows = [row for row in rows if split == "test" or row["id"] not in headlines]
    valence, arousal = ([(float(row[axis]) - 3) / 2 for row in rows] for axis in "VA")
    return _on_axes("EmoBank", [row["text"] for row in rows], valence=valence, arousal=arousal)


def essays(root: Path, *, for_training: bool) -> list[str]:
    """The paragraphs of empathic-reactions. Those on articles with even numbers are kept for measuring."""
    rows = _csv(root / "empathic-reactions/messages.csv")
    return [row["essay"] for row in rows if int(row["article_id"]) % 2 == for_training]


def banking(root: Path) -> list[str]:
    return [row["text"] for row in _csv(root / "banking77/train.csv")]
