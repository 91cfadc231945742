"""Each field of a ``Shifter``, by what it does to the words a to e."""

import pytest

from spacy_emolex import EmolexError, explain, score
from spacy_emolex.text.shifters import ANY_NAME, Shifter, spelled_out

from ..small import JOY, small

WORDS = dict.fromkeys([*"abcde", "joy", "x ray"], JOY) | {"dull": (0, 0), ":)": JOY}


def matches(text, *shifters, **settings):
    return explain(text, small(WORDS, *shifters), **settings).matches


def halved(text, *others, words=("x",), **fields):
    """The terms whose degree a shifter halves."""
    found = matches(text, Shifter("test", list(words), degree=0.5, **fields), *others)
    return " ".join(match.term for match in found if match.degree == 0.5)


def negated(text, *shifters, **settings):
    return " ".join(match.term for match in matches(text, *shifters, **settings) if match.negated)


@pytest.mark.parametrize(
    ("side", "text", "expected"),
    [
        ("next", "a x b c", "b c"),
        ("previous", "a b x c", "a b"),
        ("both", "a, b x c, d", "b c"),
        ("past_aside", "a x b, c d, e", "c d"),
        ("past_aside", "a x b. c", ""),
        ("last_sentence", "a. b c. d x e", "b c"),
        ("last_sentence", "a b.\n\nx e", "a b"),
        ("last_sentence", "a x b", ""),
    ],
)
def test_side(side, text, expected):
    assert halved(text, side=side) == expected


@pytest.mark.parametrize(
    ("until", "expected"), [("negator", "a"), ("join", "a b"), ("pause", "a b c"), ("sentence", "a b c d")]
)
def test_until(until, expected):
    assert halved("x a not b and c, d. e", until=until) == expected
    assert halved("e. d, c and b not a x", until=until, side="previous") == expected[::-1]


def test_reach_counts_pieces():
    assert halved("a b c x d xqzv e", side="both", reach=2) == "b c d"


@pytest.mark.parametrize(
    ("boundary", "expected"), [(None, "a b"), ("join", "a b"), ("pause", "a"), ("sentence", "a")]
)
def test_boundary(boundary, expected):
    assert halved("x a y b", Shifter("wall", ["y"], boundary=boundary)) == expected


def test_an_abbreviation_ends_no_sentence():
    assert halved("x a Mr. b. c", until="sentence") == "a b"


@pytest.mark.parametrize(
    ("fields", "holds", "fails"),
    [
        ({"when": "opens"}, ["x a", "b. x a"], ["b x a", "b, x a"]),
        ({"when": "closes", "side": "previous"}, ["a x", "a x, b"], ["a x b"]),
        ({"when": "capitalised"}, ["Xy a"], ["xy a", "XY a"]),
        ({"when": "before_name"}, ["Xy Smith a"], ["Xy smith a", "xy Smith a"]),
        ({"after": ["p", "q"], "reach": 2}, ["q x a", "p b x a"], ["x a", "p, x a", "p b c x a"]),
        ({"opened_by": ["p"]}, ["p b x a", "b, p x a"], ["b p x a", "p, x a"]),
        ({"not_after": ["{p|q}"]}, ["x a", "p b x a"], ["p x a", "q x a"]),
        ({"unless": ["xy"]}, ["x a"], ["xy a"]),
        ({"when": "opens", "not_after": ["!"]}, ["b. x a"], ["b! x a", "b x a"]),
    ],
    ids=str,
)
def test_conditions(fields, holds, fails):
    assert [halved(text, words=["x", "xy"], **fields) for text in holds + fails] == ["a"] * len(holds) + [
        ""
    ] * len(fails)


@pytest.mark.parametrize(
    ("text", "follows"),
    [
        ("a x b", True),
        ("a x dull b", True),
        ("a x dull", False),
        ("a x and b", False),
        ("a x dull dull b", False),
    ],
)
def test_feeling_follows(text, follows):
    for wanted in (True, False):
        assert halved(text, side="previous", reach=2, feeling_follows=wanted) == "a" * (wanted == follows)


