"""Look inside a lexicon: its card, a word's row, or an emotion's top words."""

from typing import Any

import numpy as np

from ..base.errors import EmolexError, check_positive
from ..base.terminal import format_table, printable
from ..lexicon.table import AXES, Lexicon
from ..scoring.scorer import Scorer
from ..text.shifters import Shifter
from .shifts import effect_of

_SAMPLE_WORDS = 4


def _pairs(values: dict[str, Any]) -> str:
    return ", ".join(
        f"{name} {value}" for name, value in values.items() if not isinstance(value, list | dict)
    )


def _shifter_row(shifter: Shifter) -> dict[str, str]:
    words = shifter.phrases
    more = f", and {len(words) - _SAMPLE_WORDS:,} more" if len(words) > _SAMPLE_WORDS else ""
    return {
        "shifter": shifter.kind,
        "effect": effect_of(shifter),
        "words": ", ".join(words[:_SAMPLE_WORDS]) + more,
    }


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
        "axes": ", ".join(lexicon.axis_names),
        "method": card.method,
        "thresholds": _pairs(card.thresholds),
        "svm": f"{len(card.svm['weights'])} words" if card.svm else "",
        "left out": ", ".join(card.excluded),
        "settings": _pairs(card.settings),
        "counts": _pairs(card.report),
    }
    lines = [f"{name + ':':13}{printable(value)}" for name, value in facts.items() if value]
    if card.shifters:
        lines += [
            "",
            format_table([_shifter_row(shifter) for shifter in card.shifters if effect_of(shifter)]),
        ]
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
    found = Scorer(lexicon).matcher.match_texts([word])
    firsts = found.terms[~found.continues][:-1]
    return [lexicon.terms[firsts[0] - 1]] if len(firsts) == 1 and firsts[0] else []


def _values(lexicon: Lexicon, at: int, prefix: str) -> dict[str, float]:
    arrays = {name: array[at].tolist() for name, array in lexicon.arrays().items()}
    values = dict(zip(lexicon.emotions, arrays[f"{prefix}rows"], strict=True)) | {
        "(weight)": arrays[f"{prefix}weights"]
    }
    axes = [axis for axis in lexicon.axis_names if axis not in lexicon.emotions]
    for axis in axes if f"{prefix}axes" in arrays else ():
        values[axis] = arrays[f"{prefix}axes"][AXES.index(axis)]
        values[f"({axis} weight)"] = arrays[f"{prefix}axis_weights"][AXES.index(axis)]
    return values


def describe_term(lexicon: Lexicon, word: str) -> str:
    """For an emoticon lexicon, the senses in order, as in Figure 2 of Yang et al."""
    terms = _spellings(lexicon, word)
    roles = [
        {"shifter": shifter.kind, "effect": effect_of(shifter), "side": shifter.side}
        for shifter in (*lexicon.card.reading().language.grammar, *lexicon.card.shifters)
        if effect_of(shifter) and word.lower() in shifter.phrases
    ]
    if not terms and not roles:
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
            columns = {"score": _values(lexicon, at, "")}
            if lexicon.negated_rows is not None:
                columns["negated"] = _values(lexicon, at, "negated_")
            rows = [
                {"emotion": name} | {column: values.get(name) for column, values in columns.items()}
                for name in columns["score"]
            ]
        blocks.append(f"{printable(term)}\n{format_table(rows, 3 if lexicon.strengths is None else 2)}")
    return "\n\n".join([*blocks, format_table(roles)] if roles else blocks)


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
