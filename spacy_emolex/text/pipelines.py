"""The spaCy pipelines that reading text can need: taggers, word vectors and segmenters."""

import logging
import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..base.errors import EmolexError, require
from .reading import Reading

if TYPE_CHECKING:
    from spacy.language import Language


@lru_cache(maxsize=4)
def load_pipeline(name: str) -> "Language":
    import spacy  # it takes most of a second, and scoring raw text does without

    try:
        return spacy.load(name, exclude=["parser", "ner", "senter", "emolex"])
    except OSError as error:
        raise EmolexError(
            f"the spaCy pipeline {name!r} was not found. Install it with: python -m spacy download {name}"
        ) from error


def load_tagger(reading: Reading) -> "Language":
    if reading.model is None and reading.lang not in ("en", None):
        raise EmolexError(f"{reading.terms} terms need a pipeline with a lemmatizer: name one with --model")
    return load_pipeline(reading.model or "en_core_web_sm")


def default_segmenter(lang: str) -> str:
    return "jieba" if lang == "zh" else "char"


@lru_cache(maxsize=4)
def load_segmenter(name: str) -> Callable[[str], list[str]]:
    """A function from a run of unspaced script to its words."""
    if name == "char":
        return list
    if name == "jieba":
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # jieba's own deprecated imports and escapes
            require("jieba", "zh", "Cutting Chinese into words").setLogLevel(logging.WARNING)
        import spacy

        # spaCy's own segmenter, without the cost of making a Doc of each run.
        tokenizer: Any = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}}).tokenizer
        return tokenizer.jieba_seg.lcut
    nlp = load_pipeline(name)

    def segment(run: str) -> list[str]:
        with nlp.memory_zone():  # or the vocabulary would keep every word it ever saw
            return [token.text for token in nlp.make_doc(run)]

    return segment
