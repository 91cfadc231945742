import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from spacy_emolex import EmolexError, compare, score

from ..conftest import SAMPLES


def test_compare_against_scipy():
    table = pd.read_csv(SAMPLES / "labelled.csv")
    result = compare(SAMPLES / "labelled.csv", "source", emotions="fear", top=10**6)
    fear = pd.Series(score(table.text)["fear"])
    a, b = fear[table.source == "dialogue"], fear[table.source == "story"]
    row = result.differences[0]
    assert [mean["mean"] for mean in result.means] == pytest.approx([a.mean(), b.mean()])
    assert (row["low"], row["high"]) == pytest.approx(
        stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    )
    assert sum(word["contribution"] for word in result.words) == pytest.approx(row["difference"], abs=1e-6)


def test_the_words_behind_a_difference(emolex, write, tiny_path, tmp_path):
    paths = [
        write("calm.csv", 'text\nso happy\nso good\n""\n'),
        write("cross.csv", "text\nso furious\nso\n"),
        write("one.csv", "text\nso\n"),
    ]
    for count in (2, 3):
        emolex(
            "compare",
            *paths[:count],
            "--by",
            "file",
            "--min-size",
            "1",
            "-l",
            tiny_path,
            "-o",
            tmp_path / "a.png",
            "-o",
            tmp_path / "a.csv",
        )
        table = pd.read_csv(tmp_path / "a.csv")
        assert table.set_index(["group", "emotion"]).words["calm", "joy"] == "happy, good"
        assert table.set_index(["group", "emotion"]).against_words["calm", "anger"] == "furious"
    with pytest.raises(EmolexError, match="two groups"):
        compare(paths[0], "file")


WORDS = [
    "lovely",
    "rude",
    "angry",
    "fed up",
    "very",
    "slightly",
    "not",
    "but",
    "although",
    "if",
    "thanks",
    "!",
    ",",
    ".",
    "xqzv",
]
SOME_TEXTS = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=9).map(" ".join), min_size=1, max_size=5
)


def assert_words_add_up(result):
    for row in result.differences:
        total = sum(word["contribution"] for sign in (1, -1) for word in result.words_behind(row, sign))
        assert np.isnan(row["difference"]) or total == pytest.approx(row["difference"], abs=1e-9)


@given(st.lists(SOME_TEXTS, min_size=2, max_size=3))
def test_words_add_up_under_degree_and_attention(moods, groups):
    table = pd.DataFrame(
        [(str(i), text) for i, texts in enumerate(groups) for text in texts], columns=["g", "text"]
    )
    result = compare(table, "g", moods, top=10**6, min_size=1)
    assert_words_add_up(result)
    scores = (
        pd.DataFrame(score(table.text, moods)).drop(columns="emotion").astype(float).groupby(table.g).mean()
    )
    for row in result.means:
        assert row["mean"] == pytest.approx(scores[row["emotion"]][row["group"]], abs=1e-6, nan_ok=True)


def test_words_add_up_where_unknown_texts_rest_at_the_midpoint(write):
    lexicon = write("vad.csv", "term,valence,arousal,dominance\nlovely,0.9,0.4,0.6\nrude,0.1,0.7,0.5\n")
    result = compare({"text": ["lovely", "xqzv", "rude", "not rude"], "g": list("aabb")}, "g", lexicon)
    assert result.means[0]["mean"] == pytest.approx(0.7)
    assert_words_add_up(result)


def test_many_batches_give_what_one_does(moods, monkeypatch):
    rng = np.random.default_rng(0)
    table = {
        "text": [" ".join(rng.choice(WORDS, 6)) for _ in range(300)],
        "g": rng.choice(list("abc"), 300).tolist(),
    }
    whole = compare(table, "g", moods)
    monkeypatch.setattr("spacy_emolex.reports.documents.BATCH_CHARS", 200)
    parts = compare(table, "g", moods)
    for name in ("means", "differences", "words"):
        pd.testing.assert_frame_equal(*(pd.DataFrame(getattr(result, name)) for result in (whole, parts)))


def test_a_word_is_listed_for_the_side_that_uses_it(moods):
    result = compare({"text": ["lovely", "lovely", "rude", "rude rude"], "g": list("aabb")}, "g", moods)
    rows = {row["emotion"]: row for row in result.differences}
    assert [result.words_of(rows["anger"], side) for side in ("group", "against")] == [[], ["rude"]]
    assert [result.words_of(rows["valence"], side) for side in ("group", "against")] == [
        ["lovely↑"],
        ["rude↓"],
    ]
    (word,) = result.words_behind(rows["anger"], -1)
    assert (word["used_more_by"], word["uses"], word["against_uses"]) == ("b", 0, 1.5)


def test_a_word_that_weighs_more_where_it_is_rarer_has_no_side(moods):
    result = compare(
        {"text": ["rude", "rude rude" + " lovely" * 9], "g": list("ab")}, "g", moods, emotions="anger"
    )
    assert [(word["term"], word["used_more_by"]) for word in result.words] == [("rude", None)]


def test_order_and_small_groups(moods):
    def sizes(names, **options):
        texts = ["rude"] * 5 + ["lovely"] * 6 + ["lovely rude"] * 7 + ["angry"] * 2
        result = compare({"text": texts, "g": np.repeat(names, [5, 6, 7, 2]).tolist()}, "g", moods, **options)
        return list(result.sizes), result.left_out

    assert sizes(list("abcd")) == (["b", "c", "a"], {"d": 2})
    assert sizes(["10", "9", "-1", "3"]) == (["-1", "9", "10"], {"3": 2})
    assert sizes(list("abcd"), groups="d,a") == (["d", "a"], {})
    assert sizes(list("abcd"), min_size=6) == (["b", "c"], {"a": 5, "d": 2})
    with pytest.raises(EmolexError, match="has 1 with 7 texts or more"):
        sizes(list("abcd"), min_size=7)


def test_a_hundred_groups_stay_legible(moods):
    rng = np.random.default_rng(0)
    result = compare(
        {"text": rng.choice(WORDS[:4], 600).tolist(), "g": [f"g{i % 100}" for i in range(600)]}, "g", moods
    )
    figure = result.plot()
    figure.draw_without_rendering()
    assert figure.get_figheight() < 10
    assert len(repr(result).splitlines()) < 130
    boxes = [
        label.get_window_extent()
        for panel in figure.axes
        for at, label in zip(panel.get_xticks(), panel.get_xticklabels(), strict=True)
        if panel.get_xlim()[0] <= at <= panel.get_xlim()[1]
    ]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes)
