"""The English words that get a row though no training text holds them."""

import re

from spacy.lookups import load_lookups

from spacy_emolex.builders.counting import wordnet_terms
from spacy_emolex.builders.fitted.features import Vectors, pipeline_vectors
from spacy_emolex.lexicon.table import Lexicon


def english_words() -> set[str]:
    """WordNet's words and their inflections."""
    lemmas = {word for word in wordnet_terms("lemma") if word.isalpha()}
    tables = load_lookups("en", ["lemma_rules", "lemma_exc"])
    words = set(lemmas)
    for tag in ("noun", "verb", "adj"):
        words.update(tables.get_table("lemma_exc")[tag])
        for ending, base in tables.get_table("lemma_rules")[tag]:
            words.update(word[: len(word) - len(base)] + ending for word in lemmas if word.endswith(base))
    return words


def english_vectors(name: str) -> Vectors:
    """A pipeline's vectors, without its typos and foreign words."""
    vectors, words = pipeline_vectors(name), english_words()
    return vectors._replace(words=[word for word in vectors.words if word in words])


def without_stretched(lexicon: Lexicon) -> Lexicon:
    """Drop spellings such as "yess", which would catch "yesss" before "yes" could."""
    words, known = english_words(), set(lexicon.terms)

    def is_stretched(term: str) -> bool:
        if term in words or not term.isalpha():
            return False
        doubles = re.finditer(r"(.)(?=\1.)|([eflsz])(?=\2$)", term)
        shorter = (term[: double.start()] + term[double.start() + 1 :] for double in doubles)
        return bool(re.search(r"(.)\1\1", term)) or any(
            w in known and w in words for w in shorter if len(w) > 2
        )

    return lexicon.select([i for i, term in enumerate(lexicon.terms) if not is_stretched(term)])
