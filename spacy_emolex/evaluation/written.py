"""The result of ``evaluate_table`` for people to read: in the terminal, or as a Markdown report."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..base.files import PathLike, write_text
from ..base.terminal import format_table, printable
from ..builders.bootstrap import with_interval
from .methods import methods, references

Result = dict[str, Any]
Rows = list[dict[str, Any]]

_EACH = ("precision", "recall", "f1", "r")
_OVERALL = {"accuracy": "accuracy", "macro-F1": "mean_f1", "macro-F1 of the label": "mean_label_f1"}
# An underscore inside a word marks nothing.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)")


def _tables(result: Result) -> Iterator[tuple[str, Rows]]:
    if "mapping" in result:
        rows = [
            {"gold": gold, "lexicon": own, "texts": result["support"][gold]}
            | {name: with_interval(result, name, gold) for name in _EACH}
            | {"f1_min_max": result["f1_min_max"][gold]}
            for gold, own in result["mapping"].items()
        ]
        means = {name: with_interval(result, f"mean_{name}") for name in _EACH}
        yield "By emotion", [*rows, {"gold": "mean"} | means | {"f1_min_max": result["mean_f1_min_max"]}]
        systems = {"lexicon": result, f"majority ({result['majority']['label']})": result["majority"]}
        rows = [
            {"system": system} | {title: with_interval(found, name) for title, name in _OVERALL.items()}
            for system, found in systems.items()
        ]
        yield "Overall", rows
        rows = [{"gold \\ label": gold} | counts for gold, counts in result["confusion"].items()]
        yield "Confusion matrix", rows
    if result["rated"]:
        rows = [
            {"axis": axis, "texts": count, "r": with_interval(result, f"{axis}_r")}
            | {"right sign": with_interval(result, f"{axis}_sign")}
            for axis, count in result["rated"].items()
        ]
        yield "Axes", rows


def _facts(result: Result) -> dict[str, str]:
    lexicon, table, added = result["lexicon"], result["table"], result["lexicon"]["added"]
    facts = {
        "Lexicon": lexicon["name"] + (f", version {lexicon['version']}" if lexicon["version"] else ""),
        "SHA-256": lexicon["sha256"],
        "Excluded": ", ".join(lexicon["excluded"]),
        "Added": added
        and f"{added['terms']:,} term(s)" + (f" from {added['name']}" if added["name"] else ""),
        "Shifters": ", ".join(f"{word}={row.get('like', row)}" for word, row in lexicon["shifters"].items()),
        "Texts": f"{result['texts']:,}, read as {table['read_as']}; coverage {result['coverage']:.3f}",
        "Not compared": ", ".join(result.get("left_out", [])),
        "Intervals": f"{result['bootstrap']['level']:.0%}, by the bootstrap",
    }
    if table["sha256"] and any(table["sha256"] == corpus.get("sha256") for corpus in lexicon["corpora"]):
        facts["Warning"] = "the lexicon learned from this table, so these figures are too high"
    return {name: value for name, value in facts.items() if value}


def as_text(result: Result) -> str:
    facts = "\n".join(f"{name + ':':14}{printable(value)}" for name, value in _facts(result).items())
    return "\n\n".join([facts, *(f"{title}\n{format_table(rows)}" for title, rows in _tables(result))])


def _escaped(value: object) -> str:
    """Users' labels and file names stay text."""
    text = (
        f"{value:.3f}" if isinstance(value, float) else f"{value:,}" if isinstance(value, int) else str(value)
    )
    if re.fullmatch(r"[-\d.]+ \[[-\d., ]+\]", text):  # a figure with its interval
        return text
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def _markdown_table(rows: Rows) -> str:
    names = list(rows[0])
    lines = [names, ["---"] * len(names), *([row.get(name, "") for name in names] for row in rows)]
    return "\n".join(f"| {' | '.join(map(_escaped, line))} |" for line in lines)


def as_markdown(result: Result) -> str:
    sections = {
        "Methods": _escaped(methods(result)),
        **{title: _markdown_table(rows) for title, rows in _tables(result)},
        "References": "\n".join(f"- {_escaped(reference)}" for reference in references(result)),
    }
    parts = [
        f"# Evaluation of {_escaped(result['lexicon']['name'])}",
        "\n".join(f"- {name}: {_escaped(value)}" for name, value in _facts(result).items()),
        *(f"## {title}\n\n{text}" for title, text in sections.items()),
    ]
    return "\n\n".join(parts) + "\n"


def write_result(result: Result, output: PathLike) -> None:
    if str(output).lower().endswith((".md", ".markdown")):
        write_text(output, as_markdown(result))
    else:
        write_text(output, json.dumps(result, indent=2, ensure_ascii=False) + "\n")
