import math
from collections import Counter

import numpy as np
import pytest
import spacy
from sklearn.svm import LinearSVC

from spacy_emolex import EmolexError, Lexicon, build_emoticons, evaluate_emoticons, score
from spacy_emolex.builders import counting
from spacy_emolex.corpora.posts import Miner
from spacy_emolex.lexicon.placement import place
from spacy_emolex.text.emoticons import YAHOO_CODES, YAHOO_NAMES

from ..conftest import SAMPLES, pipeline

FACES = {"happy": ":)", "sad": ":(", "angry": "X-(", "laughing": ":))"}
POSITIVE = ("happy", "laughing")


def mined(text, **settings):
    sentences, labels, _ = Miner(**settings).mine([(text, None)])
    return list(zip(sentences, labels, strict=True))


def test_every_yahoo_spelling():
    assert len(YAHOO_CODES) == 40
    assert all(all(where) for where in place(YAHOO_CODES, {}).values())
    for code, name in YAHOO_NAMES.items():
        assert mined(f"some words {code}") == [("some words", name)], code


@pytest.mark.parametrize(
    "text",
    [
        "see http://x",
        "at 10:30",
        "a:b",
        "std::pair",
        "(see item 8)",
        "(I got a B-)",
        "C:/dir",
        "a[1] [sic]",
        "© me",
        "so :-SS",
    ],
)
def test_no_false_emoticons(text):
    assert mined(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("oh no :((", [("oh no", "crying")]),
        ("I won. :) It rained.", [("I won.", "happy")]),
        ("good :) :-) bad", [("good     bad", "happy")]),
        ("good :) bad :(", []),
        ("yes👍🏽👍", [("yes", "thumbs up")]),
        ("love ❤️❤", [("love", "red heart")]),
        ("work 👩🏽‍💻", [("work", "woman technologist")]),
        ("好开心。[哈哈]不好[泪]", [("好开心。", "哈哈"), ("不好", "泪")]),
    ],
)
def test_mining(text, expected):
    assert mined(text) == expected


def test_own_table():
    own = {"(yay)": "glee", ":)": "glee"}
    assert mined("won. (yay) Fine :) Oh. Lost :((", own=own, sets="") == [
        ("won.", "glee"),
        ("Fine   Oh.", "glee"),
    ]


def generated(seed, size=300):
    rng = np.random.default_rng(seed)
    words = [f"w{n}" for n in range(25)]
    tastes = {label: rng.dirichlet(np.full(25, 0.4)) for label in FACES}
    labels = rng.choice(list(FACES), size, p=[0.4, 0.3, 0.2, 0.1]).tolist()
    return [(rng.choice(words, rng.integers(1, 6), p=tastes[label]).tolist(), label) for label in labels]


def posts(corpus):
    return {"text": [f"{' '.join(words)} {FACES[label]}" for words, label in corpus]}


def naive_lexicon(corpus, top):
    """Equation 1."""
    c_e = Counter(label for _, label in corpus)
    c_w = Counter(word for words, _ in corpus for word in words)
    c_ew = Counter((label, word) for words, label in corpus for word in words)
    n = sum(c_w.values())
    co = {(e, w): c * math.log((c / n) / ((c_e[e] / n) * (c_w[w] / n))) for (e, w), c in c_ew.items()}
    lexicon = {}
    for (e, w), strength in sorted(co.items(), key=lambda pair: -pair[1])[:top]:
        if strength > 0:
            lexicon.setdefault(w, []).append((e, strength))
    return lexicon


def naive_label(lexicon, words, method):
    """Section 5."""
    senses = [sense for w in words for sense in lexicon.get(w, [])[: 1 if method == "top_vote" else None]]
    if not senses:
        return None
    votes = Counter(e for e, _ in senses)
    tied = [sense for sense in senses if method == "strongest" or votes[sense[0]] == max(votes.values())]
    return max(tied, key=lambda sense: sense[1])[0]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("top", [20, 1000])
