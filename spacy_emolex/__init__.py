"""Emotion lexicons for spaCy.

Every ``spacy.blank()`` imports this package through its entry point, so the public names
load on first use.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .base.errors import EmolexError as EmolexError
from .version import __version__ as __version__

if TYPE_CHECKING:
    from .builders.adapted.build import adapt as adapt
    from .builders.emoticons import build_emoticons as build_emoticons
    from .builders.fitted.build import build_fitted as build_fitted
    from .builders.translated import build_translated as build_translated
    from .builders.votes import build_votes as build_votes
    from .evaluation.labelled import evaluate_table as evaluate_table
    from .evaluation.semeval import evaluate_semeval as evaluate_semeval
    from .evaluation.yang import evaluate_emoticons as evaluate_emoticons
    from .lexicon.table import Lexicon as Lexicon
    from .pipeline.extensions import register_extensions as register_extensions
    from .reports.about import about as about
    from .reports.arc import arc as arc
    from .reports.compare import compare as compare
    from .reports.explain import explain as explain
    from .reports.scored_file import score_file as score_file
    from .scoring.texts import score as score

_HOMES = {
    "Lexicon": "lexicon.table",
    "about": "reports.about",
    "adapt": "builders.adapted.build",
    "arc": "reports.arc",
    "build_emoticons": "builders.emoticons",
    "build_fitted": "builders.fitted.build",
    "build_translated": "builders.translated",
    "build_votes": "builders.votes",
    "compare": "reports.compare",
    "evaluate_emoticons": "evaluation.yang",
    "evaluate_semeval": "evaluation.semeval",
    "evaluate_table": "evaluation.labelled",
    "explain": "reports.explain",
    "register_extensions": "pipeline.extensions",
    "score": "scoring.texts",
    "score_file": "reports.scored_file",
}

__all__ = ["EmolexError"]
__all__ += list(_HOMES)

# A pipeline pickled in format 1 names these objects in modules of those days, which all lead here.
_PICKLED = {
    "Card": "lexicon.card:Card",
    "EmotionScorer": "pipeline.component:EmotionComponent",
    "emolex_score": "pipeline.factory:evaluate_examples",
}
sys.modules.update({f"{__name__}.{old}": sys.modules[__name__] for old in ("card", "component", "factory")})


def __getattr__(name: str) -> Any:
    if name not in _HOMES and name not in _PICKLED:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, _, own_name = (_HOMES.get(name) or _PICKLED[name]).partition(":")
    return getattr(import_module(f"{__name__}.{module}"), own_name or name)


def __dir__() -> list[str]:
    return sorted([*globals(), *_HOMES])
