"""The extensions' names. The factory declares them without importing what works them out."""

_ALL = ("token", "span", "doc")

#: Name -> the method of ``View`` that gives it, and what it is on.
EXTENSIONS: dict[str, tuple[str, tuple[str, ...]]] = {
    "emotions": ("vector", _ALL),
    "emotion_vector": ("vector", _ALL),
    "emotion_weight": ("weight", ("token",)),
    "emotion_matrix": ("matrix", ("doc",)),
    "emotion": ("label", _ALL),
    "emotion_valence": ("valence", _ALL),
    "emotion_arousal": ("arousal", _ALL),
    "emotion_coverage": ("coverage", ("span", "doc")),
    "emotion_context": ("context", ("span",)),
    "sentence_labels": ("sentences", ("doc",)),
}
