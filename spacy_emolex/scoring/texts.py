"""``score()``: from raw texts to columns of plain values."""

from collections.abc import Iterable
from typing import Any

from ..base.errors import EmolexError
from ..base.files import PathLike
from ..lexicon.table import Lexicon
from ..tables.table import Table
from .mixed import any_scorer
from .scored import plain_values


def score(
    texts: Iterable[object] | str,
    lexicon: PathLike | Lexicon | None = None,
    *,
    method: str | None = None,
    negation: bool = True,
    lang: str | None = None,
    model: str | None = None,
) -> dict[str, list[Any]]:
    """Score raw texts, with the values that the component gives.

    lexicon: a bundled name, a path or a ``Lexicon``; by default the bundled one for ``lang``.
    lang: the texts' language, for a lexicon that names none. "auto" picks each text's bundled lexicon,
        and adds the column ``language``.
    model: the spaCy pipeline that tags texts for a lemma lexicon.

    Returns one list a column: each emotion, ``emotion``, ``coverage``, and any ``valence`` and ``arousal``.
    """
    if hasattr(texts, "columns"):
        raise EmolexError("score() takes one column of texts, not a whole table: score(table['text'])")
    scorer = any_scorer(lexicon, method=method, negation=negation, lang=lang, model=model)
    table = scorer.table(map(Table.text, [texts] if isinstance(texts, str) else texts))
    return {name: plain_values(column) for name, column in table.items()}