def test_factors_multiply():
    shifters = (
        Shifter("x", ["x"], degree=0.5, attention=0.25),
        Shifter("y", ["y", "x"], degree=1.5, attention=2),
    )
    assert [(m.degree, m.attention) for m in matches("a y b x c", *shifters)] == [
        (1, 1),
        (1.5, 2),
        (1.125, 1),
    ]


def test_own_attention_is_for_the_shifters_own_words():
    assert [m.attention for m in matches("a b c d", Shifter("courtesy", ["b c"], own_attention=0.25))] == [
        1,
        0.25,
        0.25,
        1,
    ]


def test_negation():
    negator, affirmer = Shifter("x", ["x"], negation=True), Shifter("y", ["y"], negation=False, reach=1)
    assert negated("a x b c, d", negator) == "b c"
    assert negated("not a y b c", affirmer) == "a c"
    assert negated("x a not b", negator, negation=False) == ""
    assert negated("x a :) b", Shifter("x", ["x"], negation=True, until="sentence")) == "a b"


def test_a_negator_reaches_eight_pieces():
    assert negated("not " + "xqzv " * 7 + "a b") == "a"


def test_restores_undoes_what_lowers_and_keeps_what_raises():
    shifters = Shifter("x", ["x"], degree=0.5, attention=0.25), Shifter("z", ["z"], degree=3, reach=1)
    found = matches("x a z b y c", *shifters, Shifter("y", ["y"], restores=True, side="previous"))
    assert [(m.degree, m.attention) for m in found] == [(1, 1), (1.5, 1), (0.5, 0.25)]


def test_a_negated_intensifier_does_not_strengthen():
    assert [m.degree for m in matches("very a, not very b", Shifter("very", ["very"], degree=1.5))] == [
        1.5,
        1,
    ]


def test_a_longer_phrase_hides_a_shifter():
    assert halved("x y a, x b", Shifter("whole phrase", ["x y"])) == "b"
    assert halved("x ray a") == ""


def test_a_phrase_has_the_context_of_its_first_word():
    assert halved("y x ray a", words=["y"], reach=1) == "x ray"


@pytest.mark.parametrize(
    ("text", "is_name"),
    [
        ("I met Joy today", True),
        ("Well, Joy came", True),
        ("Joy Smith spoke", True),
        ("Joy Smith again", False),
        ("Joy came today", False),
        ("I met JOY today", False),
        ('I said: "Joy"', False),
        ("Tidings of Joy And Comfort", False),
    ],
)
def test_names(text, is_name):
    (match,) = matches(text, Shifter("name", [ANY_NAME], own_attention=0, followed_by=["spoke"]))
    assert match.attention == (not is_name)


def test_nothing_shifts_across_texts():
    shifters = [
        Shifter("x", ["x"], side, "sentence", degree=0.5) for side in ("both", "past_aside", "last_sentence")
    ]
    assert score(["a", "x", "a.", "x,", "a"], small(WORDS, *shifters))["joy"] == [0.5, 0, 0.5, 0, 0.5]


def test_piled_up_factors_stay_finite():
    found = score("x " * 90 + "a", small(WORDS, Shifter("x", ["x"], degree=10, attention=10, reach=100)))
    assert found["joy"] == [1]


def test_patterns_spell_out():
    assert spelled_out(["{a|an} lot", "kein{|e}", "so"]) == ["a lot", "an lot", "kein", "keine", "so"]
    assert halved("x z a, x y z b, y z c", words=["x {|y} z"]) == "a b"
    with pytest.raises(EmolexError, match="over 20,000 phrases"):
        spelled_out(["{a|b}" * 40])


@pytest.mark.parametrize(
    "fields",
    [{"degree": -1}, {"attention": 11}, {"own_attention": float("nan")}, {"reach": 0}, {"reach": 101}],
    ids=str,
)
def test_fields_out_of_range_are_refused(fields):
    with pytest.raises(EmolexError, match=r"runs? from"):
        Shifter("x", ["x"], **fields)
