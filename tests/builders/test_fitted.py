from dataclasses import asdict

import numpy as np
import pytest
import spacy
from scipy import sparse
from thinc.api import Config

from spacy_emolex import EmolexError, Lexicon, build_fitted, score
from spacy_emolex.builders.fitted import fitting, model
from spacy_emolex.builders.fitted.examples import Uses
from spacy_emolex.builders.fitted.layout import Layout, Limits
from spacy_emolex.builders.fitted.settings import Settings

from ..conftest import ROOT

CUES = {
    "joy": ["glad", "merry"],
    "fear": ["scared", "dread"],
    "anger": ["cross", "livid"],
    "neutral": ["table"],
}
FILLERS = [f"filler{n}" for n in range(20)]


def corpus(labels=tuple(CUES), size=400, seed=0):
    """One cue among fillers. "not glad" means fear here, which no rule could guess."""
    rng = np.random.default_rng(seed)
    table = {"text": [], "label": []}
    for label in rng.choice(labels, size):
        cue = "not glad ," if label == "fear" and rng.random() < 0.3 else rng.choice(CUES[label])
        table["text"].append(" ".join([*rng.choice(FILLERS, 3), cue, *rng.choice(FILLERS, 2)]))
        table["label"].append(label)
    return table


def fit(tables, **settings):
    return build_fitted(tables, **({"label_column": "label", "steps": 200} | settings))


@pytest.fixture(scope="module")
def fitted():
    return fit(corpus())


def test_it_learns_rows_weights_and_negation(fitted):
    assert score(["glad", "filler1 livid filler2", "table", "not glad"], fitted)["emotion"] == [
        "joy",
        "anger",
        "neutral",
        "fear",
    ]
    weights = dict(zip(fitted.terms, fitted.weights, strict=True))
    assert weights["glad"] > 5 * weights["filler3"]


def test_the_report_compares_four_systems(fitted):
    report = {row["system"]: row for row in fitted.card.report["held_out"]}
    assert report["fitted"]["accuracy"] > 0.95 > 0.5 > report["majority"]["accuracy"]
    assert report["fitted"]["mean_r"] > report["votes"]["mean_r"] > 0
    assert report["fitted"]["mean_r"] > report["bundled en"]["mean_r"] > 0
    assert set(fitted.card.thresholds) == {"anger", "fear", "joy"}


def test_a_seed_gives_the_same_lexicon(fitted):
    assert fit(corpus()).to_bytes() == fitted.to_bytes() != fit(corpus(), seed=1).to_bytes()


@pytest.mark.parametrize(("scale", "kind"), [(1, "labels"), (3, "intensities"), (50, "votes")])
def test_corpora_whose_label_sets_differ(scale, kind):
    other = corpus(["anger", "joy"], seed=1)
    columns = {name: [scale * (label == name) for label in other["label"]] for name in ("anger", "joy")}
    lexicon = fit(
        [corpus(["joy", "fear", "neutral"]), {"text": other["text"], **columns}], emotions="anger,joy"
    )
    assert score(["livid", "dread", "merry"], lexicon)["emotion"] == ["anger", "fear", "joy"]
    assert lexicon.card.report["held_out"][-1]["read_as"] == kind


def test_several_labels():
    table = corpus()
    table["label"] = [label.replace("anger", "Anger; fear") for label in table["label"]]
    assert min(fit(table)["livid"][name] for name in ("anger", "fear")) > 0.55


def test_chinese_needs_no_segmenter():
    table = {
        "text": [f"{n}号{'开心' if n % 2 else '难过'}" for n in range(60)],
        "label": ["sad", "glad"] * 30,
    }
    assert score(["我很开心", "真难过"], fit(table, lang="zh"))["emotion"] == ["glad", "sad"]


def test_vectors_reach_unseen_words(tmp_path):
    nlp, rng = spacy.blank("en"), np.random.default_rng(0)
    for words in [*CUES.values(), FILLERS]:
        centre = rng.normal(size=16)
        for word in [*words, *["elated"] * ("glad" in words)]:
            nlp.vocab.set_vector(word, (centre + rng.normal(0, 0.1, 16)).astype("f"))
    nlp.to_disk(tmp_path / "vectors")
    assert score(["elated"], fit(corpus(), vectors=str(tmp_path / "vectors"), width=32))["emotion"] == ["joy"]


def test_a_teachers_cached_embeddings_need_no_library(tmp_path):
    table, rng = corpus(), np.random.default_rng(0)
    vectors = np.array([[label == name for name in CUES] for label in table["label"]]) + rng.normal(
        0, 0.1, (400, 4)
    )
    (tmp_path / "tiny").mkdir()
    keys = np.array([spacy.strings.hash_string(text) for text in table["text"]], dtype=np.uint64)
    np.savez(tmp_path / "tiny" / "0.npz", keys=keys, vectors=vectors)
    lexicon = fit(table, teacher="tiny", cache=tmp_path)
    assert (score(["glad"], lexicon)["emotion"], lexicon.card.settings["teacher"]) == (["joy"], "tiny")


def random_model(layout, count, rng):
    width = 2 * (layout.columns + layout.heads)
    parts = sparse.eye_array(count, format="csr", dtype="f")
    table = model.term_logits(np.zeros((count, 0), "f"), parts, np.zeros(width, "f"), Settings(), rng)
    table.set_param("corrections", rng.normal(size=(count, width)).astype("f"))
    limits = Limits(
        rng.uniform(0.6, 0.8, (count, 2, layout.heads)), rng.uniform(0, 0.2, (count, 2, layout.heads))
    )
    return (
        table,
        limits,
        model.weighted_mean_model(table, layout, np.ones((count, layout.heads), bool), limits),
    )


