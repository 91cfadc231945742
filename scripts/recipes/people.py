"""The words that no bundled lexicon may give an emotion: names, and groups of people."""

import re
from collections import Counter
from pathlib import Path

from spacy_emolex.builders.fitted.features import load_vectors
from spacy_emolex.text.languages import people_words

from .. import public
from . import ratings


def people(root: Path, vectors: str) -> set[str]:
    """The listed words, and every other proper noun that is not itself rated as emotional (as "Ebola" is).

    No list holds every name. A word is taken for a proper noun if the corpora capitalise it inside
    sentences or, where they seldom use it, if its capitalised form is the commoner in the vectors' table.
    """
    texts = [row["status_message"] for row in public.facebook_rows(root)]
    texts += public.goemotions(root, "train").texts
    uses = Counter(
        word for text in texts for word in re.findall(r"(?<=[a-z,] )[^\W\d_]{2,}(?!['’]t)\b", text)
    )
    vocab = load_vectors(vectors)
    ranks = {vocab.strings[key]: rank for rank, key in enumerate(vocab.vectors.key2row)}

    def is_proper(word: str) -> bool:
        capital, small = uses[word.title()], uses[word]
        if capital + small >= 5:
            return capital > 4 * small
        if word not in ranks and word.title() not in ranks:
            return capital > small
        return ranks.get(word.title(), len(ranks)) < ranks.get(word, len(ranks))

    lexicon = ratings.term_ratings("en")
    emotional = {term for term, feels in zip(lexicon.terms, lexicon.feeling, strict=True) if feels}
    words = {word.lower() for word in [*uses, *ranks] if word.isalpha() and len(word) > 2}
    initials = set("bcdefghjklmnopqrstvwxyz")
    return set(people_words("en")) | initials | set(filter(is_proper, words - emotional))
