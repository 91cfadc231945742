"""A behavioural test suite for English, from model-written templates. None of them is a training text."""

import json
from collections.abc import Callable
from itertools import product
from pathlib import Path
from string import Formatter

import numpy as np

from spacy_emolex import Lexicon, score

CASES = 200  # at most, for each kind
POSITIVE, NEGATIVE, NEUTRAL = "positive", "negative", "neutral"

_SUITE = json.loads(Path(__file__).with_suffix(".json").read_bytes())
#: What fills each slot of a template.
WORDS: dict[str, list[str]] = _SUITE["words"]
FEELING_WORDS = [word for slot in ("good", "bad", "glad", "upset", "like", "hate") for word in WORDS[slot]]
#: For each kind, its templates and the readings that are right for each.
KINDS: dict[str, dict[str, list[str]]] = _SUITE["kinds"]
#: Pairs of templates, whose second must have the stronger valence.
DEGREES: dict[str, dict[str, str]] = _SUITE["degrees"]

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
    found: dict[str, dict[str, bool]] = {name: {} for name in [*KINDS, *DEGREES]}
    for name, templates in KINDS.items():
        for template, right in templates.items():
            (texts,) = _filled([template], CASES // len(templates))
            found[name] |= {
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
