"""The recipes of the bundled fitted lexicons. Their numbers were chosen on dev and held-out sets."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_emolex.builders.fitted import teacher
from spacy_emolex.builders.fitted.build import fit, split, with_thresholds
from spacy_emolex.builders.fitted.settings import Settings
from spacy_emolex.corpora.labelled import Corpus, from_labels
from spacy_emolex.corpora.semeval import EMOTIONS
from spacy_emolex.lexicon.card import Reading
from spacy_emolex.lexicon.table import Lexicon

from . import ROOT, examples, public, ratings

VECTORS = "en_core_web_lg"
TEACHER = "sentence-transformers/all-mpnet-base-v2"
CACHE = ROOT / "cache"
_WRITTEN = ("posts", "dialogue", "stories", "narrative", "everyday", "plain", "negated")

# For each corpus: how often its texts are drawn, and the teacher's share in their targets. On
# GoEmotions a word table beats the teacher; XED's labels are the noisiest.
_MIX = {
    "headlines": (1.5, 0.4),
    "GoEmotions": (4, 0.1),
    "BRIGHTER": (24, 0.4),
    "XED": (0.3, 0.6),
    "written": (5.2, 0.2),
}
_AS_BRIGHTER = {"XED": 0.75, "written": 6}


def written(settings: Settings) -> tuple[dict[str, Corpus], dict[str, Corpus]]:
    """The model-written texts by kind: those to train on, and those held out."""
    parts = {name: split(ratings.rated(name), settings.held_out, settings.seed) for name in _WRITTEN}
    return {name: train for name, (train, _) in parts.items()}, {
        name: held for name, (_, held) in parts.items()
    }


def sources(root: Path, settings: Settings) -> tuple[list[Corpus], list[np.ndarray], list[teacher.Head]]:
    """The corpora, their embeddings, and the teacher's head for each."""
    kinds = written(settings)[0].values()
    joined = Corpus(
        "written",
        [text for kind in kinds for text in kind.texts],
        EMOTIONS,
        np.vstack([k.gold for k in kinds]),
    )
    corpora = [
        ratings.headlines(root),
        public.goemotions_six(root, "train"),
        public.brighter(root, "train"),
        public.xed(root),
        joined,
    ]
    embeddings = [teacher.embed(corpus.texts, TEACHER, CACHE, progress=True) for corpus in corpora]
    return corpora, embeddings, teacher.fit_heads(corpora, embeddings)


def _taught(root: Path, settings: Settings) -> list[Corpus]:
    corpora, embeddings, heads = sources(root, settings)
    brighter, brighter_head = corpora[2], heads[2]
    mixed = []
    for corpus, vectors, head in zip(corpora, embeddings, heads, strict=True):
        weight, share = _MIX[corpus.name]
        taught = replace(
            teacher.blend(corpus, head(vectors), share), weight=weight, own_scale=corpus.name != "written"
        )
        mixed.append(taught)
        if corpus.name == "headlines":
            mixed.append(replace(taught.take((~np.isnan(corpus.gold[:, 0])).nonzero()[0]), weight=6))
        if corpus.name in _AS_BRIGHTER:
            # BRIGHTER is too small to teach a vocabulary, so its head rates these texts too.
            rated = replace(brighter, texts=corpus.texts, gold=brighter_head(vectors))
            mixed.append(replace(rated, weight=_AS_BRIGHTER[corpus.name], own_scale=True))
    return mixed


def _by_rule(terms: Corpus, plain: list[str], opposite: np.ndarray, rng: np.random.Generator) -> list[Corpus]:
    strength = terms.gold.max(axis=1)
    emotional = terms.take((strength > 0.25).nonzero()[0])
    rare = emotional.take(np.array([i for i, term in enumerate(emotional.texts) if not term.isalpha()]))
    deniable = [i for i, term in enumerate(terms.texts) if strength[i] > 0.3 and term.isalpha()]
    return [
        replace(examples.in_context(emotional, plain, 4, rng), weight=0.55),
        # Emoji and idioms are too rare in the corpora to learn their rows there.
        replace(examples.in_context(rare, plain, 8, rng), weight=0.55),
        replace(examples.negated(terms.take(np.array(deniable)), opposite, 4, rng), weight=0.55),
        replace(terms.take((strength <= 0.25).nonzero()[0]), weight=0.15),
    ]


def en(root: Path, people: Collection[str]) -> Lexicon:
    settings, rated = Settings.load(ROOT / "configs/en.cfg"), ratings.term_ratings()
    train, held_out = written(settings)
    rng, plain = np.random.default_rng(settings.seed), train["plain"].texts
    opposite = 0.1 * np.eye(len(EMOTIONS))
    opposite[EMOTIONS.index("joy")] = [
        {"anger": 0.15, "sadness": 0.35}.get(emotion, 0) for emotion in EMOTIONS
    ]
    empty = [term for term, row in zip(rated.terms, rated.rows, strict=True) if not row.any()]
    corpora = [
        *_taught(root, settings),
        *_by_rule(Corpus("terms", rated.terms, EMOTIONS, rated.rows), plain, opposite, rng),
        replace(train["plain"], weight=12),
        replace(examples.plain_with(empty, plain, EMOTIONS, rng), weight=1.2),
    ]
    lexicon = fit(
        corpora, EMOTIONS, Reading(), settings, vectors=VECTORS, ratings=rated, silent=people, progress=True
    )
    # Real text is far more often plain than these sets are.
    return with_thresholds(lexicon, [*held_out.values(), *[held_out["plain"]] * 9])


def en_fine(root: Path, people: Collection[str]) -> Lexicon:
    settings, rated = Settings.load(ROOT / "configs/en_fine.cfg"), ratings.term_ratings()
    train = public.goemotions(root, "train")
    emotions, plain = train.emotions[:-1], ratings.rated("plain").texts
    labels = ratings.fine_labels("phrases") | ratings.fine_labels("emoji")
    terms = from_labels("terms", list(labels), [[label] for label in labels.values()], emotions)
    corpora = [
        train,
        replace(examples.in_context(terms, plain, 4, np.random.default_rng(settings.seed)), weight=0.25),
        from_labels("plain", plain, [[]] * len(plain), emotions),
    ]
    lexicon = fit(
        corpora, emotions, Reading(), settings, vectors=VECTORS, ratings=rated, silent=people, progress=True
    )
    return with_thresholds(lexicon, [public.goemotions(root, "dev")])
