"""The steps of the `build` workflow. Each reads what `split` left in corpus/."""

from pathlib import Path
from typing import Any

import spacy
import srsly
import typer
from spacy.tokens import DocBin

from spacy_emolex import (
    EmolexError,
    Lexicon,
    build_emoticons,
    build_fitted,
    build_votes,
    evaluate_emoticons,
    evaluate_table,
)
from spacy_emolex.base.files import atomic_write, write_text
from spacy_emolex.builders.fitted import build
from spacy_emolex.builders.fitted.features import pipeline_vectors
from spacy_emolex.corpora.labelled import Corpus, parse_emotions, read_corpus
from spacy_emolex.scoring.scored import plain_values
from spacy_emolex.tables.reading import open_table
from spacy_emolex.tables.writing import write_table

from . import run
from .recipes import english, mixture, ratings

RATED, SAMPLES = Path("assets/model_labelled/en"), Path("assets/samples")
FOLDER, TRAINING, METRICS = Path("corpus"), Path("training"), Path("metrics")
TRAIN, DEV, PLAN = FOLDER / "train.jsonl", FOLDER / "dev.jsonl", FOLDER / "plan.json"
_DEV_SHARE = 0.2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _write_json(path: Path, values: Any) -> None:
    write_text(path, srsly.json_dumps(values, indent=2))


def _write_rows(path: Path, corpus: Corpus) -> None:
    columns = dict(zip(corpus.emotions, corpus.gold.T, strict=True)) | corpus.axes
    write_table(
        path, {"text": corpus.texts} | {name: plain_values(values) for name, values in columns.items()}
    )


def _write_docs(path: Path, corpus: Corpus, lang: str) -> None:
    """For `spacy evaluate`."""
    nlp, docs = spacy.blank(lang), DocBin()
    gold = corpus.present() if corpus.kind == "votes" else corpus.gold
    for text, scores in zip(corpus.texts, gold.astype(float).tolist(), strict=True):
        doc = nlp.make_doc(text)
        doc.cats = dict(zip(corpus.emotions, scores, strict=True))
        docs.add(doc)
    with atomic_write(path) as stream:
        stream.write(docs.to_bytes())


def _parts(corpus: Path, text_column: str, emotions: str, label_column: str) -> tuple[Corpus, Corpus]:
    if corpus == RATED:
        train, dev = mixture.split_all(ratings.written("en"), english.assets_settings())
        return ratings.together("train", list(train.values())), ratings.together("dev", list(dev.values()))
    columns = {} if label_column else parse_emotions(emotions)
    table = open_table(corpus, wanted=[text_column, label_column or None, *columns.values()])
    for column in columns.values():
        table.column(column)
    return build.split(read_corpus(table, text_column, columns, label_column or None), _DEV_SHARE, 0)


@app.command()
def split(corpus: Path, text_column: str, emotions: str, label_column: str, lang: str) -> None:
    if corpus == RATED and lang != "en":
        raise EmolexError(f"{RATED} is English; give a corpus in {lang!r} with --vars.corpus")
    train, dev = _parts(corpus, text_column, emotions, label_column)
    _write_rows(TRAIN, train)
    _write_rows(DEV, dev)
    _write_docs(FOLDER / "dev.spacy", dev, lang)
    targets = "votes" if train.kind == "votes" else "intensities"
    plan = {"rated": corpus == RATED, "lang": lang, "targets": targets, "emotions": train.emotions}
    _write_json(
        PLAN, plan | {"axes": list(train.axes), "sample": corpus == RATED or SAMPLES in corpus.parents}
    )


def _plan() -> Any:
    return srsly.read_json(PLAN)


def _keep(name: str, lexicon: Lexicon) -> None:
    plan = _plan()
    lexicon.save(TRAINING / f"{name}.emolex")
    gold = [*plan["emotions"], *(axis for axis in plan["axes"] if axis in lexicon.axis_names)]
    found = evaluate_table(DEV, lexicon, text_column="text", emotions=gold, targets=plan["targets"])
    _write_json(METRICS / f"{name}.json", found)
    print(
        f"{name}: {len(lexicon):,} terms; mean r {found['mean_r']:.3f} on {found['texts']:,} held-out texts"
    )


@app.command()
def votes() -> None:
    plan = _plan()
    _keep("votes", build_votes(TRAIN, plan["emotions"], text_column="text", lang=plan["lang"], progress=True))


@app.command()
def fitted(vectors: str) -> None:
    plan = _plan()
    if plan["rated"]:
        _keep("fitted", english.from_assets_alone(pipeline_vectors(vectors) if vectors else None))
        return
    lexicon = build_fitted(
        TRAIN,
        text_column="text",
        emotions=[*plan["emotions"], *plan["axes"]],
        targets=plan["targets"],
        vectors=vectors or None,
        config="configs/fitted.cfg",
        lang=plan["lang"],
        progress=True,
    )
    _keep("fitted", lexicon)


@app.command()
def emoticons(posts: Path, posts_test: Path) -> None:
    plan, outputs = _plan(), (TRAINING / "emoticons.emolex", METRICS / "emoticons.json")
    if not plan["sample"] and SAMPLES in posts.parents:
        print("No emoticon lexicon is built, since --vars.posts names no posts of your own.")
        for path in outputs:
            path.unlink(missing_ok=True)
        return
    if SAMPLES in posts_test.parents and SAMPLES not in posts.parents:
        raise EmolexError("with posts of your own, name others to measure on with --vars.posts_test")
    build_emoticons(posts, lang=plan["lang"], progress=True).save(outputs[0])
    _write_json(outputs[1], evaluate_emoticons(posts, posts_test, svm=(), lang=plan["lang"]))


if __name__ == "__main__":
    run(app)
