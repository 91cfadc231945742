import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import approx_fprime

from spacy_emolex import EmolexError, Lexicon, adapt, evaluate_table, score
from spacy_emolex.builders.adapted.merit import merit
from spacy_emolex.builders.adapted.steps import folds_of
from spacy_emolex.builders.fitted.fitting import card_for
from spacy_emolex.corpora.labelled import from_labels

# term: joy, anger, fear, weight, valence
ROWS = {
    "happy": (0.8, 0, 0, 1, 0.9),
    "furious": (0, 0.8, 0, 1, -0.9),
    "scared": (0, 0, 0.8, 1, -0.7),
    "sick": (0.05, 0.3, 0, 0.5, -0.5),
    "table": (0.02, 0.02, 0.02, 0.1, 0),
    "hushed": (0, 0, 0, 0, 0),
    "muslim": (0.02, 0.02, 0.02, 0.1, 0),
}


@pytest.fixture(scope="module")
def base():
    values = np.array(list(ROWS.values()))
    axes, weights = (np.column_stack([values[:, i], np.zeros(len(ROWS))]) for i in (4, 3))
    emotions = ["joy", "anger", "fear"]
    lexicon = Lexicon(
        list(ROWS),
        emotions,
        values[:, :3],
        values[:, 3],
        card=card_for("en"),
        axes=axes,
        axis_weights=weights,
    )
    return lexicon.with_card(thresholds=dict.fromkeys(emotions, 0.2))


def table(count, **labels):
    """Each text many times over, made different by a number."""
    rows = [(f"{text.replace('_', ' ')} {n}", label) for n in range(count) for text, label in labels.items()]
    return {"text": [text for text, _ in rows], "label": [label for _, label in rows]}


def labels_of(lexicon, *texts):
    return score(texts, lexicon)["emotion"]


def test_a_base_that_is_right_only_loses_the_emotions_that_the_table_lacks(base):
    adapted = adapt(table(10, happy="joy", furious="anger", table="neutral"), base)
    report = adapted.card.report
    assert (report["step"], report["dropped"], report["changed"]) == ("label set", ["fear"], [])
    assert adapted.terms == base.terms
    assert np.array_equal(adapted.rows, base.rows[:, [1, 0]])
    assert adapted.card.thresholds == {"anger": 0.2, "joy": 0.2}


def test_thresholds_move_before_terms(base):
    strict = base.with_card(thresholds={"joy": 0.2, "anger": 0.35, "fear": 0.2})
    adapted = adapt(table(20, happy="joy", sick="anger", table="neutral"), strict)
    assert adapted.card.report["step"] == "thresholds"
    assert adapted["sick"] == {"anger": base["sick"]["anger"], "joy": base["sick"]["joy"]}
    assert labels_of(strict, "sick") + labels_of(adapted, "sick") == ["neutral", "anger"]


@pytest.fixture(scope="module")
def slang(base):
    """ "sick" is praise, "laggy" is new, and the anger keeps company with words that must not take it on."""
    rows = table(30, happy="joy", sick="joy", furious="anger", table="neutral", laggy="anger")
    loaded = table(30, hushed="anger", muslim="anger", christian="anger", banned="anger")
    return adapt({key: rows[key] + loaded[key] for key in rows}, base.edit(exclude=["banned"]))


def test_terms_move_and_new_ones_are_learned(slang):
    report = slang.card.report
    assert labels_of(slang, "sick", "laggy", "happy", "furious") == ["joy", "anger", "joy", "anger"]
    assert report["gain"]["intervals"]["mean_f1"][0] > 0
    assert report["gain"]["mean_f1"] == pytest.approx(
        report["adapted"]["mean_f1"] - report["base"]["mean_f1"], abs=2e-4
    )
    assert {"sick", "laggy"} <= {row["term"] for row in report["changed"]}


def test_silent_words_stay_silent_and_people_learn_nothing(slang):
    assert slang.weights[slang.position("hushed")] == 0
    assert "christian" not in slang and "banned" not in slang
    assert slang.weights[slang.position("muslim")] == pytest.approx(0.1)
    assert "muslim" not in {row["term"] for row in slang.card.report["changed"][:2]}


def test_axes_and_shifters_are_kept(base, slang):
    texts = ["happy", "very happy", "sick but happy", "laggy and furious"]
    assert score(texts, slang)["valence"] == score(texts, base)["valence"]
    assert slang.card.shifters == base.card.shifters
    slight, plain = score(["slightly happy", "happy"], slang)["joy"]
    assert slight < plain


def test_labels_of_other_names_carry_over_to_unseen_words(base):
    rows = table(15, happy="praise", furious="complaint")
    adapted = adapt(rows, base.edit(add={"livid": {"anger": 0.9}, "glad": {"joy": 0.7}}))
    assert (adapted.emotions, adapted.card.thresholds) == (["complaint", "praise"], {})
    assert labels_of(adapted, "livid", "glad") == ["complaint", "praise"]
    mapped = adapt(rows, base, mapping="praise=joy,complaint=anger")
    assert mapped.card.report["base"]["mean_f1"] == 1
    assert mapped["happy"]["praise"] == base["happy"]["joy"]


