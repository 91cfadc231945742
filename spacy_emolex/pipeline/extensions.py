"""The ``._.`` attributes. Each getter reads the Doc's own record, and never a lexicon.

Extensions are global to the process and are pickled under ``spawn``, so getters are partials of
module-level functions. The modules that do the work load on first use.
"""

from functools import cache, lru_cache, partial
from typing import Any

from spacy.tokens import Doc, Span, Token

Owner = Doc | Span | Token


def record_key(prefix: str) -> Any:
    """The key in ``user_data``. In this form, ``Span.as_doc`` and ``Doc.from_docs`` drop it."""
    return ("._.", f"{prefix}emolex", None, None)


@cache
def _records() -> Any:
    from . import records

    return records


@lru_cache(maxsize=64)
def _names(labelling: bytes) -> list[str]:
    return _records().Labelling.from_bytes(labelling).emotions


def _read(key: Any, what: str, owner: Owner) -> Any:
    doc = owner.doc
    record = doc.user_data.get(key)
    return None if record is None else getattr(_records().view_of(doc, key, record), what)(owner)


def _emotions(key: Any, owner: Owner) -> dict[str, float] | None:
    doc = owner.doc
    record = doc.user_data.get(key)
    if record is None:
        return None
    scores = record[1] if owner is doc else _read(key, "vector", owner).tolist()
    return dict(zip(_names(record[0]), scores))  # noqa: B905 (the keyword doubles this hot call's cost)


_EXTENSIONS: dict[str, tuple[str, tuple[Any, ...]]] = {
    "emotion_vector": ("vector", (Token, Span, Doc)),
    "emotion_weight": ("weight", (Token,)),
    "emotion_matrix": ("matrix", (Doc,)),
    "emotion": ("label", (Span, Doc)),
    "emotion_coverage": ("coverage", (Span, Doc)),
    "sentence_labels": ("sentences", (Doc,)),
}


def register_extensions(prefix: str = "", *, strict: bool = False) -> None:
    """Register the extensions under a prefix, as needed to read saved Docs with no pipeline.

    Another package's extension of the same name is left alone; with ``strict``, it is an error.
    """
    key = record_key(prefix)
    getters = [("emotions", partial(_emotions, key), (Token, Span, Doc))]
    getters += [(name, partial(_read, key, what), owners) for name, (what, owners) in _EXTENSIONS.items()]  # type: ignore[misc]
    for name, getter, owners in getters:
        for owner in owners:
            present = owner.get_extension(prefix + name)
            if present is None:
                owner.set_extension(prefix + name, getter=getter)
            elif strict and getattr(present[2], "func", None) not in (_emotions, _read):
                from ..base.errors import EmolexError

                raise EmolexError(
                    f"{owner.__name__}._.{prefix}{name} is already in use. "
                    "Give emolex a prefix: config={'prefix': 'emolex_'}"
                )
