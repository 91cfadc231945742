"""The recipes of the English lexicons. Their numbers were chosen on dev and held-out sets."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_emolex.builders.fitted.build import with_thresholds
from spacy_emolex.builders.fitted.features import Vectors
from spacy_emolex.builders.fitted.fitting import card_for, fit
from spacy_emolex.builders.fitted.layout import CEILING
from spacy_emolex.builders.fitted.settings import Settings
from spacy_emolex.corpora.labelled import Corpus, from_labels
from spacy_emolex.corpora.semeval import EMOTIONS
from spacy_emolex.lexicon.table import LIGHT_WEIGHT, Lexicon
from spacy_emolex.text.languages import people_words

from .. import ROOT, public
from . import examples, headlines, mixture, ratings
from .mixture import drawn

VECTORS = "en_core_web_lg"
#: How often fitting draws from each source.
SHARES = {
    "written": 0.45,
    "plain": 0.05,
    "news": 0.1,
    "by rule": 0.22,
    "real": 0.22,
    "headlines": 0.12,
    "taught": 0.7,
    "reactions": 0.03,
    "GoEmotions": 0.8,
    "CEBaB": 0.05,
    "VADER": 0.03,
}
_AROUSING_MARKS = {"!": (CEILING, 1.5), "?": (0.25, 0.6)}  # each one's arousal, and the weight of that
_FULL_JOY = 0.6
_HEAVY = 0.7  # with so many texts, fitted weights need less evening
_LEAST_FINE_THRESHOLD = 0.14  # a rare label's best one is so low that plain statements reach it
#: GoEmotions calls much anger and joy. Scaled so, each emotion is the top one about as often as it should be.
SCALES = {"anger": 0.78, "disgust": 1.0, "fear": 0.97, "joy": 0.84, "sadness": 0.88, "surprise": 0.82}


def from_assets(texts: dict[str, Corpus], terms: Corpus, rng: np.random.Generator) -> list[Corpus]:
    """All that needs no public corpus. texts: the model-written ones, by kind."""
    # Headlines are rated for what their readers feel, and the rest for what their writers do.
    news = replace(texts["news"], name="headlines")
    kinds = [corpus for name, corpus in texts.items() if name not in ("news", "statements")]
    written = ratings.with_valence(ratings.together("written", kinds), 0.9)
    unfeeling = mixture.where(written, mixture.strength(written) == 0)
    plain = ratings.together("plain", [unfeeling, texts["statements"]])
    frames = examples.ENGLISH_FRAMES, examples.ENGLISH_NEGATIONS
    return [
        drawn(written, SHARES["written"]),
        drawn(news, SHARES["news"], own_scale=True),
        drawn(plain, SHARES["plain"]),
        *mixture.by_rule(terms, written, *frames, SHARES["by rule"], rng),
    ]


def from_corpora(root: Path, real: dict[str, Corpus], rng: np.random.Generator) -> list[Corpus]:
    goemotions = ratings.with_valence(public.goemotions_six(root, "train"), 0.6)
    vader = examples.framed(public.vader_words(root), examples.ENGLISH_FRAMES, 3, rng)
    rated, taught = headlines.rated_and_taught(root)
    return [
        drawn(ratings.together("real", list(real.values())), SHARES["real"]),
        drawn(rated, SHARES["headlines"], own_scale=True),
        drawn(taught, SHARES["taught"], own_scale=True),
        drawn(goemotions, SHARES["GoEmotions"], own_scale=True),
        drawn(public.cebab(root, "train_inclusive"), SHARES["CEBaB"], own_scale=True),
        drawn(public.reactions(root), SHARES["reactions"], own_scale=True),
        drawn(vader, SHARES["VADER"], own_scale=True),
    ]


def _with_less_faint_joy(lexicon: Lexicon) -> Lexicon:
    """Joy is the commonest emotion in training, so plain words lean to it, and would outvote a faint fear."""
    rows, joy = lexicon.rows.copy(), lexicon.columns_of("joy")
    rows[:, joy] *= np.minimum(rows[:, joy] / _FULL_JOY, 1) ** 0.3
    return replace(lexicon, rows=rows)


def _as_people_rate_arousal(lexicon: Lexicon) -> Lexicon:
    """On EmoBank's dev set, marks and emotions arouse more than the model's ratings say, and topics less."""
    axes, weights = (lexicon.arrays()[name].copy() for name in ("axes", "axis_weights"))
    arousal, (joy,) = axes[:, 1], lexicon.columns_of("joy")
    arousal[arousal > 0] *= 0.65
    np.minimum(arousal + 0.18 * lexicon.rows.max(axis=1) + 0.1 * lexicon.rows[:, joy], CEILING, out=arousal)
    weights[:, 1] = np.maximum(weights[:, 1], np.maximum(lexicon.weights, 0.06) * (lexicon.weights > 0))
    for mark, (value, weight) in _AROUSING_MARKS.items():
        axes[lexicon.position(mark), 1], weights[lexicon.position(mark), 1] = value, weight
    return replace(lexicon, axes=axes, axis_weights=weights)


def en(root: Path, vectors: Vectors, silent: Collection[str], unseen: Collection[str] = ()) -> Lexicon:
    """unseen: words to keep out of training, with every text that holds them, so as to test on them."""
    settings, card = Settings.load(ROOT / "configs/en.cfg"), card_for("en")
    rng, terms = np.random.default_rng(settings.seed), mixture.usable_terms(ratings.rated_terms("en"), card)
    (written, held_written), (real, held_real) = (
        mixture.split_all(texts, settings) for texts in (ratings.written("en"), ratings.real(root))
    )
    corpora = [*from_assets(written, terms, rng), *from_corpora(root, real, rng)]
    if unseen:
        terms, *corpora = (mixture.without(corpus, unseen) for corpus in (terms, *corpora))
    rated = ratings.as_lexicon(terms, "en")
    lexicon = fit(
        corpora, EMOTIONS, card, settings, vectors=vectors, ratings=rated, silent=silent, progress=True
    )
    lexicon = mixture.evened(mixture.true_to_ratings(_with_less_faint_joy(lexicon), rated), _HEAVY)
    lexicon = _as_people_rate_arousal(mixture.with_judgements(lexicon, LIGHT_WEIGHT))
    return mixture.calibrated(lexicon, [*held_real.values(), *held_written.values()], SCALES, margin=1.1)


def assets_settings() -> Settings:
    return Settings.load(ROOT / "configs/assets.cfg")


def from_assets_alone(vectors: Vectors | None) -> Lexicon:
    """The recipe of `en` without the public corpora."""
    settings, card = assets_settings(), card_for("en")
    terms = mixture.usable_terms(ratings.rated_terms("en"), card)
    written, held_out = mixture.split_all(ratings.written("en"), settings)
    corpora = from_assets(written, terms, np.random.default_rng(settings.seed))
    rated, silent = ratings.as_lexicon(terms, "en"), people_words("en")
    lexicon = fit(
        corpora, EMOTIONS, card, settings, vectors=vectors, ratings=rated, silent=silent, progress=True
    )
    return mixture.calibrated(mixture.with_judgements(mixture.evened(lexicon)), held_out.values())


def en_fine(root: Path, vectors: Vectors, silent: Collection[str]) -> Lexicon:
    settings, card = Settings.load(ROOT / "configs/en_fine.cfg"), card_for("en")
    # Desire is one of its emotions, so a word of wishing counts by itself.
    shifters = [replace(s, own_attention=1) if s.kind == "wish or condition" else s for s in card.shifters]
    card, train = replace(card, shifters=shifters), public.goemotions(root, "train")
    emotions, plain = train.emotions[:-1], ratings.rated("en", "plain").texts
    statements = plain + ratings.rated("en", "statements").texts
    labels = ratings.fine_labels("phrases") | ratings.fine_labels("emoji")
    terms = from_labels("terms", list(labels), [[label] for label in labels.values()], emotions)
    rng = np.random.default_rng(settings.seed)
    corpora = [
        train,
        replace(examples.framed(terms, examples.ENGLISH_FRAMES, 2, rng), weight=0.25),
        replace(examples.inside(terms, plain, 2, rng), weight=0.25),
        from_labels("plain", statements, [[]] * len(statements), emotions),
    ]
    rated = ratings.as_lexicon(mixture.usable_terms(ratings.rated_terms("en"), card), "en")
    lexicon = fit(
        corpora, emotions, card, settings, vectors=vectors, ratings=rated, silent=silent, progress=True
    )
    chosen = with_thresholds(lexicon, [public.goemotions(root, "dev")]).card.thresholds
    thresholds = {emotion: max(value, _LEAST_FINE_THRESHOLD) for emotion, value in chosen.items()}
    return lexicon.with_card(thresholds=thresholds, sentence_share=mixture.SENTENCE_SHARE)
