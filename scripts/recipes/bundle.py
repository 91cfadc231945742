"""Rebuild the bundled lexicons from the public corpora and the model-labelled data."""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from typer import Argument

from spacy_emolex import score
from spacy_emolex.base.files import DATA, checksum
from spacy_emolex.builders.translated import MODEL, WORDFREQ
from spacy_emolex.builders.votes import from_documents
from spacy_emolex.lexicon.loading import BUNDLED
from spacy_emolex.lexicon.table import Lexicon
from spacy_emolex.text.reading import Reading

from .. import public, run
from . import english, languages, ratings, vocabulary
from .people import people

_CREDITS = {
    "facebook": ("Facebook news reactions (Max Woolf, 2016)", "MIT", "facebook/*.csv"),
    "goemotions": ("GoEmotions (Demszky et al. 2020)", "CC BY 4.0", "goemotions/[td][re][av]*.tsv"),
    "cebab": ("CEBaB (Abraham et al. 2022)", "CC BY 4.0", "cebab/*.zip"),
    "banking": ("Banking77 (Casanueva et al. 2020)", "CC BY 4.0", "banking77/*.csv"),
    "essays": ("Empathic reactions (Buechel et al. 2018)", "CC BY 4.0", "empathic-reactions/*.csv"),
    "ubuntu": ("Ubuntu IRC (Kummerfeld et al. 2019)", "CC BY 4.0", "ubuntu-irc.tar.xz"),
    "vader": ("VADER's rated words (Hutto and Gilbert 2014)", "MIT", "vader/vader_lexicon.txt"),
}
_WEIGHTS_A_DECADE = 16


def _credit(name: str, licence: str, paths: Iterable[Path]) -> dict[str, Any]:
    """One checksum a corpus: the SHA-256 of its files' own, in order."""
    digest = hashlib.sha256("".join(map(checksum, sorted(paths))).encode()).hexdigest()
    return {"name": name, "sha256": digest, "licence": licence}


def _own_credit(lang: str) -> dict[str, Any]:
    paths = [*(ratings.FOLDER / lang).glob("*.tsv"), DATA / "people" / f"{lang}.txt"]
    return _credit(f"Model-written texts, ratings and word lists, {lang} (this project)", "MIT", paths)


def _silenced(lexicon: Lexicon, silent: list[bool]) -> Lexicon:
    counts = ~np.array(silent)
    return replace(lexicon, **{name: (array.T * counts).T for name, array in lexicon.arrays().items()})


def _finished(lexicon: Lexicon) -> Lexicon:
    """Two digits are all that the data supports, and with so few values a score is stored in one byte."""
    # What a number such as "1,000" learns from headlines is an accident.
    lexicon = _silenced(lexicon, [term[0].isdigit() and term[-1].isdigit() for term in lexicon.terms])
    arrays: dict[str, Any] = {}
    for name, array in lexicon.arrays().items():
        if name.endswith("weights"):
            steps = np.round(_WEIGHTS_A_DECADE * np.log10(np.maximum(array, 1e-6), dtype=float))
            arrays[name] = (10 ** (steps / _WEIGHTS_A_DECADE)).round(4)
        else:
            arrays[name] = array.round(2) + 0  # which makes -0 into 0
    return replace(lexicon, **arrays)


def en_news(root: Path, silent: Collection[str]) -> Lexicon:
    posts = public.facebook_posts(root).items()
    lexicon = from_documents(posts, list(public.REACTIONS), Reading("en"), weighting="f", min_count=2)
    # Without rows of their own, "Trump's" and the like fall back to the silent name.
    lexicon = lexicon.select(
        [i for i, term in enumerate(lexicon.terms) if "'" not in term or term.split("'")[0] not in silent]
    )
    return _silenced(lexicon, [term in silent for term in lexicon.terms])


def _english(root: Path, names: Collection[str]) -> Iterator[Lexicon]:
    silent, vectors = people(root, english.VECTORS), vocabulary.english_vectors(english.VECTORS)

    def fitted(lexicon: Lexicon) -> Lexicon:
        return _finished(vocabulary.without_stretched(lexicon))

    recipes = {
        "en": (
            lambda: fitted(english.en(root, vectors, silent)),
            list(_CREDITS),
            "Six emotions, valence and arousal.",
        ),
        "en_fine": (
            lambda: fitted(english.en_fine(root, vectors, silent)),
            ["goemotions"],
            "The 27 emotions of GoEmotions.",
        ),
        "en_news": (
            lambda: en_news(root, silent),
            ["facebook"],
            "What readers of news feel, from Facebook reactions.",
        ),
    }
    for name in filter(names.__contains__, recipes):
        recipe, corpora, description = recipes[name]
        credits = [
            _credit(title, licence, root.glob(files))
            for title, licence, files in map(_CREDITS.__getitem__, corpora)
        ]
        lexicon = recipe().with_card(
            name=name, description=description, corpora=[*credits, _own_credit("en")]
        )
        yield _with_coverage(lexicon, public.goemotions(root, "dev").texts)


def _other(lang: str) -> Lexicon:
    en = Lexicon.load(BUNDLED / "en.emolex")
    lexicon = _finished(languages.build(lang, en)).with_card(
        name=lang,
        description=f"Six emotions, valence and arousal, from `en` by way of {MODEL}.",
        corpora=[_own_credit(lang), WORDFREQ, *en.card.corpora],
    )
    return _with_coverage(lexicon, ratings.rated(lang, "texts").texts)


def _with_coverage(lexicon: Lexicon, texts: list[str]) -> Lexicon:
    coverage = round(float(np.mean(score(texts, lexicon)["coverage"])), 2)
    return lexicon.with_card(report=lexicon.card.report | {"coverage": coverage})


def _save(lexicon: Lexicon) -> None:
    lexicon.save(BUNDLED / f"{lexicon.card.name}.emolex")
    print(lexicon)


def main(root: Path, names: Annotated[list[str] | None, Argument()] = None) -> None:
    """NAMES are those of the lexicons to rebuild; by default, all."""
    names = names or ["en", "en_fine", "en_news", *languages.bundled_languages()]
    others = [name for name in names if name.partition("_")[0] != "en"]
    for lexicon in _english(root, names) if others != names else ():
        _save(lexicon)
    for lang in others:
        _save(_other(lang))


if __name__ == "__main__":
    run(main)
