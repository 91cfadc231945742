"""Which language a text is in: py3langid's guess, weighed against what the bundled lexicons know."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import regex

from ..lexicon.loading import bundled_names
from .scorer import get_scorer

_READ_CHARS = 600  # more does not change a guess
_NOT_PROSE = regex.compile(r"<[^<>]*>|&\w+;|(?:https?://|www\.)[!-~]+|(?<![!-~])[!-~]*@[!-~]+")
_WORD = regex.compile(r"[\p{L}\p{M}]+(?:['’][\p{L}\p{M}]+)*")
_REAL_WORD = regex.compile(r"\S\S|[\p{Han}\p{Hangul}]")  # lone letters draw faces, as in ಠ_ಠ
_CODE = regex.compile(r"(?<![0-9A-Za-z_])[A-Za-z]*+[0-9_][0-9A-Za-z_]*|[:;=]-?[DPpOo]\b|\b[xX]D+\b")
_NO_LANGUAGE = "zxx"  # the identifier's class for markup and the like

# A few words fit many languages, so these settle it. They were chosen on BRIGHTER's and XED's dev sets.
_KNOWN_ODDS = 100  # for a language whose lexicon knows every word, falling to 1 where it knows none
_ENGLISH_ODDS = 3
_ALL_ENGLISH_ODDS = 30  # where `en` knows every word; the other lexicons know the English that is borrowed
_WILD = 0.2  # a language with no lexicon must be likelier than this

_Ranking = list[tuple[str, float]]  # languages, the likeliest first


class Guess(NamedTuple):
    """probability: the identifier's own."""

    lang: str
    probability: float


@cache
def _ranker() -> Callable[[str], _Ranking]:
    """Our own identifier, as the library's shared one has settings that other callers may change."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    if hasattr(LanguageIdentifier, "from_model_file"):
        return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True).rank
    # Release 0.2 is the last that installs beside NumPy 1.
    older = LanguageIdentifier.from_pickled_model(MODEL_FILE, norm_probs=False)

    def rank(words: str) -> _Ranking:
        once = " ".join(dict.fromkeys(words.split()))  # it would take each repeat for new evidence
        return _tempered(older.rank(f" {once} "), len(once.encode()))

    return rank


def _tempered(ranked: _Ranking, size: int) -> _Ranking:
    """Log-likelihoods as probabilities, softened by the text's size in bytes as py3langid 0.4 does."""
    odds = {lang: math.exp((value - ranked[0][1]) / math.sqrt(size or 1)) for lang, value in ranked}
    total = sum(odds.values())
    return [(lang, value / total) for lang, value in odds.items()]


def prose(text: str) -> str:
    """The words in the middle of a text, without links, addresses, markup, ids and emoticons."""
    start = max(len(text) - _READ_CHARS, 0) // 2
    words = " ".join(_WORD.findall(_CODE.sub(" ", _NOT_PROSE.sub(" ", text[start : start + _READ_CHARS]))))
    return words if _REAL_WORD.search(words) else ""


def guesses(words: str) -> list[Guess]:
    """Every language that could win, the likeliest first."""
    ranked = _ranker()(words.lower())
    least = ranked[0][1] / _odds("en", 1)
    found = [Guess(*pair) for pair in ranked if pair[1] >= least and pair[0] != _NO_LANGUAGE]
    return found or [Guess("en", 0.0)]


def languages_of(texts: Sequence[str]) -> list[str | None]:
    """Each text's language code, whatever the other texts are. ``None`` for one with no words."""
    words, bundled = list(map(prose, texts)), set(bundled_names())
    odds = [_candidates(own, bundled) if own else {} for own in words]
    in_doubt = defaultdict(list)
    for i, own in enumerate(odds):
        for lang in bundled.intersection(own) if len(own) > 1 else ():
            in_doubt[lang].append(i)
    for lang, rows in in_doubt.items():
        coverage = get_scorer(lang).score_texts([words[i] for i in rows]).coverage
        for i, share in zip(rows, coverage.tolist(), strict=True):
            odds[i][lang] *= _odds(lang, share)
    return [max(own, key=own.__getitem__, default=None) for own in odds]


def _odds(lang: str, coverage: float) -> float:
    english = _ALL_ENGLISH_ODDS if coverage == 1 else _ENGLISH_ODDS
    return _KNOWN_ODDS**coverage * (english if lang == "en" else 1)


def _candidates(words: str, bundled: set[str]) -> dict[str, float]:
    """The probabilities of the languages that their lexicon's coverage could put first."""
    found = {lang: value for lang, value in guesses(words) if lang in bundled or value > _WILD} or {"en": 1.0}
    best = max(value * _odds(lang, 0) for lang, value in found.items())
    return {lang: value for lang, value in found.items() if value * _odds(lang, lang in bundled) >= best}
