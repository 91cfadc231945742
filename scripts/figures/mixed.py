"""The table of "Mixed tables" in docs/tables.md: how often `--lang auto` finds a row's language."""

from pathlib import Path

import py3langid

from spacy_emolex.lexicon.loading import bundled_names
from spacy_emolex.scoring.identify import languages_of

from .. import public
from .tables import Rows


def identifying(root: Path) -> dict[str, Rows]:
    sets = [(lang, public.brighter(root, "dev", lang)) for lang in public.BRIGHTER]
    sets += [(lang, public.xed(root, "dev", lang)) for lang in ("en", "fr", "it", "nl")]
    rows = []
    for lang, corpus in sets:
        texts, size = corpus.texts, len(corpus.texts)
        # Chinese has no spaces, and about two characters to a word.
        short = [text[:6] if lang == "zh" else " ".join(text.split()[:3]) for text in texts]
        rows.append(
            {"Set": corpus.name, "Language": lang, "Rows": size}
            | {"Has a lexicon": "yes" if lang in bundled_names() else "no"}
            | {"py3langid alone": sum(py3langid.classify(text)[0] == lang for text in texts) / size}
            | {"`auto`": languages_of(texts).count(lang) / size}
            | {"`auto`, three words": languages_of(short).count(lang) / size}
        )
    return {"identifying": rows}
