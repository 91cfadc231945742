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
from spacy_emolex.lexicon.table import Lexicon
from spacy_emolex.text.languages import people_words

from .. import ROOT, public
from . import examples, mixture, ratings
from .mixture import drawn

VECTORS = "en_core_web_lg"
#: How often fitting draws from each source.
SHARES = {
    "written": 0.32,
    "plain": 0.03,
    "news": 0.13,
    "by rule": 0.16,
    "real": 0.17,
    "headlines": 0.2,
    "reactions": 0.03,
    "GoEmotions": 0.55,
    "CEBaB": 0.05,
    "VADER": 0.03,
}
_LEAST_FINE_THRESHOLD = 0.14  # a rare label's best one is so low that plain statements reach it
#: GoEmotions calls much anger and joy. Scaled so, each emotion is the top one about as often as it should be.
SCALES = {"anger": 0.82, "disgust": 1.0, "fear": 1.0, "joy": 0.9, "sadness": 0.92, "surprise": 0.88}


def from_assets(texts: dict[str, Corpus], terms: Corpus, rng: np.random.Generator) -> list[Corpus]:
    """All that needs no public corpus. texts: the model-written ones, by kind."""
    # Headlines are rated for what their readers feel, and the rest for what their writers do.
    news = replace(texts["news"], name="headlines")
    written = ratings.with_valence(
        ratings.together("written", [c for name, c in texts.items() if name != "news"]), 0.9
    )
    frames = examples.ENGLISH_FRAMES, examples.ENGLISH_NEGATIONS
    return [
        drawn(written, SHARES["written"]),
        drawn(news, SHARES["news"], own_scale=True),
        drawn(mixture.where(written, mixture.strength(written) == 0), SHARES["plain"]),
        *mixture.by_rule(terms, written, *frames, SHARES["by rule"], rng),
    ]


def from_corpora(root: Path, real: dict[str, Corpus], rng: np.random.Generator) -> list[Corpus]:
    goemotions = ratings.with_valence(public.goemotions_six(root, "train"), 0.6)
    vader = examples.framed(public.vader_words(root), examples.ENGLISH_FRAMES, 3, rng)
    return [
        drawn(ratings.together("real", list(real.values())), SHARES["real"]),
        drawn(ratings.with_valence(ratings.headlines(root)), SHARES["headlines"], own_scale=True),
        drawn(goemotions, SHARES["GoEmotions"], own_scale=True),
        drawn(public.cebab(root, "train_inclusive"), SHARES["CEBaB"], own_scale=True),
        drawn(public.reactions(root), SHARES["reactions"], own_scale=True),
        drawn(vader, SHARES["VADER"], own_scale=True),
    ]


def _as_people_rate_arousal(lexicon: Lexicon) -> Lexicon:
    """On EmoBank's dev set, "!" and any emotion arouse more than the model's ratings say."""
    axes, weights = (lexicon.arrays()[name].copy() for name in ("axes", "axis_weights"))
    axes[:, 1] = np.minimum(axes[:, 1] + 0.12 * lexicon.rows.max(axis=1), CEILING)
    weights[:, 1] = np.maximum(weights[:, 1], np.maximum(lexicon.weights, 0.06) * (lexicon.weights > 0))
    axes[lexicon.position("!"), 1], weights[lexicon.position("!"), 1] = CEILING, 1.5
    return replace(lexicon, axes=axes, axis_weights=weights)


def en(root: Path, vectors: Vectors, silent: Collection[str]) -> Lexicon:
    settings, card = Settings.load(ROOT / "configs/en.cfg"), card_for("en")
    rng, terms = np.random.default_rng(settings.seed), mixture.usable_terms(ratings.rated_terms("en"), card)
    (written, held_written), (real, held_real) = (
        mixture.split_all(texts, settings) for texts in (ratings.written("en"), ratings.real(root))
    )
    corpora = [*from_assets(written, terms, rng), *from_corpora(root, real, rng)]
    rated = ratings.as_lexicon(terms, "en")
    lexicon = fit(
        corpora, EMOTIONS, card, settings, vectors=vectors, ratings=rated, silent=silent, progress=True
    )
    lexicon = _as_people_rate_arousal(mixture.evened(mixture.true_to_ratings(lexicon, rated)))
    return mixture.calibrated(lexicon, [*held_real.values(), *held_written.values()], SCALES)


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
    return mixture.calibrated(mixture.evened(lexicon), held_out.values())


def en_fine(root: Path, vectors: Vectors, silent: Collection[str]) -> Lexicon:
    settings, card = Settings.load(ROOT / "configs/en_fine.cfg"), card_for("en")
    # Desire is one of its emotions, so a word of wishing counts by itself.
    shifters = [replace(s, own_attention=1) if s.kind == "wish or condition" else s for s in card.shifters]
    card, train = replace(card, shifters=shifters), public.goemotions(root, "train")
    emotions, plain = train.emotions[:-1], ratings.rated("en", "plain").texts
    labels = ratings.fine_labels("phrases") | ratings.fine_labels("emoji")
    terms = from_labels("terms", list(labels), [[label] for label in labels.values()], emotions)
    rng = np.random.default_rng(settings.seed)
    corpora = [
        train,
        replace(examples.framed(terms, examples.ENGLISH_FRAMES, 2, rng), weight=0.25),
        replace(examples.inside(terms, plain, 2, rng), weight=0.25),
        from_labels("plain", plain, [[]] * len(plain), emotions),
    ]
    rated = ratings.as_lexicon(mixture.usable_terms(ratings.rated_terms("en"), card), "en")
    lexicon = fit(
        corpora, emotions, card, settings, vectors=vectors, ratings=rated, silent=silent, progress=True
    )
    chosen = with_thresholds(lexicon, [public.goemotions(root, "dev")]).card.thresholds
    thresholds = {emotion: max(value, _LEAST_FINE_THRESHOLD) for emotion, value in chosen.items()}
    return lexicon.with_card(thresholds=thresholds, sentence_share=mixture.SENTENCE_SHARE)
