"""Look inside a lexicon: its card, a word's row, or an emotion's top words."""

from typing import Any

import numpy as np

from ..base.errors import EmolexError, check_positive
from ..base.terminal import format_table, printable
from ..lexicon.table import Lexicon
from ..scoring.matching import CONTINUES
from ..scoring.scorer import Scorer


def _pairs(values: dict[str, Any]) -> str:
    return ", ".join(
        f"{name} {value}" for name, value in values.items() if not isinstance(value, list | dict)
    )


def describe_card(lexicon: Lexicon) -> str:
    card = lexicon.card
    facts = {
        "name": card.name,
        "description": card.description,
        "builder": f"{card.builder} (spacy_emolex {card.version})",
        "language": card.lang or "not stated",
        "terms": f"{len(lexicon):,}, as {card.terms}",
        "segmenter": card.segmenter if card.segmenter != "char" or card.lang == "zh" else "",
        "emotions": ", ".join(lexicon.emotions),
        "method": card.method,
        "thresholds": _pairs(card.thresholds),
        "svm": f"{len(card.svm['weights'])} words" if card.svm else "",
        "left out": ", ".join(card.excluded),
        "settings": _pairs(card.settings),
        "counts": _pairs(card.report),
    }
    lines = [f"{name + ':':13}{printable(value)}" for name, value in facts.items() if value]
    if card.corpora:
        corpora = [corpus | {"sha256": str(corpus.get("sha256", ""))[:12]} for corpus in card.corpora]
        lines += ["", format_table(corpora)]
    if "held_out" in card.report:
        lines += ["", format_table(card.report["held_out"])]
    return "\n".join(lines)


def _spellings(lexicon: Lexicon, word: str) -> list[str]:
    """The terms that a word stands for: itself, its parts of speech, or what it would match in text."""
    if word in lexicon:
        return [word]
    if lexicon.card.terms != "token":
        return [term for term in lexicon.keys if term.rpartition("#")[0] == lexicon.key(word)]
    terms, meta, _ = Scorer(lexicon).matcher.match_texts([word], negation=False)
    firsts = terms[:-1][meta[:-1] & CONTINUES == 0]
    return [lexicon.terms[firsts[0] - 1]] if len(firsts) == 1 and firsts[0] else []


def describe_term(lexicon: Lexicon, word: str) -> str:
    """For an emoticon lexicon, the senses in order, as in Figure 2 of Yang et al."""
    terms = _spellings(lexicon, word)
    if not terms:
        raise EmolexError(f"{word!r} is not in the lexicon")
    blocks = []
    for term in terms:
        at = lexicon.position(term)
        rows: list[dict[str, Any]]
        if lexicon.strengths is not None:
            rows = [
                {
                    "sense": n,
                    "emotion": name,
                    "emoticon": lexicon.card.placement.get(name, [None])[0],
                    "co": co,
                }
                for n, (name, co) in enumerate(lexicon.senses(term), 1)
            ]
        else:
            columns = {"score": [*lexicon.rows[at], lexicon.weights[at]]}
            if lexicon.negated_rows is not None and lexicon.negated_weights is not None:
                columns["negated"] = [*lexicon.negated_rows[at], lexicon.negated_weights[at]]
            rows = [
                {"emotion": name} | {column: float(values[i]) for column, values in columns.items()}
                for i, name in enumerate([*lexicon.emotions, "(weight)"])
            ]
        blocks.append(f"{printable(term)}\n{format_table(rows, 3 if lexicon.strengths is None else 2)}")
    return "\n\n".join(blocks)


def describe_emotion(lexicon: Lexicon, emotion: str, top: int) -> str:
    """The terms that pull a text furthest towards an emotion: by score times weight, or by co."""
    check_positive(top=top)
    scores = lexicon.rows[:, lexicon.columns_of([emotion])[0]]
    # Beyond a strong term's weight of 1, more weight says nothing more about the term itself.
    merits = scores * (np.minimum(lexicon.weights, 1) if lexicon.strengths is None else lexicon.strengths)
    name, extra = ("weight", lexicon.weights) if lexicon.strengths is None else ("co", merits)
    best = [i for i in np.argsort(-merits, kind="stable")[:top] if merits[i]]
    return format_table(
        {"term": lexicon.terms[i], "score": float(scores[i]), name: float(extra[i])} for i in best
    )
