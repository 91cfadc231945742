"""What spaCy's entry points load. Every ``spacy.blank()`` imports this, so it imports little.

spaCy validates settings against these annotations, which must therefore stay real objects.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry

from .names import EXTENSIONS


def evaluate_examples(examples: Any, **settings: Any) -> dict[str, Any]:
    from .examples import score_examples

    return score_examples(examples, **settings)


@registry.scorers("spacy_emolex.scorer.v1")
def make_evaluator() -> Callable[..., dict[str, Any]]:
    return evaluate_examples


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
        "spans_key": None,
        "cats": False,
        "scorer": {"@scorers": "spacy_emolex.scorer.v1"},
    },
    assigns=[f"{owner}._.{name}" for name, (_, owners) in EXTENSIONS.items() for owner in owners],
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
    spans_key: str | None,
    cats: bool,
    scorer: Callable | None,
) -> Callable:
    from .component import EmotionComponent

    return EmotionComponent(
        nlp.lang or "xx",
        name,
        lexicon=lexicon,
        method=method,
        negation=negation,
        prefix=prefix,
        exclude=exclude,
        add=add,
        placement=placement,
        spans_key=spans_key,
        cats=cats,
        scorer=scorer,
    )
