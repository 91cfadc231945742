from dataclasses import replace

import numpy as np
import pytest

from spacy_emolex import score
from spacy_emolex.text.shifters import Shifter

from ..small import RICH, small


def scores(text, lexicon, **settings):
    return [column[0] for column in score([text], lexicon, **settings).values()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("happy furious", [1 / 3, 2 / 3, "anger", 1]),
        ("so happy xqzv", [0.8, 0, "joy", 2 / 3]),
        ("fed up", [0, 0.9, "anger", 1]),
        ("fed\nup", [0, 0.9, "anger", 1]),
        ("fed\n\nup", [0.2, 0, "joy", 0.5]),
        ("not happy", [0, 0, "neutral", 0.5]),
        ("not fed up", [0, 0, "neutral", 2 / 3]),
        ("not furious, happy", [1, 0, "joy", 2 / 3]),
        ("not furious but happy", [1, 0, "joy", 0.5]),
        ("not only happy", [1, 0, "joy", 1 / 3]),
        ("not bad happy", [0.7, 0, "joy", 1]),
        ("not :-)", [1, 0, "joy", 0.5]),
        ("goood", [0.8, 0, "joy", 1]),
        ("happy's", [1, 0, "joy", 1]),
        ("happy!!!", [0.7, 1 / 30, "joy", 1]),
        ("xqzv!", [0, 0, None, 0]),
        ("http://x.org/happy @happy", [0, 0, None, 0]),
        ("slightly good but very furious", [0.8 / 3, 2 / 3, "anger", 0.4]),
    ],
)
def test_the_rule_without_shifters(tiny, text, expected):
    assert scores(text, tiny) == pytest.approx(expected)


def test_negation_can_be_off(tiny):
    assert scores("not happy", tiny, negation=False)[:3] == [1, 0, "joy"]
    assert scores("not happy", tiny.with_card(negation=False))[:3] == [1, 0, "joy"]


SHIFTED = small(
    {"glad": (0.6, 0.1, 1), "cross": (0, 0.8, 2), "fed up": (0, 0.4, 3)},
    Shifter("intensifier", ["very"], reach=1, degree=1.5),
    Shifter("softener", ["slightly"], reach=1, degree=0.5),
    Shifter("contrast", ["but"], "previous", attention=0.25),
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("very glad", [0.9, 0.15]),
        ("slightly glad", [0.3, 0.05]),
        ("very cross", [0, 1]),  # and not 1.2
        ("glad but", [0.6, 0.1]),  # attention cancels in the mean
        ("very glad but slightly cross", [0.25 * 0.9 / 2.25, (0.25 * 0.15 + 2 * 0.4) / 2.25]),
        ("very fed up but glad", [0.6 / 1.75, (0.75 * 0.6 + 0.1) / 1.75]),
    ],
)
def test_the_rule_with_degree_and_attention(text, expected):
    assert scores(text, SHIFTED)[:2] == pytest.approx(expected)


def test_a_negated_term_has_its_own_row():
    assert scores("not happy", RICH) == pytest.approx([0, 0.4, "anger", 0.5, -0.4, -0.2])


def test_each_axis_has_its_own_weights():
    found = score("happy furious", RICH)
    assert list(found) == ["joy", "anger", "emotion", "coverage", "valence", "arousal"]
    assert found["valence"] + found["arousal"] == pytest.approx([(0.8 - 2 * 0.9) / 3, (0.4 + 0.9) / 2])


def test_axes_are_shifted_within_their_scale():
    axes = {"axes": np.array([[0.6, 0.2], [-0.8, 0.6], [-0.4, 0]]), "axis_weights": np.ones((3, 2))}
    found = score(["very cross", "slightly glad", "glad but fed up"], replace(SHIFTED, **axes))
    assert found["valence"] == pytest.approx([-1, 0.3, (0.25 * 0.6 - 0.4) / 1.25])
    assert found["arousal"] == pytest.approx([0.9, 0.1, 0.25 * 0.2 / 1.25])


def test_an_axis_is_missing_without_evidence_and_absent_without_weights():
    assert score(["xqzv", "", "table"], RICH)["valence"] == [None, None, 0]
    only_valence = replace(RICH, axis_weights=RICH.axis_weights * [1, 0])
    assert list(score("happy", only_valence))[-2:] == ["coverage", "valence"]


def test_a_scale_may_rest_above_zero():
    assert scores("xqzv", SHIFTED.with_card(resting={"joy": 0.5})) == [0.5, 0, None, 0]


def test_unknown_words_may_count(tiny):
    assert scores("happy xqzv, xqzv xqzv", tiny.with_card(counts_unknown_words=True))[0] == 0.25


def test_a_long_text_sums_without_drift(tiny):
    assert scores("so good furious. " * 100_000, tiny) == pytest.approx(
        scores("so good furious.", tiny), abs=1e-7
    )
