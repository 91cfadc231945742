"""The ``._.`` attributes. Each getter reads the Doc's own record, and never a lexicon.

Extensions are global to the process and are pickled under ``spawn``, so getters are partials of
module-level functions.
"""

from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..base.errors import EmolexError
from .names import EXTENSIONS
from .records import read_head
from .views import Owner, view_of

_OWNERS: dict[str, type[Owner]] = {"token": Token, "span": Span, "doc": Doc}


def record_key(prefix: str) -> Any:
    """The key in ``user_data``. In this form, ``Span.as_doc`` and ``Doc.from_docs`` drop it."""
    return ("._.", f"{prefix}emolex", None, None)


def _read(key: Any, getter: str, owner: Owner) -> Any:
    doc = owner.doc
    record = doc.user_data.get(key)
    return None if record is None else getattr(view_of(doc, key, record), getter)(owner)


def _emotions(key: Any, owner: Owner) -> dict[str, float] | None:
    doc = owner.doc
    record = doc.user_data.get(key)
    if record is None:
        return None
    scores = record[1] if owner is doc else _read(key, "vector", owner).tolist()
    return dict(zip(read_head(record[0]).legend.emotions, scores))  # noqa: B905 (the keyword doubles the cost)


def register_extensions(prefix: str = "", *, strict: bool = False) -> None:
    """Register the extensions under a prefix, as needed to read saved Docs with no pipeline.

    Another package's extension of the same name is left alone; with ``strict``, it is an error.
    """
    key = record_key(prefix)
    for name, (method, owners) in EXTENSIONS.items():
        getter = partial(_emotions, key) if name == "emotions" else partial(_read, key, method)
        for owner in map(_OWNERS.__getitem__, owners):
            present = owner.get_extension(prefix + name)
            if present is None:
                owner.set_extension(prefix + name, getter=getter)
            elif strict and getattr(present[2], "func", None) not in (_emotions, _read):
                raise EmolexError(
                    f"{owner.__name__}._.{prefix}{name} is already in use. "
                    "Give emolex a prefix: config={'prefix': 'emolex_'}"
                )
