"""What each character is, and how it is spelled in a form: tables that fill as characters are met."""

import unicodedata
from functools import lru_cache

import numpy as np

from ..base.arrays import unique
from .forms import decode, encode
from .languages import Language
from .patterns import compiled

# The classes of characters. Those from ODD_LETTER on are few, and get a closer look.
SPACE, SMALL, CAPITAL, DIGIT = range(4)
ODD_LETTER = 4  # folds to several letters, or with its neighbour
CAPITAL_D = 5  # the only sign of the face "xD"
LAST_LETTER = CAPITAL_D
UNSPACED, APOSTROPHE, HYPHEN, UNDERSCORE, PAUSE, FULL_STOP, MARK, EMOJI, OTHER = range(6, 15)
EMOJI_PART = 15  # a selector, a skin tone, a joiner or half a flag
INVISIBLE, NEWLINE = 16, 17
# What the splitter turns characters into.
BREAK, END, INSIDE = 18, 19, 20
_UNSEEN = 21
CLASSES = _UNSEEN + 1

UNSPACED_SCRIPTS = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー]"
LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}\u00AD]--{UNSPACED_SCRIPTS}--[\uFE0E\uFE0F\u20E3]]"

_APOSTROPHES, _ODD_APOSTROPHES = "'’‘`´", "＇′‛"
_ODD_HYPHENS = "\u2010\u2011"
_INVISIBLE = "\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff"
_PROPERTIES = {  # later ones win
    SMALL: LETTER,
    CAPITAL: r"\p{Lu}",
    DIGIT: r"\d",
    ODD_LETTER: rf"[{LETTER}&&[\p{{NFKC_QC=M}}[\P{{ccc=0}}--\p{{ccc=9}}]Σ]]",
    UNSPACED: UNSPACED_SCRIPTS,
    EMOJI: r"\p{Extended_Pictographic}",
    EMOJI_PART: r"[\uFE0E\uFE0F\u20E3\u200D\p{Emoji_Modifier}\p{Regional_Indicator}\U000E0020-\U000E007F]",
}


def has_unspaced(text: str) -> bool:
    return not text.isascii() and compiled(UNSPACED_SCRIPTS).search(text) is not None


_PLAIN = str.maketrans(dict.fromkeys(_APOSTROPHES + _ODD_APOSTROPHES + "ʼ", "'") | {"\u00ad": ""})


def fold(word: str) -> str:
    """One spelling for all letter cases, apostrophes and Unicode compositions."""
    if word.isascii():
        return word.lower().replace("`", "'")
    return unicodedata.normalize("NFKC", word.translate(_PLAIN)).lower().replace(" ", "")


class Alphabet:
    """The tables of one language. Threads may share them, since all write the same values."""

    def __init__(self, language: Language, tidy: bool) -> None:
        self._letters = str.maketrans(language.letters)
        self._classes = np.full(0x110000, _UNSEEN, dtype=np.uint8)
        self._folded = np.zeros(0x110000, dtype=np.uint32)
        named = {
            CAPITAL_D: "D",
            APOSTROPHE: _APOSTROPHES + _ODD_APOSTROPHES * tidy,
            HYPHEN: "-" + _ODD_HYPHENS * tidy,
            UNDERSCORE: "_",
            PAUSE: ",;:()[]{}–—|，；：、（）" + language.pauses,
            FULL_STOP: ".…。" + language.full_stops,
            MARK: "!?！？" + language.question_marks,
            INVISIBLE: _INVISIBLE * tidy,
            NEWLINE: "\n",
        }
        self._named = {character: kind for kind, characters in named.items() for character in characters}
        self._same = dict.fromkeys(language.question_marks + "？", "?") | {"！": "!"}
        self._same |= dict.fromkeys(named[APOSTROPHE], "'")
        if tidy:
            self._same |= dict.fromkeys(_ODD_HYPHENS, "-") | {"，": ",", "。": "."}
        # These need no pattern to class them, and compiling the patterns is slow.
        usual = encode("".join([*map(chr, range(128)), *self._named]))
        classes = [
            CAPITAL if c.isupper() else SMALL if c.islower() else DIGIT if c.isdigit() else OTHER
            for c in decode(usual)
        ]
        self._store(usual, classes)

    def fold(self, word: str) -> str:
        """``fold``, with the language's own letters. They may be capitals, as Turkish "İ" is."""
        if not self._letters:
            return fold(word)
        return fold(unicodedata.normalize("NFC", word).translate(self._letters)).translate(self._letters)

    def read(self, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each code point's class, and its code point in a form."""
        at = codes.astype(np.intp)
        classes = self._classes.take(at)
        if classes.max() == _UNSEEN:
            self._learn(unique(codes[classes == _UNSEEN]))
            classes = self._classes.take(at)
        return classes, self._folded.take(at)

    def _learn(self, codes: np.ndarray) -> None:
        classes, characters = np.full(len(codes), OTHER, dtype=np.uint8), decode(codes)
        for kind, pattern in _PROPERTIES.items():
            classes[codes.searchsorted(encode("".join(compiled(pattern).findall(characters))))] = kind
        self._store(codes, classes.tolist())

    def _store(self, codes: np.ndarray, classes: list[int]) -> None:
        folded = []
        for i, character in enumerate(decode(codes)):
            kind = self._named.get(character, SPACE if character.isspace() else classes[i])
            spelled = self._same.get(character, character)
            if SPACE < kind <= LAST_LETTER:
                spelled = self.fold(character)
                kind = kind if len(spelled) == 1 else ODD_LETTER
            elif kind == UNSPACED:
                spelled = character.translate(self._letters)
            classes[i] = kind
            folded.append(ord(spelled[:1] or character))
        self._folded[codes] = folded
        self._classes[codes] = classes  # last, since it marks a character as learned


alphabet_of = lru_cache(maxsize=32)(Alphabet)
