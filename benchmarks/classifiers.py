"""Small trained classifiers, which people also pick for speed. Each is left out where it does not install."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sklearn.linear_model import LogisticRegression

from scripts import public
from spacy_emolex.corpora.labelled import Corpus

Classify = Callable[[list[str]], Any]
_STATIC_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def _fasttext(train: Corpus, folder: Path) -> Classify:
    import fasttext

    labelled = zip(train.gold.argmax(axis=1), train.texts, strict=True)
    (folder / "train.txt").write_text(
        "".join(f"__label__{n} {text.lower()}\n" for n, text in labelled), "utf-8"
    )
    # With under ten threads, fastText leaves part of its matrix unset. Predicting uses one.
    model = fasttext.train_supervised(str(folder / "train.txt"), thread=10, verbose=0)
    return lambda texts: model.predict([text.lower().replace("\n", " ") for text in texts], k=-1)


def _model2vec(train: Corpus, folder: Path) -> Classify:
    """With the size and tokenizer of its usual English models. Speed does not depend on the values."""
    from model2vec import StaticModel
    from transformers import AutoModel, AutoTokenizer

    vectors = AutoModel.from_pretrained(_STATIC_MODEL).get_input_embeddings().weight.detach().numpy()
    model = StaticModel(
        vectors[:, :256].copy(), AutoTokenizer.from_pretrained(_STATIC_MODEL).backend_tokenizer
    )
    head = LogisticRegression().fit(model.encode(train.texts[:5000]), train.gold.argmax(axis=1)[:5000])
    return lambda texts: head.predict_proba(model.encode(texts))


def installed(root: Path, folder: Path) -> dict[str, Classify]:
    train, found = public.goemotions_six(root, "train"), {}
    for name, make in {"fastText": _fasttext, "model2vec and a linear head": _model2vec}.items():
        try:
            found[name] = make(train, folder)
        except ImportError as error:
            print(f"{name} is left out: {error}", file=sys.stderr)
    return found
