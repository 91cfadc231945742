"""A behavioural test suite for English, from model-written templates. None of them is a training text."""

from collections.abc import Callable
from itertools import product
from string import Formatter
from typing import NamedTuple

import numpy as np

from spacy_emolex import Lexicon, score

CASES = 200  # at most, for each kind
POSITIVE, NEGATIVE, NEUTRAL = "positive", "negative", "neutral"

WORDS = {
    "thing": ["ferry", "seminar", "podcast", "cabin", "haircut", "recital", "airline", "crew", "layover", "casserole"],
    "good": ["splendid", "marvellous", "delightful", "superb", "enjoyable", "excellent", "lovely", "great", "nice", "brilliant", "good", "exceptional"],
    "bad": ["dreadful", "lousy", "appalling", "unpleasant", "horrible", "awful", "terrible", "bad", "atrocious", "boring", "nasty", "poor"],
    "glad": ["cheerful", "delighted", "pleased", "glad", "thrilled", "satisfied"],
    "upset": ["miserable", "annoyed", "irritated", "upset", "furious", "gloomy"],
    "like": ["like", "enjoy", "love", "admire", "appreciate", "recommend"],
    "hate": ["hate", "dislike", "despise", "loathe", "resent", "detest"],
    "plain": ["Portuguese", "commercial", "private", "international", "municipal", "weekly", "regional"],
    "see": ["see", "find", "book", "notice", "schedule"],
    "very": ["very", "really", "extremely", "absolutely", "incredibly", "utterly", "truly"],
    "slightly": ["slightly", "somewhat", "a bit", "kind of", "a little"],
    "name": ["Oluwaseun Price", "Joy Savage", "Hope Payne", "Wolfgang Love", "Rich Gore", "Mr Blessing"],
    "place": ["Death Valley", "Cape Fear", "Paradise Road", "Mount Pleasant", "Battle Creek", "Slaughter Lane"],
    "typo": ["wonderfull", "excelent", "fantastci", "beautifull", "amazng", "delightfull"],
}  # fmt: skip


class Kind(NamedTuple):
    """Each template, with the readings that are right for it."""

    name: str
    templates: dict[str, tuple[str, ...]]


POS, NEG, NEU, NOT_POS, NOT_NEG = (
    (POSITIVE,),
    (NEGATIVE,),
    (NEUTRAL,),
    (NEGATIVE, NEUTRAL),
    (POSITIVE, NEUTRAL),
)
KINDS = [
    Kind("Praise and blame", {"Our {thing} was {good}.": POS, "That is a {bad} {thing}.": NEG, "We {like} this {thing}.": POS, "We {hate} that {thing}.": NEG}),
    Kind("Plain statements", {"This is a {plain} {thing}.": NEU, "We {see} the {thing} on Thursdays.": NEU, "That {thing} was {plain}.": NEU}),
    Kind("Plain questions", {"When does the {thing} start?": NEU, "Where can I {see} the {plain} {thing}?": NEU, "What time is the {thing}?": NEU, "Is the {thing} {plain}?": NEU}),
    Kind("Negated praise", {"Our {thing} wasn't {good}.": NEG, "I would never say I {like} this {thing}.": NEG, "We do not {like} that {thing}.": NEG}),
    Kind("Negated blame", {"Our {thing} wasn't {bad}.": NOT_NEG, "I can't say we {hate} the {thing}.": NOT_NEG}),
    Kind("Negated plain statements", {"This {thing} isn't {plain}.": NEU, "We didn't {see} the {thing}.": NEU}),
    Kind("Softer negators", {"The {thing} was far from {good}.": NOT_POS, "The guests were anything but {glad}.": NOT_POS, "I fail to {like} this {thing}.": NOT_POS}),
    Kind("Negation that strengthens", {"I cannot {like} this {thing} enough.": POS, "It was without doubt a {good} {thing}.": POS, "We have never been so {glad}.": POS}),
    Kind("Negation across an aside", {"I wouldn't say, given all that I've seen, that the {thing} is {good}.": NOT_POS, "I don't think, after three visits, that the {thing} was {bad}.": NOT_NEG, "I can't say, given the last few years, that we {like} the {thing}.": NOT_POS}),
    Kind("Contrast", {"The {thing} was {good}, but the ending was {bad}.": NEG, "The start was {bad} but the {thing} was {good}.": POS, "Although the {thing} was {good}, we were {upset}.": NEG, "The {thing} was {bad}. However, we are {glad}.": POS}),
    Kind("Courtesy", {"Hello, the {thing} was {bad}. Many thanks.": NEG, "I am {upset} about the {thing}. Thank you. Kind regards": NEG, "Thank you so much for the {thing}!": POS}),
    Kind("Wishes and conditions", {"The {thing} should have been {good}.": NOT_POS, "I wish the {thing} were {good}.": NOT_POS, "If the {thing} is {good}, tell me.": NOT_POS}),
    Kind("Feelings that are over", {"I used to {hate} this {thing}, although now I {like} it.": POS, "I {hate} this {thing}, but I used to {like} it.": NEG, "I thought the {thing} would be {good}, but it was not.": NOT_POS, "I thought I would {hate} the {thing}, but I didn't.": NOT_NEG, "I think the {thing} is {good}, but in the past I thought it was {bad}.": POS}),
    Kind("Other people's views", {"Some people think the {thing} is {bad}, but I think it is {good}.": POS, "I {hate} the {thing}, but my friends {like} it.": NEG, "I think the {thing} is {good}, but I had heard it was {bad}.": POS}),
    Kind("A question and its answer", {"Was the {thing} {good}? No.": NOT_POS, "Do I think the {thing} is {good}? Yes.": POS, "Did we {hate} the {thing}? No.": NOT_NEG, "Do I think it is a {bad} {thing}? Yes.": NEG, "Is this a {plain} {thing}? Yes.": NEU, "Did we {see} the {thing}? No.": NEU}),
    Kind("Swearing for emphasis", {"What a fucking {good} {thing}.": POS, "That {thing} was bloody {good}.": POS}),
    Kind("Names", {"We met {name} at the {thing}.": NEU, "The {thing} is near {place}.": NEU, "{name} said the {thing} is {plain}.": NEU}),
    Kind("Misspellings", {"The {thing} was {typo}.": POS}),
    Kind("Web text", {"<p>The {thing} wasn&#39;t {good}</p>": NOT_POS, '<span class="error fatal">The {thing} is {plain}</span>': NEU}),
]  # fmt: skip
#: Pairs whose second text must have the stronger valence.
DEGREES = {
    "Intensifiers": {"The {thing} was {good}.": "The {thing} was {very} {good}.", "We are {upset}.": "We are {very} {upset}.", "The {thing} was {bad}.": "The {thing} was {bad}!"},
    "Softeners": {"The {thing} was {slightly} {bad}.": "The {thing} was {bad}.", "We are {slightly} {glad}.": "We are {glad}."},
}  # fmt: skip

