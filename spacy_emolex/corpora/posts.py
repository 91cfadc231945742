"""Mine raw posts for sentences tagged by exactly one kind of emoticon (Yang et al. 2007, section 3)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import emoji
import regex

from ..base.errors import EmolexError, check_choice
from ..base.files import PathLike
from ..tables.reading import open_table
from ..tables.table import Table
from ..text.emoticons import (
    EMOJI,
    LINK,
    WEIBO_TAG,
    YAHOO_NAMES,
    any_emoticon,
    face_pattern,
    plain_code,
    plain_emoji,
)
from ..text.languages import language
from ..text.patterns import compiled
from ..text.sentences import sentence_spans
from .labelled import label_text

SETS = ("yahoo", "emoji", "weibo")
_NO_FEELING = frozenset("©®™")

Post = tuple[str, str | None]  # its text, and its label if a column gives one


def read_posts(tables: Iterable[Table], text_column: str | None, label_column: str | None) -> Iterator[Post]:
    for table in tables:
        texts = table.text_columns(text_column)
        label = None if label_column is None else table.column(label_column)
        for line, row in table:
            text = table.joined_text(line, row, texts)
            if text and not text.isspace():
                yield text, None if label is None else label_text(row[label])


def read_emoticon_table(path: PathLike | None) -> dict[str, str]:
    """A user's own emoticons, from the columns ``emoticon`` and ``label``."""
    if path is None:
        return {}
    table = open_table(path, wanted=["emoticon", "label"], sure=True)
    code, label = table.column("emoticon"), table.column("label")
    own = {}
    for line, row in table:
        if not table.term(row[code]) or not table.term(row[label]):
            raise EmolexError(f"{table.where(line)}: each row needs an emoticon and a label")
        own[table.term(row[code])] = table.term(row[label])
    return own


class Miner:
    """sets: the known emoticons that tag sentences. own: the user's, spelling -> label, which come first.

    Emoticons that tag nothing are still taken out of the text.
    """

    def __init__(
        self, lang: str = "en", sets: str | Sequence[str] = SETS, own: dict[str, str] | None = None
    ) -> None:
        self.lang = lang
        self.sets = [
            name.strip() for name in (sets.split(",") if isinstance(sets, str) else sets) if name.strip()
        ]
        for name in self.sets:
            check_choice("each emoticon set", name, SETS)
        self.own = {plain_emoji(code): label for code, label in (own or {}).items()}
        # The user's spellings of known faces and emoji are found by the known patterns, whole.
        new = [code for code in self.own if not regex.fullmatch(any_emoticon(), code)]
        spelled = "|".join(
            r"(?<![A-Za-z0-9])" * code[0].isalnum()
            + regex.escape(code)
            + r"(?![A-Za-z0-9])" * code[-1].isalnum()
            for code in sorted(new, key=len, reverse=True)
        )
        self._emoticon = f"{spelled}|{any_emoticon()}" if spelled else any_emoticon()
        self._pattern = compiled(
            rf"(?P<link>{LINK})|(?P<own>{spelled or '(*FAIL)'})|(?P<yahoo>{face_pattern()})"
            rf"|(?P<emoji>{EMOJI})|(?P<weibo>{WEIBO_TAG})"
        )
        # A cheap search for a character that every emoticon has, to pass over most posts.
        firsts = regex.escape("".join(sorted({code[0] for code in new})))
        self._may_hold = regex.compile(
            rf"[:;=\[<^_\\{firsts}\u20E3\p{{Extended_Pictographic}}\p{{Regional_Indicator}}]|-[()|.]|[xX][D(]|\.[oOT<]"
        ).search

    def _label(self, kind: str, found: str) -> str | None:
        found = plain_code(found) if kind == "yahoo" else plain_emoji(found)
        if found in self.own or kind not in self.sets:
            return self.own.get(found)
        if kind == "yahoo":
            return YAHOO_NAMES.get(found)
        if kind == "weibo":
            return found[1:-1]
        known = found not in _NO_FEELING and emoji.EMOJI_DATA.get(found)
        return known["en"].strip(":").replace("_", " ") if known else None

    def take_out(self, sentence: str) -> tuple[str, set[str]]:
        """The sentence without its emoticons, and their labels."""
        labels: set[str] = set()

        def remove(match: regex.Match[str]) -> str:
            kind, found = match.lastgroup or "", match[0]
            if kind == "link" or (found[0] in "8BIbi" and _closes_bracket(sentence, match)):
                return found
            if label := self._label(kind, found):
                labels.add(label)
            return " "

        return self._pattern.sub(remove, sentence).strip(), labels

    def mine(self, posts: Iterable[Post]) -> tuple[list[str], list[str], Counter[str]]:
        """The tagged sentences, their labels, and the tallies for the paper's Table 2."""
        sentences: list[str] = []
        labels: list[str] = []
        tallies = Counter[str]()
        for text, given in posts:
            if given is not None:
                found = [(self.take_out(text)[0], {given} - {""})]
            elif self._may_hold(text):
                found = [
                    self.take_out(text[a:b])
                    for a, b in sentence_spans(text, language(self.lang), self._emoticon)
                ]
            else:
                found = []
            group = "tagged" if any(kinds for _, kinds in found) else "untagged"
            tallies[group] += 1
            tallies[f"{group}_chars"] += len(text)
            for sentence, kinds in found:
                if len(kinds) == 1 and any(map(str.isalnum, sentence)):
                    sentences.append(sentence)
                    labels.extend(kinds)
        return sentences, labels, tallies


def _closes_bracket(sentence: str, match: regex.Match[str]) -> bool:
    """Whether "B-)" or "8-)" only ends an aside, as in "(I got a B-)"."""
    before = sentence[max(0, match.start() - 200) : match.start()]
    return (
        match[0].endswith(")")
        and before.rfind("(") > before.rfind(")")
        and before[before.rfind("(") - 1] not in ":-"
    )


def corpus_statistics(tallies: Counter[str]) -> dict[str, float]:
    """The paper's Table 2."""
    posts = tallies["tagged"] + tallies["untagged"]
    return {
        "posts": posts,
        "tagged_posts": tallies["tagged"],
        "tagged_percent": round(100 * tallies["tagged"] / max(posts, 1), 2),
        "tagged_length": round(tallies["tagged_chars"] / max(tallies["tagged"], 1), 2),
        "untagged_length": round(tallies["untagged_chars"] / max(tallies["untagged"], 1), 2),
    }
