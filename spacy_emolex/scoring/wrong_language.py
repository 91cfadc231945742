"""Stop a file in another language from being scored as English, where no language was named."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import regex

from ..base.errors import EmolexError
from ..lexicon.loading import bundled_names
from ..lexicon.table import Lexicon
from ..tables.streams import BATCH_CHARS
from ..tables.table import Table
from .identify import guesses, prose
from .scorer import Scorer

#: Among the commonest words of English, and rare in other languages.
_ENGLISH_WORDS = frozenset(
    "the and you that this with have it it's i'm don't for not are but they what my your be from he she his "  # noqa: SIM905
    "would there were just about how can very".split()
)
_OTHER_SCRIPT = regex.compile(r"[^\p{Latin} ]{4}")
_SAMPLE = 200  # texts
_MOST_BATCHES = 50_000_000 // BATCH_CHARS
_ENGLISH_COVERAGE = 0.85
_SURE, _RULED_OUT = 0.5, 0.02  # the identifier's probabilities
_FEWEST_WORDS = 3  # a name or a code is in no language
_FOREIGN_SHARE = 0.25  # of the texts with words; the rest may be too short to tell

logger = logging.getLogger(__name__)


def _sample(batches: Iterable[Sequence[str]]) -> list[str]:
    """The words of evenly spaced texts."""
    kept, stride = [], 1
    for i, text in enumerate(filter(None, chain.from_iterable(batches))):
        if i % stride == 0:
            kept.append(text)
            if len(kept) > _SAMPLE:
                # An odd stride does not fall in step with rows that take turns, such as two languages'.
                kept, stride = kept[::3], stride * 3
    return list(filter(None, map(prose, kept)))


def _is_telling(words: str) -> bool:
    """Whether there is enough to go by."""
    return len(words.split()) >= _FEWEST_WORDS or bool(_OTHER_SCRIPT.search(words))


def _foreign(texts: list[str], scorer: Scorer) -> Counter[str]:
    """The other languages' counts, if they outnumber English. Cheap signs spare most files the identifier."""
    doubtful = [words for words in texts if _ENGLISH_WORDS.isdisjoint(words.lower().split())]
    if 2 * len(doubtful) > len(texts) and scorer.lexicon.card.lang == "en":
        coverage = scorer.score_texts(doubtful).coverage
        doubtful = [
            words for words, share in zip(doubtful, coverage, strict=True) if share < _ENGLISH_COVERAGE
        ]
    english, telling = len(texts) - len(doubtful), list(filter(_is_telling, doubtful))
    if len(telling) <= max(english, _FOREIGN_SHARE * len(texts)):
        return Counter()
    found = Counter[str]()
    for best, *others in map(guesses, telling):
        if best.lang == "en":
            english += 1
        elif best.probability >= _SURE and dict(others).get("en", 0) < _RULED_OUT:
            found[best.lang] += 1
    return found if found.total() > max(english, _FOREIGN_SHARE * len(texts)) else Counter()


def _is_english(lexicon: Lexicon) -> bool:
    """By its terms, as a user's table names no language."""
    words = [term.partition("#")[0] for term in lexicon.terms[:: len(lexicon) // 60 + 1]]
    return lexicon.card.lang == "en" or guesses(prose(" ".join(words)))[0].lang == "en"


def check_texts(name: str, batches: Iterable[Sequence[str]], scorer: Scorer) -> None:
    """Raise an error if a file's texts are mostly not English, though it was assumed."""
    if not scorer.assumes_english:
        return
    batches = iter(batches)
    first = next(batches, [])
    # An English file costs one batch. Its start alone must not condemn any other.
    if not _foreign(_sample([first]), scorer):
        return
    if not (found := _foreign(_sample(chain([first], islice(batches, _MOST_BATCHES))), scorer)):
        return
    lang, count = found.most_common(1)[0]
    if not _is_english(scorer.lexicon):
        logger.warning("warning: %s is read with English negation; for its own, give --lang %s", name, lang)
        return
    if count < 0.8 * found.total():
        seen = ", ".join(lang for lang, _ in found.most_common(4))
        advice = "Give --lang with its language, or use `emolex score --lang auto` to pick one for each row."
    elif lang in bundled_names():
        seen, advice = lang, f"Give --lang {lang}, or use `emolex score --lang auto` for a mixed table."
    else:
        seen, advice = lang, f"None is bundled for it: make one with `emolex build translated --lang {lang}`."
    raise EmolexError(
        f"{name}: the text is mostly not English (it looks like {seen}), but the lexicon is. "
        f"{advice} --lang en scores it as English anyway."
    )


def warn_of_text(text: str, scorer: Scorer) -> None:
    """One text is too little to refuse, but its reader should know that English was assumed."""
    if scorer.assumes_english and scorer.lexicon.card.lang == "en":
        for lang in _foreign(_sample([[text]]), scorer):
            logger.warning(
                "warning: the text looks like %s, but is read as English. Name its language with --lang.",
                lang,
            )


def check_tables(tables: Iterable[Table], text_column: str | None, scorer: Scorer) -> None:
    for table in tables:
        check_texts(table.name, _texts(table, table.text_columns(text_column)), scorer)


def _texts(table: Table, columns: list[int]) -> Iterator[list[str]]:
    return (table.texts(batch, columns) for batch in table.batches())
