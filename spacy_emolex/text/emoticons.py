"""What an emoticon looks like, as patterns shared by the splitter, the sentence finder and the miner.

The patterns never look across white space, so they give the same matches in a whole text as in
its chunks.
"""

import json
import re
from collections.abc import Iterable
from functools import cache

from ..base.files import DATA

_DATA = json.loads((DATA / "emoticons.json").read_bytes())

#: Spelling -> name, and name -> the paper's code, for the 40 Yahoo! Kimo emoticons.
YAHOO_NAMES: dict[str, str] = {code: name for name, codes in _DATA["yahoo"].items() for code in codes}
YAHOO_CODES: dict[str, str] = {name: codes[0] for name, codes in _DATA["yahoo"].items()}
CODES = frozenset([*YAHOO_NAMES, *_DATA["other"]])


def code_pattern(codes: Iterable[str]) -> str:
    """Match these codes, longest first, but not inside URLs, times, paths or program text."""
    options = []
    for code in sorted(codes, key=lambda code: (-len(code), code)):
        before = r"(?<![A-Za-z0-9:;=/\\<>])"
        if code[0] in ":;" and (code[-1] in "()" or "-" in code):
            before = r"(?<![:(])"  # these may touch the word before them: "thanks:)"
        elif code in (":D", ":P", ":p"):
            before = rf"(?:{before}|(?<=[a-z]{{3}}))"  # so may these, but "C:D" is no face
        spelled = re.escape(code)
        repeats = f"{re.escape(code[-1])}{{0,200}}" if code.endswith(("))", "((", "<3")) else ""
        # Looking behind only after the code has matched is much quicker.
        options.append(f"{spelled}(?<={before}{spelled}){repeats}")
    starts = re.escape("".join(sorted({code[0] for code in codes})))
    after = r"(?![A-Za-z0-9_]|(?<=[/\\:])[/\\.~$]|(?<=<3)\.\d)"
    return rf"(?=[{starts}])(?![A-Za-z][a-z])(?:{'|'.join(options)}){after}"


def plain_code(face: str) -> str:
    """A matched face without its extra repeats: ":))))" -> ":))"."""
    while face not in CODES and face[-1] == face[-2:-1]:
        face = face[:-1]
    return face


@cache
def face_pattern() -> str:
    return code_pattern(CODES)


#: One emoji with its selectors, skin tone and joined parts, by Unicode's own properties.
EMOJI = (
    r"(?:\p{Regional_Indicator}{2}|[#*0-9]\uFE0F?\u20E3"
    r"|(?:\p{Extended_Pictographic}|\p{Emoji_Modifier})"
    r"(?:[\uFE0E\uFE0F\p{Emoji_Modifier}\U000E0020-\U000E007F]|\u200D\p{Extended_Pictographic}){0,24})"
)
WEIBO_TAG = rf"\[(?:[A-Za-z]{{0,5}}\p{{Han}}{{1,7}}[A-Za-z]{{0,5}}|{'|'.join(_DATA['weibo_latin'])})\]"
#: Links, addresses and mentions: their letters are not words, nor their punctuation faces.
LINK = (
    r"(?:(?:https?|ftp|file)://|www\.)[!-~]{1,2000}(?<![.,!?:;()\"'])"
    r"|(?<![\w.+-])[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){1,5}"
    r"|@[A-Za-z0-9_]{1,40}"
)

_MODIFIERS = dict.fromkeys([0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)])


def plain_emoji(sequence: str) -> str:
    """An emoji without selectors and skin tones, which do not change what it means."""
    return sequence.translate(_MODIFIERS) or sequence


def any_emoticon() -> str:
    return f"{face_pattern()}|{EMOJI}|{WEIBO_TAG}"
