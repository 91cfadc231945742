"""Measure a lexicon against a user's labelled table, with what a paper needs to report."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..base.errors import EmolexError
from ..base.files import PathLike, check_output, input_paths
from ..builders.agreement import Comparison
from ..builders.bootstrap import LEVEL, RESAMPLES
from ..corpora.credits import credit_files
from ..corpora.gold import Gold
from ..corpora.labelled import parse_emotions
from ..corpora.provenance import credit_lexicon
from ..lexicon.editing import Row
from ..lexicon.loading import default_name
from ..lexicon.table import Lexicon
from ..scoring.scorer import Scorer, get_scorer
from ..scoring.wrong_language import check_tables
from ..tables.reading import take_options
from ..tables.writing import format_of, write_table
from ..version import __version__
from .evidence import evidence, wrong_rows
from .written import write_result

Additions = PathLike | Lexicon | Mapping[str, Row]


def _check_outputs(outputs: Iterable[Any], inputs: Sequence[PathLike]) -> None:
    taken = set()
    for output in filter(None, outputs):
        check_output(output, inputs)
        if (path := Path(output).resolve()) in taken:
            raise EmolexError(f"{output}: two outputs have this name")
        taken.add(path)


def _file(data: Any) -> dict[str, str | None]:
    """Its name and checksum; ``None`` for what is no file."""
    files = credit_files(data, None)
    return {key: files[0][key] if len(files) == 1 else None for key in ("name", "sha256")}


def _edited(
    lexicon: Lexicon,
    exclude: str | Iterable[str],
    add: Additions | None,
    shifters: Mapping[str, Row],
    lang: str,
) -> tuple[Lexicon, dict[str, Any]]:
    """The lexicon after the user's edits, and a record of them."""
    words = [w.strip() for w in (exclude.split(",") if isinstance(exclude, str) else exclude) if w.strip()]
    rows = add if add is None or isinstance(add, Mapping) else Lexicon.load(add)
    lexicon = lexicon.edit(exclude=words, add=rows, lang=lang).edit(add=shifters, lang=lang)
    added = {"terms": len(rows), **_file(add)} if rows else None
    return lexicon, {
        "excluded": words,
        "added": added,
        "shifters": {word: dict(row) for word, row in shifters.items()},
    }


def _settings(scorer: Scorer, negation: bool) -> dict[str, Any]:
    card = scorer.lexicon.card
    return {
        "builder": card.builder,
        "terms": len(scorer.lexicon),
        "lang": scorer.legend.lang,
        "model": scorer.reading.model,
        "method": scorer.legend.method,
        "negation": negation and card.negation,
        "in_context": bool(card.shifters),
        "thresholds": card.thresholds,
        "corpora": card.corpora,
    }


def evaluate_table(
    table: Any,
    lexicon: PathLike | Lexicon | None = None,
    *,
    text_column: str | None = None,
    emotions: str | Sequence[str] | None = None,
    label_column: str | None = None,
    mapping: str | Sequence[str] | None = None,
    targets: str = "auto",
    exclude: str | Iterable[str] = (),
    add: Additions | None = None,
    shifters: Mapping[str, Row] | None = None,
    output: PathLike | Sequence[PathLike] = (),
    errors: PathLike | None = None,
    progress: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """Evaluate on a table with a label column, or with a column of gold scores an emotion.

    emotions: among them, "valence=COLUMN" and "arousal=COLUMN" name ratings, also beside a label column.
    mapping: "GOLD=LEXICON,...", where their names differ.
    exclude, add: as for ``Lexicon.edit``; ``add`` may be a file.
    shifters: more additions, beside such a file: ``{"hella": {"like": "very"}}``.
    output: files to write: a report for a name that ends in .md, and otherwise the result as JSON.
    errors: a table to write, of the rows that the lexicon got wrong.
    settings: ``encoding``, ``sheet``, ``delimiter``, ``header``, and those of ``score``.
    """
    options, lang = take_options(settings), settings.get("lang") or "en"
    outputs: list[Any] = list(output) if isinstance(output, list | tuple) else [output]
    _check_outputs([*outputs, errors], [*input_paths(table), *input_paths([lexicon, add])])
    kind = format_of(errors)
    source = default_name(lang) if lexicon is None else lexicon
    loaded = Lexicon.load(source)
    edited, edits = _edited(loaded, exclude, add, shifters or {}, lang)
    scorer, pairs = get_scorer(edited, **settings), parse_emotions(mapping) if mapping else None
    usual = [*(pairs or edited.emotions), *scorer.legend.axes]
    gold = Gold.open(table, text_column, emotions, label_column, targets, usual, options)
    check_tables([gold.table], text_column, scorer)
    comparison = Comparison.of(scorer, gold.read(), pairs, progress=progress)
    result = evidence(comparison) | {
        "lexicon": credit_lexicon(source, loaded) | edits | _settings(scorer, settings.get("negation", True)),
        "table": _file(table) | {"read_as": comparison.corpus.kind},
        "bootstrap": {"resamples": RESAMPLES, "level": LEVEL},
        "spacy_emolex": __version__,
    }
    if errors is not None:
        write_table(errors, wrong_rows(comparison, gold.lines()), kind)
    for path in outputs:
        write_result(result, path)
    return result
