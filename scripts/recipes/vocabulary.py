"""The English words that get a row though no training text holds them."""

from spacy.lookups import load_lookups

from spacy_emolex.builders.counting import wordnet_terms
from spacy_emolex.builders.fitted.features import Vectors, pipeline_vectors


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
