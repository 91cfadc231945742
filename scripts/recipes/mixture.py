"""What every fitted recipe shares: texts by rule from rated terms, the held-out part, and the thresholds."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import numpy as np

from spacy_emolex.builders.fitted.build import split, with_thresholds
from spacy_emolex.builders.fitted.settings import Settings
from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.lexicon.card import Card
from spacy_emolex.lexicon.table import Lexicon
from spacy_emolex.text.shifters import spelled_out
from spacy_emolex.text.splitting import Splitter

from . import examples, ratings

SENTENCE_SHARE = 0.25
_PRESENT = 0.3  # a rating of 3 in 9, which is mild
_STRONG = 0.3
_AROUSING = 0.4
_JUDGING = 0.38  # a heavy term with this much valence has at least this much of some emotion
_CLEAR, _RUNNER_UP = 0.5, 0.6
_CLEAR_WEIGHT = 0.85  # times its rating, the least that a term with one clear emotion weighs
_HEAVY = 0.42
_DENIED_SADNESS, _DENIED_WEIGHT = 0.38, 0.5  # the least that denied praise has


def drawn(corpus: Corpus, share: float, *, own_scale: bool = False) -> Corpus:
    """The corpus as this share of what fitting draws."""
    return replace(
        corpus if own_scale else _with_felt_arousal(corpus),
        weight=share / len(corpus.texts),
        own_scale=own_scale,
    )


def _with_felt_arousal(corpus: Corpus) -> Corpus:
    """People find any emotion more arousing than none, even sadness. The model's ratings do not."""
    axes = dict(corpus.axes)
    if "arousal" in axes:
        axes["arousal"] = 0.8 * axes["arousal"] + _AROUSING * corpus.gold.max(axis=1)
    return replace(corpus, axes=axes)


def split_all(corpora: dict[str, Corpus], settings: Settings) -> tuple[dict[str, Corpus], dict[str, Corpus]]:
    """Each corpus's training part, and its held-out part."""
    parts = {name: split(corpus, settings.held_out, settings.seed) for name, corpus in corpora.items()}
    return {name: part[0] for name, part in parts.items()}, {name: part[1] for name, part in parts.items()}


def strength(corpus: Corpus) -> np.ndarray:
    return np.fmax(corpus.gold.max(axis=1, initial=0), abs(corpus.axes["valence"]))


def where(corpus: Corpus, chosen: Iterable[object]) -> Corpus:
    return corpus.take(np.fromiter(map(bool, chosen), dtype=bool).nonzero()[0])


def without(corpus: Corpus, words: Collection[str]) -> Corpus:
    """The texts that hold none of these words, nor any that starts as one does: "hating", "greatly"."""
    stems = re.compile(rf"\b(?:{'|'.join(word.removesuffix('e') for word in words)})", re.IGNORECASE)
    return where(corpus, (not stems.search(text) for text in corpus.texts))


def usable_terms(terms: Corpus, card: Card) -> Corpus:
    """A phrase such as "so happy" would hide its first word from the shifters, so it is no term."""
    splitter = Splitter(card.reading())
    graders = [s for s in card.shifters if s.kind in ("intensifier", "softener") and s.side == "next"]
    openings = tuple(
        f"{key} " for key in splitter.keys([word for s in graders for word in spelled_out(s.words)])
    )
    keys = splitter.keys(terms.texts)
    known = {key for key, value in zip(keys, strength(terms), strict=True) if value >= _STRONG}
    return where(
        terms,
        (key and not any(key.startswith(o) and key[len(o) :] in known for o in openings) for key in keys),
    )


