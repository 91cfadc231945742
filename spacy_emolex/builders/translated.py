"""Carry a lexicon into another language: each word there takes after the terms nearest to it in meaning."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..base.errors import EmolexError, check_positive, require
from ..base.files import PathLike
from ..lexicon.table import Lexicon
from ..tables.reading import open_tables
from ..text.languages import people_words
from ..text.splitting import Splitter
from .counting import word_by_document
from .embeddings import embed
from .fitted.fitting import card_for
from .neighbours import Neighbours
from .stems import with_stems, without_variants

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORDS = 40_000
_MOST_ANCHORS, _COMMON_ANCHORS = 12_000, 5_000
_NEIGHBOURS, _SHARPNESS = 20, 12
_TRANSLATIONS, _ALIKE = 12, 0.75  # how many words a short list's term may claim, and how like it they must be
_FAINT = 0.002  # of the greatest weight; it stands for 0 in a geometric mean
WORDFREQ = {"name": "The choice of words: wordfreq (Robyn Speer)", "licence": "CC BY-SA 4.0"}


def is_word(term: str) -> bool:
    return all(unicodedata.category(character)[0] in "LM" for character in term)


def common_words(lang: str, count: int = WORDS) -> list[str]:
    """Commonest first. Empty for a language that wordfreq has no list for."""
    wordfreq = require("wordfreq", "teacher", "Translating a lexicon")
    if lang not in wordfreq.available_languages():
        return []
    return list(filter(is_word, wordfreq.top_n_list(lang, 2 * count)))[:count]


def _words_in(texts: Any, text_column: str | None, lang: str, count: int) -> list[str]:
    tables = open_tables(texts, wanted=[text_column])
    cells = []
    for table in tables:
        columns = table.text_columns(text_column)
        cells += [table.joined_text(line, row, columns) for line, row in table]
    terms, matrix = word_by_document(cells, card_for(lang).reading())
    return [terms[i] for i in np.argsort(-matrix.sum(axis=1), kind="stable") if is_word(terms[i])][:count]


def centred(vectors: np.ndarray) -> np.ndarray:
    """Without what all the words of one language share."""
    vectors = vectors - vectors.mean(axis=0)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def _spelling(term: str) -> str:
    """A term without its part of speech or wildcard."""
    return (term.partition("#")[0] or term).rstrip("*").replace("_", " ")


def _anchors(source: Lexicon, common: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The source's words to compare with, and each one's position in it.

    A common word that the lexicon lacks has -1, so that its translations are lacking too.
    """
    positions: dict[str, int] = {}
    for i, term in enumerate(source.terms):
        if any(map(str.isalpha, term)) and all(map(is_word, _spelling(term).replace("'", " ").split())):
            positions.setdefault(_spelling(term), i)
    if not positions:
        raise EmolexError("the lexicon has no words to translate")
    ranks = {word: rank for rank, word in enumerate(common)}
    anchors = {word: positions.get(word, -1) for word in common[:_COMMON_ANCHORS]}
    for word in sorted(
        positions, key=lambda word: (not source.feeling[positions[word]], ranks.get(word, len(ranks)))
    ):
        if len(anchors) < _MOST_ANCHORS + _COMMON_ANCHORS:
            anchors[word] = positions[word]
    return list(anchors), np.array(list(anchors.values()), dtype=np.intp)


def _carried(source: Lexicon, positions: np.ndarray, nearest: Neighbours) -> dict[str, np.ndarray]:
    """The neighbours' mean scores, and the geometric mean of their weights."""
    nearest = nearest._replace(likeness=np.where(positions[nearest.positions] < 0, -np.inf, nearest.likeness))
    arrays = {}
    for name, array in source.arrays().items():
        faint = _FAINT * array.max() + 1e-30
        arrays[name] = (
            (np.exp(nearest.mean(np.log(array[positions] + faint), _SHARPNESS)) - faint).clip(0)
            * array.any(axis=0)
            if name.endswith("weights")
            else nearest.mean(array[positions], _SHARPNESS)
        )
    return arrays


def translate(
    source: Lexicon, words: list[str], lang: str, model: str, cache: PathLike | None, *, progress: bool
) -> Lexicon:
    """A row for each of these words that has a counterpart in the source, and the source's own emoji."""
    anchors, positions = _anchors(source, common_words(source.card.lang or "en"))
    theirs, ours = (centred(embed(each, model, cache, progress=progress)) for each in (anchors, words))
    nearest = Neighbours.of(ours, theirs, _NEIGHBOURS)
    known = positions[nearest.positions[np.arange(len(words)), nearest.likeness.argmax(axis=1)]] >= 0
    if (positions >= 0).mean() < 0.5:  # in a short list, no term may be lost to a synonym that the list lacks
        closest = Neighbours.of(theirs[positions >= 0], ours, _TRANSLATIONS)
        best = closest.positions[
            closest.likeness >= np.minimum(_ALIKE, closest.likeness.max(axis=1, keepdims=True))
        ]
        known[best] |= (positions[nearest.positions[best]] >= 0).any(axis=1)
    arrays = _carried(source, positions, Neighbours(nearest.positions[known], nearest.likeness[known]))
    card = replace(card_for(lang), builder="translated")
    kept = [word for word, is_known in zip(words, known, strict=True) if is_known]
    people = set(Splitter(card.reading()).keys(people_words(lang)))
    audible = np.array([key not in people for key in Splitter(card.reading()).keys(kept)])
    symbols = [
        i for i, term in enumerate(source.terms) if not any(map(str.isalnum, term)) or not term[0].isalnum()
    ]
    arrays = {
        name: np.concatenate([(arrays[name].T * audible).T, own[symbols]])
        for name, own in source.arrays().items()
    }
    return Lexicon([*kept, *(source.terms[i] for i in symbols)], source.emotions, card=card, **arrays)


def build_translated(
    lexicon: PathLike | Lexicon,
    lang: str,
    *,
    model: str = MODEL,
    words: int = WORDS,
    texts: Any = None,
    text_column: str | None = None,
    cache: PathLike | None = None,
    progress: bool = False,
) -> Lexicon:
    """Carry any lexicon into a language that the embedding model knows. It needs the ``teacher`` extra.

    words: how many of the language's commonest words to consider.
    texts: a table or text file in the language, whose words are considered too.
    cache: a folder that keeps the embeddings.
    """
    check_positive(words=words)
    source, lang = Lexicon.load(lexicon), lang.lower()
    if lang == source.card.lang:
        raise EmolexError(f"the lexicon is already in {lang!r}")
    listed = common_words(lang, words)
    chosen = list(
        dict.fromkeys([*listed, *(() if texts is None else _words_in(texts, text_column, lang, words))])
    )
    if not chosen:
        raise EmolexError(
            f"there is no list of words for the language {lang!r}; give some of its texts with --texts"
        )
    result = without_variants(translate(source, chosen, lang, model, cache, progress=progress), chosen)
    old = source.card
    labelling = (
        "negation",
        "counts_unknown_words",
        "thresholds",
        "sentence_share",
        "dimensions",
        "resting",
        "placement",
    )
    return with_stems(result).with_card(
        **{name: getattr(old, name) for name in labelling},
        method="top_vote" if old.method == "svm" else old.method,  # the SVM's words stay behind
        shifters=result.card.to_dict()["shifters"] if old.shifters else [],
        description=f"{old.name or 'A lexicon'}, carried into {lang}.",
        settings={"model": Path(model).name, "words": words},
        corpora=[*old.corpora, *[WORDFREQ] * bool(listed)],
    )
