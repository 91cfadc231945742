"""A lexicon whose rows and weights are fitted to labelled texts under the scoring rule itself."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from ...base.errors import EmolexError
from ...base.files import PathLike
from ...corpora.credits import credit_files
from ...corpora.labelled import Corpus, parse_emotions, read_corpus
from ...lexicon.loading import bundled_names
from ...lexicon.table import AXES, Lexicon
from ...metrics import best_threshold
from ...scoring.scorer import Scorer, get_scorer
from ...tables.reading import open_tables, take_options
from ...text.languages import people_words
from ..agreement import Verdicts, commonest_label, evaluate_corpus, predict
from ..votes import from_documents
from .features import pipeline_vectors
from .fitting import card_for, fit
from .settings import Settings
from .teacher import distil

_FEWEST_TEXTS = 10
_REPORTED = ("texts", "mean_r", "mean_f1", "accuracy")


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


def _bundled_result(lang: str, corpus: Corpus) -> dict[str, dict[str, Any]]:
    """The language's own lexicon, on whichever emotions and axes it shares with the corpus."""
    if lang not in bundled_names():
        return {}
    scorer = get_scorer(lang)
    shared = [name for name in corpus.emotions if name.lower() in scorer.lexicon.emotions]
    if not shared and corpus.kind != "ratings":
        return {}
    partly = f" ({', '.join(shared)} only)" if shared and shared != corpus.emotions else ""
    return {f"bundled {lang}{partly}": evaluate_corpus(scorer, corpus)}


def _held_out_report(
    lexicon: Lexicon, train: Sequence[Corpus], held_out: Sequence[Corpus]
) -> list[dict[str, Any]]:
    """Each corpus's held-out scores, beside a vote lexicon's, its commonest label's and the bundled one's."""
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
        results["majority"] = Verdicts.always(commonest_label(seen), corpus).measures(corpus)
        results |= _bundled_result(lexicon.card.lang or "en", corpus)
        report += [
            {"corpus": _name(corpus.name), "read_as": corpus.kind, "system": name}
            | {key: result.get(key) for key in (*_REPORTED, *(f"{axis}_r" for axis in corpus.axes))}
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
    keep_people: bool = False,
    licence: str | None = None,
    progress: bool = False,
    **overrides: Any,
) -> Lexicon:
    """Fit a lexicon to labelled tables. Its held-out scores are in ``lexicon.card.report``.

    emotions, label_column: where the gold is. Each table may rate its own subset of the emotions.
        Among them, ``valence`` and ``arousal`` name columns of signed ratings or stars: "valence=stars".
    targets: whether numbers are ``intensities`` or ``votes``; ``auto`` asks where it cannot tell.
    vectors: a spaCy pipeline whose word vectors give rows to words that the corpora lack.
    teacher: a sentence-transformers model to distil from; ``cache`` is a folder for its embeddings.
    keep_people: let names and words for groups of people carry emotion.
    config: a file with a ``[fitted]`` section. overrides: single settings of that section,
        and the tables' ``encoding``, ``sheet``, ``delimiter`` and ``header``.
    """
    options = take_options(overrides)
    settings = Settings.load(config, **overrides)
    columns = parse_emotions(emotions) if emotions else {}
    tables = open_tables(corpora, wanted=[text_column, label_column, *columns.values()], **options)
    read = [read_corpus(table, text_column, columns, label_column, targets) for table in tables]
    for axis in (name for name in columns if name.lower() in AXES):
        if not any(axis.lower() in corpus.axes for corpus in read):
            tables[0].column(columns[axis])
    named = [name for name in columns if name.lower() not in AXES]
    names = list(dict.fromkeys([*named, *(emotion for corpus in read for emotion in corpus.emotions)]))
    for name in names:
        if not any(name in corpus.emotions for corpus in read):
            tables[0].column(columns[name])
        if not any(np.nansum(corpus.aligned([name])) for corpus in read):
            raise EmolexError(f"{tables[0].name}: no text has any {name}; leave it out of --emotions")
    if bare := [corpus.name for corpus in read if not corpus.emotions]:
        raise EmolexError(f"{bare[0]}: every text is neutral, so there is nothing to learn")
    train, held_out = zip(*(split(corpus, settings.held_out, settings.seed) for corpus in read), strict=True)
    card, rated = card_for(lang, segmenter), None if ratings is None else Lexicon.load(ratings)
    loaded, silent = pipeline_vectors(vectors) if vectors else None, [] if keep_people else people_words(lang)
    if keep_people:
        card = replace(card, shifters=[shifter for shifter in card.shifters if shifter.kind != "name"])

    def fitted_to(parts: Sequence[Corpus]) -> Lexicon:
        taught = (
            distil(parts, teacher, settings.teacher_share, cache, progress=progress) if teacher else parts
        )
        return fit(
            taught, names, card, settings, vectors=loaded, ratings=rated, silent=silent, progress=progress
        )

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
