"""An adapted lexicon's report, for the terminal."""

from ...base.terminal import format_table, printable
from ...lexicon.table import Lexicon
from ..bootstrap import LEVEL, with_interval
from .steps import FOLDS

_SIDES = ("base", "adapted", "gain")
_OVERALL = {"macro-F1": "mean_f1", "macro-F1 of the label": "mean_label_f1", "accuracy": "accuracy"}


def _notes(lexicon: Lexicon) -> list[str]:
    report = lexicon.card.report
    lists = {
        "Labels that the base lacks": report["new_labels"],
        "Emotions that your table lacks, and so does the result": report["dropped"],
        "Labels with too few texts to judge": [n for n, count in report["support"].items() if count < FOLDS],
    }
    notes = [f"{title}: {printable(', '.join(names))}." for title, names in lists.items() if names]
    if not lexicon.card.thresholds:
        notes.append("The result has no thresholds: it gives its top emotion, and not `neutral`.")
    if all(report["gain"]["intervals"][name][0] <= 0 for name in ("mean_f1", "mean_label_f1")):
        notes.append("These texts do not show that the result is better than the base.")
    return notes


def describe(lexicon: Lexicon) -> str:
    report = lexicon.card.report
    steps = [
        {"system": row["system"]}
        | {title: row[name] for title, name in _OVERALL.items()}
        | {"": "chosen" * (row["system"] == report["step"])}
        for row in report["held_out"]
    ]
    sides = [
        {"": f"F1 of {label}", "texts": count} | {s: with_interval(report[s], "f1", label) for s in _SIDES}
        for label, count in report["support"].items()
    ] + [
        {"": title, "texts": report["texts"]} | {side: with_interval(report[side], name) for side in _SIDES}
        for title, name in (_OVERALL | {"mean r": "mean_r"}).items()
    ]
    parts = [
        f"Cross-validated in {FOLDS} folds\n{format_table(steps)}",
        f"The base and the result, with {LEVEL:.0%} intervals\n{format_table(sides)}",
        f"The terms that changed most\n{format_table(report['changed'])}" if report["changed"] else "",
        "\n".join(_notes(lexicon)),
    ]
    return "\n\n".join(filter(None, parts))
