"""Every other way in, at a usual size and at ten times that: the ratio shows whether time is linear."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import spacy

from scripts import run
from scripts.figures.tables import markdown, publish
from spacy_emolex import Lexicon, build_emoticons, explain

from . import fitting, inputs, reports
from .timing import in_new_process, pin, seconds


def _lexicon_files(folder: Path, size: int) -> dict[str, Path]:
    en = Lexicon.load("en")
    lexicon = en.select([i for i, term in enumerate(en.terms) if term.isalpha()][:size])
    files = {
        name: folder / f"{size}{suffix}"
        for name, suffix in [("own", ".emolex"), ("table", ".tsv"), ("NRC", ".txt"), ("LIWC", ".dic")]
    }
    lexicon.save(files["own"])
    lexicon.export(files["table"])
    files["NRC"].write_text(
        "".join(f"{t}\t{e}\t{int(v > 0.3)}\n" for t in lexicon for e, v in lexicon[t].items()), "utf-8"
    )
    files["LIWC"].write_text(
        "%\n1\tposemo\n2\tnegemo\n%\n" + "".join(f"{t}*\t{len(t) % 2 + 1}\n" for t in lexicon), "utf-8"
    )
    return files


def jobs(root: Path, folder: Path, scale: int) -> dict[str, Callable[[], Any]]:
    text, texts = inputs.book(root)[: 100_000 * scale], inputs.comments(root)[: 5_000 * scale]
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    doc = nlp(text)
    component = nlp.add_pipe("emolex")
    found: dict[str, Callable[[], Any]] = {
        "`nlp(text)`, one at a time, 5,000 comments": lambda: [nlp(each)._.emotions for each in texts],
        "Every token's `emotions`, 100,000 characters": lambda: [
            token._.emotions for token in component(doc)
        ],
        "Every sentence's `emotions`": lambda: [sentence._.emotions for sentence in component(doc).sents],
    }
    for method in ("mean", "vote", "strongest", "top_vote", "svm"):
        config = {"method": method, "lexicon": None if method == "mean" else str(folder / "emoticons.emolex")}
        labeller = spacy.blank("en").add_pipe("emolex", config=config)
        found[f"`sentence_labels`, `{method}`"] = lambda labeller=labeller: labeller(doc)._.sentence_labels  # type: ignore[misc]
    found |= {
        "`explain` to HTML": lambda: explain(text).to_html(),
    }
    for name, file in _lexicon_files(folder, 5_000 * scale).items():
        found[f"Loading 5,000 terms, {name} format"] = lambda file=file: Lexicon.load(file)  # type: ignore[misc]
    return found | reports.jobs(root, folder, scale) | fitting.jobs(root, folder, scale)


def main(root: Path) -> None:
    pin(1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        inputs.write_posts(root, folder / "posts.txt", 100_000)
        build_emoticons(folder / "posts.txt", svm=50).save(folder / "emoticons.emolex")
        small, large = (
            {job: seconds(run, 2) for job, run in jobs(root, folder, scale).items()} for scale in (1, 10)
        )
    rows = [
        {"Job": job, "Usual size": f"{1e3 * small[job]:,.0f} ms", "Ten times": f"{1e3 * large[job]:,.0f} ms"}
        | {"Growth": f"{large[job] / small[job]:.0f}×"}
        for job in small
    ]
    starts = {
        "Our share of `spacy.blank`, component unused": (
            "import spacy",
            "import spacy_emolex.pipeline.factory",
        ),
        "From `add_pipe` to the first result": (
            "import spacy; nlp = spacy.blank('en')",
            "nlp.add_pipe('emolex'); nlp('I love it')._.emotions",
        ),
    }
    for lang in ("ru", "zh"):
        setup, word = f"import spacy; nlp = spacy.blank({lang!r})", {"ru": "Я рад", "zh": "我很高兴"}[lang]
        starts[f"The same for `{lang}`"] = (setup, f"nlp.add_pipe('emolex'); nlp({word!r})._.emotions")
    first = [
        {"In a new process": job, "Time": f"{1e3 * in_new_process(*code):.0f} ms"}
        for job, code in starts.items()
    ]
    publish({"speed-interfaces": rows, "speed-start": first})
    print(markdown(rows), markdown(first), sep="\n")


if __name__ == "__main__":
    run(main)
