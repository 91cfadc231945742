import numpy as np
import pytest

from spacy_emolex import Lexicon
from spacy_emolex.text.languages import language
from spacy_emolex.text.shifters import Shifter


@pytest.fixture(scope="session")
def moods():
    """A few words with both axes, and English shifters."""
    terms = ["lovely", "rude", "angry", "fed up", "unkind", "was"]
    rows = np.array([[1, 0], [0, 0.9], [0, 1], [0, 0.8], [0, 0.5], [0, 0]], dtype=np.float32)
    weights = np.array([1, 1, 1, 1, 1, 0.001], dtype=np.float32)
    axes = np.column_stack([0.8 * (rows[:, 0] - rows[:, 1]), 0.5 * rows[:, 1]])
    lexicon = Lexicon(
        terms, ["joy", "anger"], rows, weights, axes=axes, axis_weights=np.column_stack([weights, weights])
    )
    return lexicon.with_card(lang="en", shifters=[Shifter(**values) for values in language("en").shifters])


@pytest.fixture(scope="session")
def moods_path(moods, tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicon") / "moods.emolex"
    moods.save(path)
    return str(path)