def test_against_the_paper(seed, top, tmp_path, monkeypatch):
    monkeypatch.setattr(counting, "BATCH_CHARS", 900)
    corpus = generated(seed)
    lexicon, expected = build_emoticons(posts(corpus), top=top), naive_lexicon(corpus, top)
    assert set(lexicon.terms) == set(expected)
    for word, senses in expected.items():
        assert lexicon.senses(word) == [(e, pytest.approx(co, rel=1e-5)) for e, co in senses]
        assert sum(lexicon[word].values()) == pytest.approx(1)
    lexicon.save(tmp_path / "l")
    sentences = [words for words, _ in generated(seed + 10, 60)]
    for method in ("vote", "strongest", "top_vote"):
        wanted = [naive_label(expected, words, method) for words in sentences]
        nlp = pipeline(lexicon=str(tmp_path / "l"), method=None if method == "top_vote" else method)
        doc = nlp(" ".join(" ".join(words) + "." for words in sentences))
        assert [sentence["label"] for sentence in doc._.sentence_labels] == wanted
        assert [
            doc.char_span(s["start_char"], s["end_char"], alignment_mode="expand")._.emotion
            for s in doc._.sentence_labels
        ] == wanted
        assert score(map(" ".join, sentences), lexicon, method=method)["emotion"] == wanted


@pytest.mark.parametrize("seed", range(3))
def test_the_svm_against_the_library(seed):
    corpus = generated(seed)
    naive = naive_lexicon(corpus, 50_000)
    features = sorted(naive, key=lambda word: -naive[word][0][1])[:6]
    rows = [([words.count(f) for f in features], label in POSITIVE) for words, label in corpus]
    model = LinearSVC(dual=False).fit(*zip(*[row for row in rows if any(row[0])], strict=True))
    lexicon = Lexicon.load(build_emoticons(posts(corpus), svm=6))
    expected = []
    for words, _ in corpus:
        counts = [words.count(f) for f in features]
        positive = (
            model.predict([counts])[0] if any(counts) else naive_label(naive, words, "top_vote") in POSITIVE
        )
        expected.append("positive" if positive else "negative")
    assert score([" ".join(words) for words, _ in corpus], lexicon, method="svm")["emotion"] == expected


def test_tables_3_and_4():
    corpus = generated(0, 400)
    train, test = corpus[:300], corpus[300:]
    result = evaluate_emoticons(posts(train), posts(test), tops=[10, 40], svm=[5])
    assert (len(result["table_3"]), [row["method"] for row in result["table_4"]]) == (
        18,
        ["M3", "SVM 5", "SVM 5 + M3"],
    )
    naive = naive_lexicon(train, 10)
    answers = [naive_label(naive, words, "top_vote") for words, _ in test]
    hits = sum(answer == label for answer, (_, label) in zip(answers, test, strict=True))
    row = result["table_3"][2]
    assert (row["classes"], row["method"], row["hits"], row["recall"]) == ("fine", "M3", hits, hits / 100)
    assert row["precision"] == pytest.approx(hits / sum(map(bool, answers)), abs=1e-4)
    assert row["baseline"] == sum(label == "happy" for _, label in test) / 100
    assert (
        row["upper_recall"]
        == sum(any(naive[w][0][0] == label for w in words if w in naive) for words, label in test) / 100
    )


def test_a_label_column():
    lexicon = build_emoticons({"text": ["sun :(", "rain"], "mood": ["Glad", "low"]}, label_column="mood")
    assert (lexicon.terms, lexicon["sun"]) == (["rain", "sun"], {"glad": 1, "low": 0})


def test_no_emoticons(write):
    with pytest.raises(EmolexError, match="found no emoticons in 2 posts"):
        build_emoticons(write("posts.txt", "one\ntwo\n"))


def test_statistics_and_senses_are_printed(emolex, write, tmp_path):
    source, output = write("posts.txt", "sun fun :)\nrain :(\nno face here\nsun :D\n"), tmp_path / "l.emolex"
    assert emolex("build", "emoticons", source, "-o", output).out.splitlines()[1].split()[:5] == [
        "4",
        "3",
        "75.00",
        "7.67",
        "12.00",
    ]
    assert emolex("show", output, "rain").out.split()[-4:] == ["1", "sad", ":(", f"{math.log(4):.2f}"]


@pytest.mark.parametrize("segmenter", ["char", "jieba"])
def test_chinese_scores_do_not_depend_on_the_pipelines_segmenter(segmenter, tmp_path):
    lexicon = build_emoticons(SAMPLES / "weibo.txt", lang="zh")
    assert (lexicon.card.segmenter, lexicon.senses("可恶")[0][0]) == ("jieba", "怒")
    lexicon.save(tmp_path / "zh")
    nlp = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": segmenter}}})
    nlp.add_pipe("emolex", config={"lexicon": str(tmp_path / "zh")})
    text = "骗子太可恶了。[怒]心里很难过。"
    assert [(s["label"], s["emoticon"]) for s in nlp(text)._.sentence_labels] == [
        ("怒", "X-("),
        ("泪", ":(("),
    ]
    assert nlp(text)._.emotions["怒"] == score([text], lexicon)["怒"][0]
