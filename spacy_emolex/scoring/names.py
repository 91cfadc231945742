"""Tell names by their capitals."""

import numpy as np

from ..text.pieces import WORD, Pieces
from .clauses import SENTENCE, Clauses

_ORDINARY_WORD = 5  # letters; a title leaves only shorter words without a capital
_LONGEST_NAME = 4  # words


def find_names(
    pieces: Pieces, clauses: Clauses, ids: np.ndarray, counts: np.ndarray, verbs: np.ndarray | None
) -> np.ndarray:
    """The capitalised words inside sentences that are not written as titles.

    counts: by id, the words that have any weight; the others need no finding.
    verbs: by id. A sentence's first word is a name too, if it opens one of several words before such a verb.
    """
    capitalised = pieces.capitalised
    capitals = capitalised.nonzero()[0]
    words = capitals[counts.take(ids.take(capitals))]
    before = words - 1
    # After a colon, a bracket or a quotation mark, any word may have a capital.
    codes = pieces.forms.codes.take(pieces.forms.starts.take(before))
    inside = (pieces.kinds.take(before) == WORD) | (codes == ord(","))
    chosen = inside.copy()
    if verbs is not None and len(firsts := (capitalised.take(words + 1) > inside).nonzero()[0]):
        following = words.take(firsts) + 1
        for _ in range(_LONGEST_NAME):
            following += capitalised.take(following)
        chosen[firsts] = verbs.take(ids.take(following))
    names = words[chosen]
    if not len(names):
        return names
    starts, ends = clauses.start(SENTENCE, names), clauses.end(SENTENCE, names)
    crowded = (2 * (capitals.searchsorted(ends) - capitals.searchsorted(starts)) > ends - starts).nonzero()[0]
    if not len(crowded):
        return names
    ordinary = (pieces.ends - pieces.starts >= _ORDINARY_WORD) & ((pieces.kinds == WORD) > capitalised)
    # Every other segment is a crowded sentence.
    is_prose = np.logical_or.reduceat(ordinary, np.column_stack([starts, ends])[crowded].ravel())[::2]
    return np.delete(names, crowded[~is_prose])