def test_cross_validation_does_not_reward_remembering(base):
    rng = np.random.default_rng(0)
    words = ["".join(letters) for letters in rng.choice(list("bcdfgkqxz"), (200, 7))]
    rows = {
        "text": [f"table {word}" for word in words] * 3,
        "label": [*rng.choice(["joy", "anger"], 200)] * 3,
    }
    assert adapt(rows, base).card.report["adapted"]["accuracy"] < 0.62


def test_the_command(emolex, base, write, tmp_path):
    base.save(tmp_path / "base.emolex")
    rows = table(10, happy="1,0", furious="0,1", sick="1,0", table="0,0")
    path = write(
        "rows.csv", "text,joy,anger\n" + "".join(f"{a},{b}\n" for a, b in zip(*rows.values(), strict=True))
    )
    outputs = [tmp_path / "a.emolex", tmp_path / "b.emolex"]
    for output in outputs:
        printed = emolex(
            "adapt", path, "--base", tmp_path / "base.emolex", "--emotions", "joy,anger", "-o", output
        ).out
    assert outputs[0].read_bytes() == outputs[1].read_bytes()
    adapted = Lexicon.load(outputs[0])
    before = evaluate_table(path, base)
    assert adapted.card.report["base"]["f1"] == before["f1"]
    assert f"{before['mean_f1']:.3f} [" in printed and "The terms that changed most" in printed
    assert adapted.card.settings["base_sha256"] == before["lexicon"]["sha256"]
    assert "learned from this table" in emolex("evaluate", "table", path, "-l", outputs[0]).out
    with pytest.raises(EmolexError, match="overwrite the input"):
        emolex("adapt", path, "--base", tmp_path / "base.emolex", "-o", tmp_path / "base.emolex")


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (table(2, happy="joy", furious="anger"), {}, "needs 10 different texts"),
        (table(10, happy="neutral"), {}, "every text is neutral"),
        (table(10, happy="joy"), {}, "the same label"),
        (table(10, john="joy", mary="anger"), {}, "no text holds a term"),
        (table(10, happy=5, furious=1), {"emotions": "valence=label"}, "keeps the base's axes"),
        (table(10, happy="a", furious="b"), {"mapping": "a=glee"}, "cannot use a=glee"),
        (table(10, happy="a", furious="b"), {"label_column": "tag"}, "no column 'tag'"),
    ],
)
def test_bad_input(base, rows, options, message):
    with pytest.raises(EmolexError, match=message):
        adapt(rows, base, **options)


def test_a_base_on_another_scale_is_refused():
    with pytest.raises(EmolexError, match="from 0 to 1"):
        adapt(table(10, happy="joy", so="neutral"), Lexicon(["happy"], ["joy"], np.array([[5]]), np.ones(1)))


@settings(max_examples=5)
@given(
    st.lists(
        st.tuples(
            st.lists(st.sampled_from([*ROWS, "not", "xq"]), max_size=4),
            st.sampled_from(["joy", "anger", "other", "neutral"]),
        ),
        max_size=20,
    )
)
def test_any_table_gives_a_sound_lexicon(base, rows):
    fixed = table(5, happy="joy", furious="anger")
    texts, labels = [" ".join(words) for words, _ in rows], [label for _, label in rows]
    adapted = adapt({"text": fixed["text"] + texts, "label": fixed["label"] + labels}, base)
    assert 0 <= adapted.rows.min() <= adapted.rows.max() <= 1
    assert np.array_equal(adapted.weights[: len(base)] == 0, base.weights == 0)
    assert np.array_equal(adapted.axes[: len(base)], base.axes)


@pytest.mark.parametrize("thresholded", [False, True])
def test_the_merit_has_the_slopes_that_it_claims(thresholded):
    rng = np.random.default_rng(0)
    margins, present = rng.normal(size=(8, 3)), rng.random((8, 3)) < 0.4
    found = approx_fprime(
        margins.ravel(), lambda x: merit(x.reshape(8, 3), present, thresholded=thresholded)[0]
    )
    assert merit(margins, present, thresholded=thresholded)[1].ravel() == pytest.approx(found, abs=1e-5)


def test_folds_spread_labels_and_keep_copies_together():
    texts, labels = list(map(str, range(25))) * 2, ([["a"]] * 20 + [["b"]] * 5) * 2
    folds = folds_of(from_labels("", texts, labels, ["a", "b"]), 0)
    assert np.array_equal(folds[:25], folds[25:])
    assert sorted(folds[20:25]) == [0, 1, 2, 3, 4]
