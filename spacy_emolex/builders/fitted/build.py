"""A lexicon whose rows and weights are fitted to labelled texts under the scoring rule itself."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from ...base.errors import EmolexError
from ...base.files import PathLike
from ...corpora.credits import credit_files
from ...corpora.labelled import Corpus, parse_emotions, read_corpus
from ...evaluation.labelled import evaluate_corpus, measure, predict
from ...lexicon.card import Card, Reading
from ...lexicon.table import Lexicon
from ...metrics import best_threshold
from ...scoring.legend import NEUTRAL
from ...scoring.scorer import Scorer
from ...tables.reading import open_tables, take_options
from ..votes import from_documents
from . import features, terms, training
from .settings import Settings
from .teacher import distil

_FEWEST_TEXTS = 10
_INPUT_SCALE = 6  # unit vectors have entries too small for the network to learn from quickly


def fit(
    corpora: Sequence[Corpus],
    emotions: list[str],
    reading: Reading,
    settings: Settings,
    *,
    vectors: str | None = None,
    ratings: Lexicon | None = None,
    silent: Collection[str] = (),
    progress: bool = False,
) -> Lexicon:
    """Learn the table, without thresholds.

    ratings: a lexicon whose terms all get a row, and whose scores the model may lean on.
    silent: words that must carry no emotion. They are known, with a weight of 0.
    """
    texts = [text for corpus in corpora for text in corpus.texts]
    occurrences, phrases = terms.corpus_terms(texts, reading, settings)
    rated = list(ratings.positions) if ratings else []
    candidates = [form for form, count in occurrences.most_common() if count >= settings.min_count]
    candidates += [
        phrase for phrase in phrases if not any(word in silent for word in phrase.split(" "))
    ] + rated
    vocab = features.load_vectors(vectors) if vectors else None
    if vocab is not None:
        unseen = (word for word in dict.fromkeys(features.vector_words(vocab)) if word not in silent)
        candidates += islice(unseen, settings.vocabulary)
    table = terms.choose_terms(candidates, reading, set(rated))
    if not table:
        raise EmolexError(f"no term occurs {settings.min_count} times in the texts; lower min_count")

    is_silent = np.array([term in silent for term in table])
    counts = terms.text_by_term(texts, table, reading, is_silent)
    inputs = np.zeros((len(table), 0), np.float32) if vocab is None else features.term_vectors(table, vocab)
    if ratings:
        inputs = np.hstack([inputs, features.rating_features(table, ratings, inputs)])
    seen = np.bincount(counts.indices // 2, minlength=len(table)) > 0
    parts = features.shared_parts(table, seen)
    examples = training.Examples.of(corpora, emotions, counts)
    rows, weights = training.train(examples, _INPUT_SCALE * inputs, parts, settings, progress=progress)

    rows, weights = rows.reshape(len(table), 2, -1), weights.reshape(len(table), 2)
    # Negated uses are too rare to learn from alone that "not happy" is not happy.
    strong = rows[:, 0] >= np.maximum(0.5 * rows[:, 0].max(axis=1, keepdims=True), 0.3)
    rows[:, 1] = np.where(strong, np.minimum(rows[:, 1], settings.negation_cap * rows[:, 0]), rows[:, 1])
    # Only ratios matter. With 1 as a strong term's weight, a term that a user adds counts as one.
    weights /= np.quantile(weights[seen, 0], 0.95)
    rows[is_silent], weights[is_silent] = 0, 0
    card = Card(builder="fitted", **vars(reading), settings=asdict(settings) | {"vectors": _name(vectors)})
    return Lexicon(table, emotions, rows[:, 0], weights[:, 0], rows[:, 1], weights[:, 1], card=card)


def _name(name_or_path: str | None) -> str | None:
    return name_or_path and Path(name_or_path).name


def with_thresholds(lexicon: Lexicon, held_out: Sequence[Corpus]) -> Lexicon:
    """Give each emotion the threshold with the best F1 on held-out texts."""
    scorer = Scorer(lexicon)
    scores = np.concatenate([predict(scorer, corpus.texts)[0] for corpus in held_out])
    gold = np.concatenate(
        [replace(c, gold=c.present().astype(float)).aligned(lexicon.emotions) for c in held_out]
    )
    rated = ~np.isnan(gold)
    return lexicon.with_card(
        thresholds={
            emotion: round(best_threshold(scores[rated[:, i], i], gold[rated[:, i], i] > 0), 4)
            for i, emotion in enumerate(lexicon.emotions)
        }
    )


def split(corpus: Corpus, share: float, seed: int) -> tuple[Corpus, Corpus]:
    """The training and held-out parts. Copies of one text stay on one side."""
    distinct = sorted(
        set(corpus.texts), key=lambda text: (crc32(f"{seed}{text}".encode("utf-8", "replace")), text)
    )
    if len(distinct) < _FEWEST_TEXTS:
        raise EmolexError(
            f"{corpus.name}: fitting needs {_FEWEST_TEXTS} different texts; found {len(distinct)}"
        )
    held = set(distinct[: max(1, int(share * len(distinct)))])
    is_held = np.array([text in held for text in corpus.texts])
    return corpus.take((~is_held).nonzero()[0]), corpus.take(is_held.nonzero()[0])


def _held_out_report(
    lexicon: Lexicon, train: Sequence[Corpus], held_out: Sequence[Corpus]
) -> list[dict[str, Any]]:
    """Each corpus's held-out scores, beside those of a vote lexicon and of its commonest label."""
    gold = np.nan_to_num(np.concatenate([corpus.aligned(lexicon.emotions) for corpus in train]))
    voted = gold.any(axis=0)
    documents = zip((text for corpus in train for text in corpus.texts), gold[:, voted].tolist(), strict=True)
    try:
        names = [emotion for emotion, kept in zip(lexicon.emotions, voted, strict=True) if kept]
        lexicons = {"fitted": lexicon, "votes": from_documents(documents, names, lexicon.card.reading())}
    except EmolexError:  # an emotion whose texts hold no word
        lexicons = {"fitted": lexicon}
    if "votes" in lexicons and lexicon.card.thresholds:
        lexicons["votes"] = with_thresholds(lexicons["votes"], held_out)
    scorers = {name: Scorer(each) for name, each in lexicons.items()}
    report = []
    for seen, corpus in zip(train, held_out, strict=True):
        results = {name: evaluate_corpus(scorer, corpus) for name, scorer in scorers.items()}
        present = seen.present()
        commonest = np.append(present.sum(axis=0), (~present.any(axis=1)).sum()).argmax()
        labels = [[*corpus.emotions, NEUTRAL][commonest]] * len(corpus.texts)
        results["majority"] = measure(
            np.zeros_like(corpus.gold), labels, corpus, np.zeros(len(corpus.emotions))
        )
        report += [
            {"corpus": _name(corpus.name), "read_as": corpus.kind, "system": name}
            | {key: result[key] for key in ("texts", "mean_r", "mean_f1", "accuracy")}
            for name, result in results.items()
        ]
    return report