#: From texts to each one's reading, and its valence.
System = Callable[[list[str]], tuple[list[str], np.ndarray]]


def _filled(templates: list[str], count: int) -> list[list[str]]:
    """The same choices of words in each of the templates."""
    slots = sorted({slot for template in templates for _, slot, _, _ in Formatter().parse(template) if slot})
    choices = list(product(*(WORDS[slot] for slot in slots)))
    chosen = [
        dict(zip(slots, choices[i], strict=True))
        for i in np.random.default_rng(0).permutation(len(choices))[:count]
    ]
    return [[template.format(**words) for words in chosen] for template in templates]


def outcomes(system: System) -> dict[str, dict[str, bool]]:
    """For each kind, whether the system got each of its cases right."""
    found: dict[str, dict[str, bool]] = {name: {} for name in [*(kind.name for kind in KINDS), *DEGREES]}
    for kind in KINDS:
        for template, right in kind.templates.items():
            (texts,) = _filled([template], CASES // len(kind.templates))
            found[kind.name] |= {
                text: reading in right for text, reading in zip(texts, system(texts)[0], strict=True)
            }
    for name, pairs in DEGREES.items():
        for pair in pairs.items():
            weaker, stronger = _filled(list(pair), CASES // len(pairs))
            rises = (abs(system(stronger)[1]) > abs(system(weaker)[1])).tolist()
            found[name] |= {f"{a} < {b}": rose for a, b, rose in zip(weaker, stronger, rises, strict=True)}
    return found


def by_lexicon(lexicon: str | Lexicon) -> System:
    """The label and the sign of the valence must agree."""

    def read(texts: list[str]) -> tuple[list[str], np.ndarray]:
        scores = score(texts, lexicon)
        labels, valence = (
            np.array(scores["emotion"], dtype=str),
            np.nan_to_num(np.array(scores["valence"], float)),
        )
        readings = {
            POSITIVE: (labels == "joy") & (valence > 0),
            NEGATIVE: np.isin(labels, ["anger", "disgust", "sadness"]) & (valence < 0),
            NEUTRAL: np.isin(labels, ["neutral", "None"]),
        }
        return np.select(list(readings.values()), list(readings), "other").tolist(), valence

    return read