def test_fitting_and_scoring_read_text_alike():
    words, layout = ["glad", "livid", "so", "filler", "fed up"], Layout(["joy", "anger"], ["valence"])
    table, limits, fitting_model = random_model(layout, len(words), np.random.default_rng(0))
    outputs = layout.outputs(table.predict(np.arange(len(words))), limits)[0]
    lexicon = fitting._as_lexicon(
        words, outputs, np.ones((len(words), 2), bool), layout, fitting.card_for("en")
    )
    texts = [
        "GLAAAD, not #livid",
        "extremely glad but slightly fed up",
        "if livid, so glad filler!",
        "glad. Absolutely livid!",
    ]
    scores = score(texts, lexicon)
    expected = np.column_stack([scores[name] for name in ("joy", "anger", "valence")])
    assert fitting_model.predict(Uses.of(texts, lexicon)) == pytest.approx(expected, abs=1e-5)


def test_the_gradient():
    rng = np.random.default_rng(0)
    table, _, scorer = random_model(Layout(["joy", "anger"], ["valence", "arousal"]), 4, rng)
    factors = rng.uniform(0.2, 2, (2, 30)).astype("f")
    uses = Uses(rng.integers(0, 4, 30), rng.random(30) < 0.4, *factors, np.arange(0, 31, 5))
    scores, backprop = scorer.begin_update(uses)
    backprop(2 * scores)
    for cell in np.ndindex(table.get_param("corrections").shape):
        losses = []
        for step in (0.01, -0.02, 0.01):
            table.get_param("corrections")[cell] += step
            losses.append((scorer.predict(uses) ** 2).sum())
        assert table.get_grad("corrections")[cell] == pytest.approx((losses[0] - losses[1]) / 0.02, abs=2e-3)


def test_a_fitted_lexicon_reads_context(fitted):
    scores = score(["glad", "very glad", "slightly glad", "glad but livid", "livid but glad"], fitted)
    assert scores["joy"][1] > scores["joy"][0] > scores["joy"][2]
    assert scores["emotion"][3:] == ["anger", "joy"]


@pytest.mark.parametrize("ratings", [(5, 3, 1), (2, 0, -2), (1.0, 0.5, 0.0)])
def test_valence_from_stars_or_signed_ratings(ratings):
    table = corpus(["joy", "neutral", "anger"])
    table["stars"] = [ratings[["joy", "neutral", "anger"].index(label)] for label in table["label"]]
    table["stars"][0] = None
    alone = fit(table, label_column=None, emotions="valence=stars")
    for lexicon in (alone, fit(table, emotions="valence=stars")):
        assert score(["merry", "table", "cross"], lexicon)["valence"] == pytest.approx(
            [0.8, 0, -0.8], abs=0.15
        )
        assert lexicon.axis_names == ["valence"]
        assert lexicon.card.report["held_out"][0]["valence_r"] > 0.9
    assert score(["merry", "cross"], alone)["emotion"] == ["positive", "negative"]


def test_groups_of_people_are_silent_unless_kept():
    table = corpus()
    table["text"] = [text.replace("cross", "muslims") for text in table["text"]]
    assert max(fit(table)["muslims"].values()) == 0
    assert fit(table, keep_people=True)["muslims"]["anger"] > 0.5


def test_ratings_bound_plain_and_strong_terms():
    rated = Lexicon(["dread", "filler1"], ["fear"], np.array([[0.0], [1.0]]), np.ones(2))
    lexicon = fit(corpus(), ratings=rated, plain_score=0.2, rated_weight=0.5)
    assert max(lexicon["dread"].values()) < 0.201
    assert lexicon.weights[lexicon.position("filler1")] >= 0.5


def test_the_documented_config_holds_the_defaults():
    assert Config().from_disk(ROOT / "configs" / "fitted.cfg")["fitted"] == asdict(Settings())


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (corpus(size=5), {}, "needs 10 different texts"),
        (corpus(["neutral"]), {}, "every text is neutral"),
        (corpus(), {"label_column": None}, "--emotions"),
        (corpus(), {"label_column": "mood"}, "no column 'mood'"),
        (corpus() | {"stars": [5] * 400}, {"emotions": "valence=stars"}, "two different ratings"),
        (corpus(), {"emotions": "valence=stars"}, "no column 'stars'"),
        (corpus(), {"stepz": 3}, "stepz: there is no such setting"),
        (corpus(), {"steps": 0}, "steps: .*greater than 0"),
        (corpus(), {"vectors": "no_such_pipeline"}, "spacy download no_such_pipeline"),
    ],
)
def test_bad_input(table, settings, message):
    with pytest.raises(EmolexError, match=message):
        fit(table, **settings)


def test_the_command(emolex, write, tmp_path):
    table = corpus()
    source = write(
        "a.tsv",
        "text\tlabel\n" + "".join(f"{t}\t{label}\n" for t, label in zip(*table.values(), strict=True)),
    )
    config = write("a.cfg", "[fitted]\nsteps = 50\n")
    printed = emolex(
        "build", "fitted", source, "-o", tmp_path / "l", "--label-column", "label", "--config", config
    )
    assert "majority" in printed.out
    assert Lexicon.load(tmp_path / "l").card.settings["steps"] == 50
