"""Save samples with whichever release is installed, and the results that it gives for them.

    python tests/saved/make.py tests/saved/0.2.0

Run it once for each release that changes a format, and never again for that release.
"""

import gzip
import json
import os
import pickle
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import DocBin

import spacy_emolex
from spacy_emolex import Lexicon, build_emoticons

ENGLISH = [
    "I am so happy. We are fed-up, but not sad!",
    "Not happy :( and   never   furious\n\nvery sad 👍🏽",
    "I can't wait. Mr. Smith was sooo happyyy #sad http://a.b/sad",
    "We didn&#39;t feel happy<br>Slightly fuirous\n \nnot\n \nsad",
    "so",
    "xqzv",
    "",
]
GERMAN = ["Ich liebe dich nicht.", "Ich bin nicht froh, aber voller Wut!", "Spaß, Spass und Ärger. Aerger"]
CHINESE = ["我特别开心。心里很难过！", "我不开心，但是不错", "骗子太可恶了[怒]", "没有难过", "開心"]
POSTS = [
    *(
        f"{words} :)"
        for words in ("so happy today", "happy with the party", "a good party", "good and happy")
    ),
    *(f"{words} :(" for words in ("so sad today", "sad about the rain", "rain again", "fed up and sad")),
    *(f"{words} X-(" for words in ("furious with the bank", "fed up with the bank", "so furious")),
] * 2
WEIBO = [
    "今天很开心[哈哈]",
    "特别开心[哈哈]",
    "心里很难过[泪]",
    "难过极了[泪]",
    "骗子太可恶了[怒]",
    "可恶的骗子[怒]",
] * 2
SETTINGS = {"prefix": "my_", "exclude": ["so"], "add": [{"term": "xqzv", "joy": 0.5}]}


def by_hand(rows, **card):
    """rows: term -> joy, anger, sadness, weight. A negated row has joy and sadness swapped, and halved."""
    values = np.array(list(rows.values()))
    scores, weights = values[:, :3], values[:, 3]
    lexicon = Lexicon(list(rows), ["joy", "anger", "sadness"], scores, weights, scores[:, ::-1] / 2, weights)
    return lexicon.with_card(thresholds={"joy": 0.2, "anger": 0.2, "sadness": 0.2}, **card)


def samples():
    """Name -> a lexicon, the pipeline's language, and the texts."""
    joy, anger, sadness = [0.8, 0, 0, 1], [0, 0.9, 0.1, 2], [0, 0.1, 0.7, 1.5]
    english = by_hand(
        {"happy": joy, "can't wait": joy, "👍": joy, "furious": anger, "fed up": anger, "sad": sadness}
        | {":(": sadness, "so": [0, 0, 0, 0.25], "!": [0.1, 0.1, 0, 0.5]},
        lang="en",
    )
    german = by_hand({"liebe": joy, "froh": joy, "Spaß": joy, "Wut": anger, "Ärger": anger}, lang="de")
    chinese = by_hand({"开心": joy, "不错": joy, "可恶": anger, "难过": sadness}, lang="zh")
    emoticons = build_emoticons({"text": POSTS}, svm=8)
    if spacy_emolex.__version__ != "0.1.0":
        axes = np.column_stack([english.rows @ [1, -1, -1], english.rows @ [0.5, 1, -0.5]])
        english = replace(english, axes=axes, axis_weights=np.ones_like(axes)).with_card(
            tidy=True, sentence_share=0.3
        )
        contrast = {"attention": 0.25, "side": "previous", "until": "sentence"}
        english = english.edit(add={"very": {"degree": 1.2}, "slightly": {"degree": 0.5}, "but": contrast})
    return {
        "mean": (english, "en", ENGLISH),
        "vote": (emoticons.with_card(method="vote"), "en", ENGLISH),
        "svm": (emoticons.with_card(method="svm"), "en", ENGLISH),
        "german": (german, "de", GERMAN),
        "chinese": (chinese, "zh", CHINESE),
        "jieba": (build_emoticons({"text": WEIBO}, lang="zh"), "zh", CHINESE),
    }


def results(doc, prefix=""):
    """All that the first release's extensions give, and the axes where a release has them."""

    def read(owner, *names):
        return {name: owner._.get(prefix + name) for name in names if owner.has_extension(prefix + name)}

    shared = ("emotions", "emotion_valence", "emotion_arousal")
    return read(doc, *shared, "emotion", "emotion_coverage", "sentence_labels") | {
        "tokens": [read(token, *shared, "emotion_weight") for token in doc],
        "spans": [read(span, *shared, "emotion", "emotion_coverage") for span in (doc[:3], doc[3:])],
    }


def save(folder):
    folder.mkdir(parents=True)
    os.chdir(folder)  # so that no saved path is this machine's
    expected = {}
    for name, (lexicon, lang, texts) in samples().items():
        lexicon.save(f"{name}.emolex")
        lexicon.export(f"{name}.tsv")
        nlp = spacy.blank(lang)
        nlp.add_pipe("emolex", config={"lexicon": f"{name}.emolex"})
        docs = list(nlp.pipe(texts))
        DocBin(store_user_data=True, docs=docs).to_disk(f"{name}.spacy")
        expected[name] = {"lang": lang, "texts": texts, "results": list(map(results, docs))}
    nlp = spacy.blank("xx")  # its tokenizer is the smallest to save
    nlp.add_pipe("emolex", config={"lexicon": "mean.emolex"} | SETTINGS)
    nlp.to_disk("pipeline")
    Path("pipeline.pickle.gz").write_bytes(gzip.compress(pickle.dumps(nlp), mtime=0))
    expected["pipeline"] = {"texts": ENGLISH, "results": [results(doc, "my_") for doc in nlp.pipe(ENGLISH)]}
    Path("results.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode(), mtime=0))


if __name__ == "__main__":
    save(Path(sys.argv[1]))