def build_fitted(
    corpora: Any,
    *,
    text_column: str | None = None,
    emotions: str | Sequence[str] | None = None,
    label_column: str | None = None,
    targets: str = "auto",
    vectors: str | None = None,
    ratings: PathLike | Lexicon | None = None,
    teacher: str | None = None,
    cache: PathLike | None = None,
    config: PathLike | None = None,
    lang: str = "en",
    segmenter: str = "char",
    licence: str | None = None,
    progress: bool = False,
    **overrides: Any,
) -> Lexicon:
    """Fit a lexicon to labelled tables. Its held-out scores are in ``lexicon.card.report``.

    emotions, label_column: where the gold is. Each table may rate its own subset of the emotions.
    targets: whether numbers are ``intensities`` or ``votes``; ``auto`` asks where it cannot tell.
    vectors: a spaCy pipeline whose word vectors give rows to words that the corpora lack.
    teacher: a sentence-transformers model to distil from; ``cache`` is a folder for its embeddings.
    config: a file with a ``[fitted]`` section. overrides: single settings of that section,
        and the tables' ``encoding``, ``sheet``, ``delimiter`` and ``header``.
    """
    options = take_options(overrides)
    settings = Settings.load(config, **overrides)
    columns = parse_emotions(emotions) if emotions else {}
    tables = open_tables(corpora, wanted=[text_column, label_column, *columns.values()], **options)
    read = [read_corpus(table, text_column, columns, label_column, targets) for table in tables]
    names = list(dict.fromkeys([*columns, *(emotion for corpus in read for emotion in corpus.emotions)]))
    for name in names:
        if not any(name in corpus.emotions for corpus in read):
            tables[0].column(columns[name])
        if not any(np.nansum(corpus.aligned([name])) for corpus in read):
            raise EmolexError(f"{tables[0].name}: no text has any {name}; leave it out of --emotions")
    if bare := [corpus.name for corpus in read if not corpus.emotions]:
        raise EmolexError(f"{bare[0]}: every text is neutral, so there is nothing to learn")
    train, held_out = zip(*(split(corpus, settings.held_out, settings.seed) for corpus in read), strict=True)
    reading, rated = (
        Reading(lang, segmenter=segmenter),
        None if ratings is None else Lexicon.load(ratings),
    )

    def fitted_to(parts: Sequence[Corpus]) -> Lexicon:
        taught = (
            distil(parts, teacher, settings.teacher_share, cache, progress=progress) if teacher else parts
        )
        return fit(taught, names, reading, settings, vectors=vectors, ratings=rated, progress=progress)

    trial = fitted_to(train)
    # Where every text has exactly one emotion, "neutral" is never the right answer.
    if not all(corpus.kind == "votes" or (corpus.present().sum(axis=1) == 1).all() for corpus in read):
        trial = with_thresholds(trial, held_out)
    return (fitted_to(read) if settings.refit else trial).with_card(
        thresholds=trial.card.thresholds,
        settings=trial.card.settings | {"teacher": _name(teacher)},
        corpora=credit_files(corpora, licence),
        report={"held_out": _held_out_report(trial, train, held_out)},
    )
