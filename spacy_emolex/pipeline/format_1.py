"""The migration of a Doc's record from format 1.

That held one float32 row a piece: its scores, its weight, any columns that the label method
needed, and last the bits of its length and flags. Lengths did not count white space.
"""

import numpy as np

from ..base.arrays import as_one_table
from ..scoring.clauses import BY_KIND, JOIN
from ..scoring.legend import Legend
from ..scoring.matches import Matches
from ..text import pieces as p

_WORD, _SYMBOL, _MARK, _STOP, _KNOWN, _CONTINUES, _NEGATED = 1, 2, 4, 8, 32, 64, 128
_LENGTH_SHIFT = 12


def migrate(legend: Legend, data: bytes, text: str) -> Matches:
    size = len(legend.emotions)
    extras = {"mean": [], "svm": ["strengths", "svm_weights", "svm_words"]}.get(legend.method, ["strengths"])
    entries = np.frombuffer(data, dtype="<f4").reshape(-1, size + len(extras) + 2)
    bits = entries.view("<u4")[:, -1]

    def flag(bit: int) -> np.ndarray:
        return bits & bit != 0

    lengths = (bits >> _LENGTH_SHIFT).astype(np.intp)
    visible = np.array(
        [*(i for i, character in enumerate(text) if not character.isspace()), len(text)], np.intp
    )
    passed = lengths.cumsum()
    starts = visible.take(passed - lengths, mode="clip")
    ends = np.where(lengths > 0, visible.take(passed - 1, mode="clip"), starts) + 1
    kinds = np.select(
        [flag(_WORD), flag(_SYMBOL), flag(_MARK), lengths == 0, flag(_STOP)],
        [p.WORD, p.SYMBOL, p.MARK, p.BREAK, p.PAUSE],
        p.OTHER,
    ).astype(np.uint8)
    kinds[(kinds == p.PAUSE) & np.array([text[at : at + 1] in ".…。" for at in starts.tolist()])] = (
        p.FULL_STOP
    )
    kinds[-1] = p.END
    ones = np.ones(len(entries), dtype=np.float32)
    return Matches(
        kinds=kinds,
        starts=starts,
        ends=ends,
        boundaries=np.maximum(BY_KIND.take(kinds), JOIN * flag(_STOP)),
        known=flag(_KNOWN),
        continues=flag(_CONTINUES),
        negated=flag(_NEGATED),
        degree=ones,
        attention=ones,
        entries=as_one_table(
            {"rows": entries[:, :size]} | dict(zip(["weights", *extras], entries.T[size:-1], strict=True))
        ),
    )
