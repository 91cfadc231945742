"""Split a table into training and dev parts, and write the dev part as Docs for `spacy evaluate`."""

from pathlib import Path
from zlib import crc32

import spacy
from spacy.tokens import DocBin

from spacy_emolex.base.files import atomic_write
from spacy_emolex.corpora.labelled import parse_emotions, read_corpus, read_votes
from spacy_emolex.tables.reading import open_table
from spacy_emolex.tables.writing import encode, open_output

from . import run


def main(corpus: Path, text_column: str, emotions: str, lang: str, folder: Path) -> None:
    columns = parse_emotions(emotions)
    table = open_table(corpus, wanted=[text_column, *columns.values()])
    texts, votes = table.text_columns(text_column), list(map(table.column, columns.values()))
    names = ["text", *columns.values()]
    with (
        open_output(folder / "train.jsonl", "jsonl", names) as train,
        open_output(folder / "dev.jsonl", "jsonl", names) as dev,
    ):
        for line, row in table:
            text = table.joined_text(line, row, texts)
            # By the text, so that its copies stay on one side.
            write = train if crc32(text.encode("utf-8", "replace")) % 5 else dev
            write(encode("jsonl", names, [[cell] for cell in (text, *read_votes(table, line, row, votes))]))

    held_out, nlp, docs = (
        read_corpus(open_table(folder / "dev.jsonl"), "text", columns, None, "votes"),
        spacy.blank(lang),
        DocBin(),
    )
    gold = held_out.present() if held_out.kind == "votes" else held_out.gold
    for text, scores in zip(held_out.texts, gold.astype(float).tolist(), strict=True):
        doc = nlp.make_doc(text)
        doc.cats = dict(zip(held_out.emotions, scores, strict=True))
        docs.add(doc)
    with atomic_write(folder / "dev.spacy") as stream:
        stream.write(docs.to_bytes())


if __name__ == "__main__":
    run(main)
