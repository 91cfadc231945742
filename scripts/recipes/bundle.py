"""Rebuild the bundled lexicons from the public corpora and the model-labelled data."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from spacy.lookups import load_lookups
from typer import Argument

from spacy_emolex import score
from spacy_emolex.base.files import checksum
from spacy_emolex.builders.counting import wordnet_terms
from spacy_emolex.builders.votes import from_documents
from spacy_emolex.lexicon.card import Reading
from spacy_emolex.lexicon.loading import BUNDLED
from spacy_emolex.lexicon.table import Lexicon

from . import english, public, ratings, run
from .people import people

_CREDITS = {
    "facebook": ("Facebook news reactions (Max Woolf, 2016)", "MIT", "facebook/*.csv"),
    "goemotions": ("GoEmotions (Demszky et al. 2020)", "CC BY 4.0", "goemotions/[td][re][av]*.tsv"),
    "brighter": ("BRIGHTER (Muhammad et al. 2025)", "CC BY 4.0", "brighter/track_b/train/eng.csv"),
    "xed": ("XED (Öhman et al. 2020)", "CC BY 4.0", "xed/*"),
}


def _credits(root: Path, names: list[str]) -> list[dict[str, Any]]:
    """One checksum a corpus: the SHA-256 of its files' own, in order."""
    found = [
        (name, licence, root.glob(pattern)) for name, licence, pattern in map(_CREDITS.__getitem__, names)
    ]
    found.append(("Model-labelled ratings and word lists (this project)", "MIT", ratings.FOLDER.glob("*")))
    return [
        {
            "name": name,
            "sha256": hashlib.sha256("".join(map(checksum, sorted(paths))).encode()).hexdigest(),
            "licence": licence,
        }
        for name, licence, paths in found
    ]


def _english_words() -> set[str]:
    """WordNet's words and their inflections."""
    lemmas = {word for word in wordnet_terms("lemma") if word.isalpha()}
    tables = load_lookups("en", ["lemma_rules", "lemma_exc"])
    words = set(lemmas)
    for tag in ("noun", "verb", "adj"):
        words.update(tables.get_table("lemma_exc")[tag])
        for ending, base in tables.get_table("lemma_rules")[tag]:
            words.update(word[: len(word) - len(base)] + ending for word in lemmas if word.endswith(base))
    return words


def _without_noise(lexicon: Lexicon, used: Collection[str]) -> Lexicon:
    """Drop the vectors' typos and foreign words, and spellings such as "yess" that would catch "yesss".

    used: the words of the training texts, which stay.
    """
    words, known = _english_words(), set(lexicon.terms)

    def is_noise(term: str) -> bool:
        if term in words or not term.isalpha():
            return False
        shorter = (
            term[: m.start()] + term[m.start() + 1 :]
            for m in re.finditer(r"(.)(?=\1.)|([eflsz])(?=\2$)", term)
        )
        return (
            term not in used
            or bool(re.search(r"(.)\1\1", term))
            or any(word in known and word in words for word in shorter if len(word) > 2)
        )

    return lexicon.select([i for i, term in enumerate(lexicon.terms) if not is_noise(term)])


def _silenced(lexicon: Lexicon, silent: list[bool]) -> Lexicon:
    counts = ~np.array(silent)
    return replace(lexicon, **{name: (array.T * counts).T for name, array in lexicon.arrays().items()})


def _rounded(lexicon: Lexicon) -> Lexicon:
    """Two digits are all that the data supports, and they make the file a third of the size."""
    arrays = {
        name: array.round(2)
        if name.endswith("rows")
        else np.array([float(f"{weight:.2g}") for weight in array])
        for name, array in lexicon.arrays().items()
    }
    return replace(lexicon, **arrays)  # type: ignore[arg-type]


def en_news(root: Path, silent: Collection[str]) -> Lexicon:
    lexicon = from_documents(
        public.facebook_posts(root).items(), list(public.REACTIONS), Reading(), weighting="f", min_count=2
    )
    # Without rows of their own, "Trump's" and the like fall back to the silent name.
    lexicon = lexicon.select(
        [i for i, term in enumerate(lexicon.terms) if "'" not in term or term.split("'")[0] not in silent]
    )
    return _silenced(lexicon, [term in silent for term in lexicon.terms])


def main(root: Path, names: Annotated[list[str] | None, Argument()] = None) -> None:
    silent = people(root, english.VECTORS)
    texts = [*public.goemotions(root, "train").texts, *public.xed(root).texts, *public.facebook_posts(root)]
    used = {
        *ratings.term_ratings().terms,
        *ratings.listed_people(),
        *re.findall(r"[a-z]+", " ".join(texts).lower()),
    }
    recipes = {
        "en_news": (en_news, ["facebook"], "What readers of news feel, from Facebook reactions."),
        "en_fine": (english.en_fine, ["goemotions"], "The 27 emotions of GoEmotions."),
        "en": (english.en, list(_CREDITS), f"Six basic emotions, distilled in part from {english.TEACHER}."),
    }
    for name in names or recipes:
        recipe, corpora, description = recipes[name]
        lexicon = recipe(root, silent)
        if lexicon.card.builder == "fitted":
            # What a number such as "1,000" learns from headlines is an accident.
            lexicon = _silenced(lexicon, [term[0].isdigit() and term[-1].isdigit() for term in lexicon.terms])
            lexicon = _rounded(_without_noise(lexicon, used))
        coverage = float(np.mean(score(public.goemotions(root, "dev").texts, lexicon)["coverage"]))
        report = lexicon.card.report | {"coverage": round(coverage, 2)}
        lexicon = lexicon.with_card(
            name=name, description=description, corpora=_credits(root, corpora), report=report
        )
        lexicon.save(BUNDLED / f"{name}.emolex")
        print(lexicon)


if __name__ == "__main__":
    run(main)
