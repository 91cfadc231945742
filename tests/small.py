"""Small lexicons and messy texts for the core's tests, which must not depend on a bundled lexicon's numbers."""

import numpy as np
from hypothesis import strategies as st

from spacy_emolex import Lexicon
from spacy_emolex.lexicon.card import Card
from spacy_emolex.text.languages import language
from spacy_emolex.text.shifters import Shifter

JOY, ANGER = (0.5, 0), (0, 0.5)


def small(rows, *shifters, **card):
    """rows: term -> joy, anger and perhaps a weight."""
    values = np.array([(*row, 1)[:3] for row in rows.values()])
    return Lexicon(
        list(rows), ["joy", "anger"], values[:, :2], values[:, 2], card=Card(shifters=list(shifters), **card)
    )


def rich():
    """A lexicon with every feature: all the English shifters, negated rows, axes, thresholds and tidying."""
    terms = {  # joy, anger, weight, valence, arousal
        "happy": (0.8, 0, 1, 0.8, 0.4),
        "great": (0.6, 0, 1, 0.6, 0.2),
        "excited": (0.9, 0, 1.5, 0.7, 0.9),
        "can't wait": (0.7, 0, 1, 0.6, 0.7),
        "thanks": (0.5, 0, 1, 0.5, -0.2),
        "furious": (0, 0.9, 2, -0.9, 0.9),
        "rude": (0, 0.6, 1, -0.6, 0.3),
        "fed up": (0, 0.7, 1, -0.7, -0.2),
        "sad": (0, 0.3, 1, -0.7, -0.5),
        "with": (0.5, 0, 0.05, 0, 0),
        "table": (0, 0, 0.5, 0, -0.1),
        ":)": (0.7, 0, 1, 0.7, 0.2),
        ">:(": (0, 0.8, 1, -0.8, 0.8),
        "❤": (0.9, 0, 1, 0.9, 0.3),
        "👍": (0.4, 0, 1, 0.5, 0),
        "!": (0.1, 0.1, 0.1, 0, 0.6),
    }
    values = np.array(list(terms.values()))
    rows, weights, axes = values[:, :2], values[:, 2], values[:, 3:]
    axis_weights = np.column_stack([weights, np.ones(len(terms))])
    card = Card(
        lang="en",
        tidy=True,
        shifters=[Shifter(**fields) for fields in language("en").shifters],
        thresholds={"joy": 0.25, "anger": 0.25},
        sentence_share=0.3,
    )
    return Lexicon(
        list(terms), ["joy", "anger"], rows, weights, rows[:, ::-1] / 2, weights, card=card,
        axes=axes, axis_weights=axis_weights, negated_axes=-axes / 2, negated_axis_weights=axis_weights,
    )  # fmt: skip


RICH = rich()

_WORDS = [
    *(
        "I",
        "not",
        "never",
        "happy",
        "Happy",
        "fed",
        "up",
        "can't",
        "wait",
        "but",
        "But",
        "so",
        "sooo",
        "#sad",
        "GREAT",
    ),
    *(
        "don’t",
        "xqzv",
        "very",
        "slightly",
        "although",
        "if",
        "Did",
        "No",
        "thanks",
        "furious",
        "exicted",
        "Mr",
        "though",
    ),
    *(
        "!",
        "?",
        ".",
        ",",
        ":)",
        ">:(",
        "❤️",
        "👍🏽",
        "http://a.b/sad",
        "好",
        "<br>",
        "<b",
        ">",
        "&amp;",
        "&#39;",
        "\u200b",
    ),
    *("don't think", "<!--", "-->", "\x1e", "\0"),
]
TEXTS = st.lists(
    st.tuples(
        st.sampled_from(_WORDS) | st.text(max_size=4), st.sampled_from([" ", " ", "", "  ", "\n", "\n\n"])
    ),
    max_size=25,
).map(lambda pairs: "".join(word + gap for word, gap in pairs))
MESSY = st.text(st.sampled_from(list("ab D8xp:;()-_'’#@/.!?<3\n\t好[]😂❤️‍🏽é́")), max_size=40) | st.text(
    max_size=30
)
