"""The recipe of every other language: `en` translated, then fitted to the language's own texts."""

import numpy as np

from spacy_emolex.builders.embeddings import embed
from spacy_emolex.builders.fitted.features import Vectors
from spacy_emolex.builders.fitted.fitting import card_for, fit
from spacy_emolex.builders.fitted.settings import Settings
from spacy_emolex.builders.neighbours import Neighbours
from spacy_emolex.builders.stems import with_stems, without_variants
from spacy_emolex.builders.translated import MODEL, centred, common_words, translate
from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.corpora.semeval import EMOTIONS
from spacy_emolex.lexicon.card import Card
from spacy_emolex.lexicon.editing import AXES
from spacy_emolex.lexicon.table import Lexicon
from spacy_emolex.text.languages import people_words
from spacy_emolex.text.shifters import spelled_out
from spacy_emolex.text.splitting import Splitter

from .. import CACHE, ROOT
from . import mixture, ratings
from .mixture import drawn

#: Each source's share of the texts that fitting draws.
SHARES = {"written": 0.6, "plain": 0.05, "by rule": 0.35}
#: What `en` says of a word that has no rating counts this much beside the ratings of its neighbours.
FROM_ENGLISH = 0.6
_NEIGHBOURS, _SHARPNESS = 10, 12


def bundled_languages() -> list[str]:
    return sorted(path.parent.name for path in ratings.FOLDER.glob("*/texts.tsv"))


def _negations(card: Card) -> list[str]:
    """A frame that puts a term after one of the language's negators."""
    negators = [s for s in card.reading().language.grammar if s.negation and s.side == "next"]
    return [f"{spelled_out(s.words)[0]} {{}}" for s in negators if s.words][-1:]


def _estimates(en: Lexicon, terms: Corpus, words: list[str], lang: str) -> tuple[Corpus, list[str]]:
    """Ratings for the words that have none, and those of them that seem to be names or groups of people."""
    people = people_words(lang)
    listed = {*terms.texts, *people}
    unrated = [word for word in words if word not in listed]
    vectors = centred(embed([*terms.texts, *people, *unrated], MODEL, CACHE, progress=True))
    known, ours = np.split(vectors, [len(terms.texts) + len(people)])
    nearest = Neighbours.of(ours, known, _NEIGHBOURS)
    values = np.nan_to_num(np.hstack([terms.gold, terms.rated_axes(AXES)]))
    estimates = nearest.mean(np.vstack([values, np.zeros((len(people), values.shape[1]))]), _SHARPNESS)
    english = translate(en, unrated, lang, MODEL, CACHE, progress=True)
    at = english.positions_of(Splitter(english.card).keys(unrated))
    carried = np.hstack([english.rows, english.arrays()["axes"]])[at]
    estimates += (FROM_ENGLISH * (carried - estimates).T * (at >= 0)).T
    is_person = nearest.mean(np.arange(len(known)) >= len(terms.texts), _SHARPNESS) > 0.5
    gold, axes = np.split(estimates.astype(np.float32), [len(EMOTIONS)], axis=1)
    corpus = Corpus("estimates", unrated, EMOTIONS, gold, axes=dict(zip(AXES, axes.T, strict=True)))
    return corpus, [word for word, chosen in zip(unrated, is_person, strict=True) if chosen]


def build(lang: str, en: Lexicon) -> Lexicon:
    settings, card, words = Settings.load(ROOT / "configs/languages.cfg"), card_for(lang), common_words(lang)
    rng, terms = np.random.default_rng(settings.seed), mixture.usable_terms(ratings.rated_terms(lang), card)
    written, held_out = mixture.split_all(ratings.written(lang), settings)
    estimates, likely_people = _estimates(en, terms, words, lang)
    rated = ratings.as_lexicon(
        ratings.together("terms", [terms, estimates, ratings.unfeeling(people_words(lang))]), lang
    )
    spelled = dict(zip(rated.keys, rated.terms, strict=True))

    def features(table: list[str]) -> np.ndarray:
        return centred(embed([spelled.get(term, term) for term in table], MODEL, CACHE, progress=True))

    texts = ratings.together("written", list(written.values()))
    corpora = [
        drawn(texts, SHARES["written"]),
        drawn(mixture.where(texts, mixture.strength(texts) == 0), SHARES["plain"]),
        *mixture.by_rule(terms, texts, ["{}"], _negations(card), SHARES["by rule"], rng),
    ]
    feeling = set(mixture.where(terms, terms.gold.max(axis=1) >= 0.3).texts)
    silent = [word for word in [*people_words(lang), *likely_people] if word not in feeling]
    vectors = Vectors(MODEL.rpartition("/")[2], [], features)
    lexicon = fit(
        corpora, EMOTIONS, card, settings, vectors=vectors, ratings=rated, silent=silent, progress=True
    )
    lexicon = mixture.with_judgements(mixture.evened(mixture.true_to_ratings(lexicon, rated)))
    for axes in (lexicon.arrays()["axes"], lexicon.arrays()["negated_axes"]):
        # Most of the texts are unhappy ones, and would make plain words lean that way.
        axes[abs(axes[:, 0]) <= settings.plain_score, 0] /= 2
    return mixture.calibrated(with_stems(without_variants(lexicon, words)), held_out.values())
