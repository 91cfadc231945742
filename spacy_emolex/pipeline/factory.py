"""What spaCy's entry points load. Every ``spacy.blank()`` imports this, so it imports little.

spaCy validates settings against these annotations, which must therefore stay real objects.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry


def emolex_score(examples: Any, **settings: Any) -> dict[str, Any]:
    from .examples import score_examples

    return score_examples(examples, **settings)


@registry.scorers("spacy_emolex.scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    return emolex_score


@Language.factory(
    "emolex",
    default_config={
        "lexicon": None,
        "method": None,
        "negation": True,
        "prefix": "",
        "exclude": [],
        "add": [],
        "placement": None,
        "scorer": {"@scorers": "spacy_emolex.scorer.v1"},
    },
    # Reported, but with no say in which model `spacy train` keeps.
    default_score_weights={"emolex_r": None, "emolex_f": None},
)
def make_emolex(
    nlp: Language,
    name: str,
    lexicon: str | None,
    method: str | None,
    negation: bool,
    prefix: str,
    exclude: list[str],
    add: list[dict[str, Any]],
    placement: str | None,
    scorer: Callable | None,
) -> Callable:
    from .component import EmotionScorer

    return EmotionScorer(
        nlp.lang or "xx",
        name,
        lexicon=lexicon,
        method=method,
        negation=negation,
        prefix=prefix,
        exclude=exclude,
        add=add,
        placement=placement,
        scorer=scorer,
    )