def by_rule(
    terms: Corpus,
    texts: Corpus,
    frames: list[str],
    negations: list[str],
    share: float,
    rng: np.random.Generator,
) -> list[Corpus]:
    """share: of all draws, for these corpora together."""
    plain = where(texts, (strength(texts) == 0) & (np.char.str_len(texts.texts) < 80)).texts
    strong, weak = where(terms, strength(terms) >= _STRONG), where(terms, strength(terms) < _STRONG)
    rare = where(strong, (not term.isalpha() for term in strong.texts))
    deniable = where(strong, (any(map(str.isalpha, term)) for term in strong.texts))
    pairs = examples.framed(where(strong, strong.gold.max(axis=1) >= 0.45), frames, 1, rng)
    parts = [
        (0.40, examples.framed(strong, frames, 3, rng)),
        (0.12, examples.inside(strong, plain, 2, rng)),
        # Emoji and idioms are too rare in corpora to learn their rows there.
        (0.08, examples.inside(rare, plain, 3, rng)),
        (0.14, examples.framed(examples.denied(deniable), negations, 3, rng)),
        (0.10, examples.framed(weak, frames, 1, rng)),
        (0.08, examples.inside(weak, plain, 1, rng)),
        (0.06, examples.framed(examples.denied(weak), negations, 1, rng)),
        (0.12, examples.mixed(pairs, 3 * len(pairs.texts), rng)),
        (0.10, examples.mixed(where(texts, texts.gold.max(axis=1) >= 0.45), len(texts.texts) // 2, rng)),
    ]
    return [drawn(corpus, share * own / sum(own for own, _ in parts)) for own, corpus in parts]


def true_to_ratings(lexicon: Lexicon, rated: Lexicon) -> Lexicon:
    """A term with one clear emotion keeps it on top and is heavy, and blame is not fear.

    Raters of Reddit take "surprise" for joy and "terrible" for fear, but terrible service frightens nobody.
    """
    anger, disgust, fear = lexicon.columns_of(["anger", "disgust", "fear"])
    at = rated.positions_of(lexicon.keys)
    given, rows = rated.rows[at] * (at >= 0)[:, None], lexicon.rows.copy()
    second, first = np.sort(given, axis=1).T[-2:]
    clear = ((first >= _CLEAR) & (first >= 2 * second)).nonzero()[0]
    tops, greatest = given[clear].argmax(axis=1), rows[clear].max(axis=1)
    rows[clear] = np.minimum(rows[clear], _RUNNER_UP * greatest[:, None])
    rows[clear, tops] = greatest
    is_blame = given[:, [anger, disgust]].max(axis=1) > np.maximum(given[:, fear], 0.2)
    others = np.delete(rows, fear, axis=1).max(axis=1)
    np.minimum(rows[:, fear], _RUNNER_UP * others, out=rows[:, fear], where=is_blame)
    weights = lexicon.weights.copy()
    weights[clear] = np.maximum(weights[clear], _CLEAR_WEIGHT * first[clear]) * (weights[clear] > 0)
    return replace(lexicon, rows=rows, weights=weights)


def evened(lexicon: Lexicon, heavy: float = _HEAVY) -> Lexicon:
    """Let every term from this fitted weight on count in full.

    A fit makes "thanks" twice as heavy as "furious", which suits its averages but not a text that has both.
    """
    weights = {name: array for name, array in lexicon.arrays().items() if name.endswith("weights")}
    return replace(lexicon, **{name: np.minimum(array / heavy, 1) for name, array in weights.items()})


def with_judgements(lexicon: Lexicon, least_weight: float = 0.5) -> Lexicon:
    """Let blame and denied praise reach a label, where their terms weigh this much."""
    arrays = {name: array.copy() for name, array in lexicon.arrays().items()}
    valence, heavy = arrays["axes"][:, 0], lexicon.weights >= least_weight
    # Blame is spread over anger, disgust and sadness, and might reach the threshold of none.
    judging = (abs(valence) >= _JUDGING) & heavy
    arrays["rows"][judging] *= np.maximum(1, _JUDGING / arrays["rows"][judging].max(axis=1, keepdims=True))
    joy, sadness = lexicon.columns_of(["joy", "sadness"])
    praise = (lexicon.rows[:, joy] >= _STRONG) & (valence >= _STRONG) & heavy
    for values, least in (
        (arrays["negated_rows"][:, sadness], _DENIED_SADNESS),
        (arrays["negated_weights"], _DENIED_WEIGHT),
        (arrays["negated_axis_weights"][:, 0], _DENIED_WEIGHT),
    ):
        values[praise] = np.maximum(values[praise], least)
    return Lexicon(lexicon.terms, lexicon.emotions, card=lexicon.card, **arrays)


def calibrated(
    lexicon: Lexicon,
    held_out: Iterable[Corpus],
    scales: Mapping[str, float] | None = None,
    margin: float = 1.15,
) -> Lexicon:
    """With the thresholds of best F1, kept a little above what plain words alone could reach."""
    factors = np.array([(scales or {}).get(emotion, 1) for emotion in lexicon.emotions])
    lexicon = replace(
        lexicon, rows=lexicon.rows * factors, negated_rows=lexicon.arrays()["negated_rows"] * factors
    )
    held = ratings.together("held out", list(held_out))
    lexicon = with_thresholds(lexicon, [replace(held, gold=(held.gold >= _PRESENT).astype(np.float32))])
    plain = lexicon.card.settings["plain_score"] * factors
    chosen = np.clip(list(lexicon.card.thresholds.values()), margin * plain, (margin + 0.15) * plain)
    thresholds = dict(zip(lexicon.emotions, chosen.round(4).tolist(), strict=True))
    return lexicon.with_card(thresholds=thresholds, sentence_share=SENTENCE_SHARE)
