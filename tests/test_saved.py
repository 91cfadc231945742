"""What each release saved still opens, and gives the results that it gave. saved/make.py made the samples."""

import gzip
import json
import pickle
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_emolex import Lexicon, register_extensions

from .conftest import pipeline
from .saved.make import results

NAMES = ["mean", "vote", "svm", "german", "chinese", "jieba"]


@pytest.fixture(params=["0.1.0", "0.2.0"])
def folder(request):
    return Path(__file__).parent / "saved" / request.param


@pytest.fixture
def samples(folder):
    return json.loads(gzip.decompress((folder / "results.json.gz").read_bytes()))


def assert_holds(found, expected, where=""):
    """Later releases may add keys."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value, f"{where}/{key}")
    elif isinstance(expected, list):
        for i, pair in enumerate(zip(found, expected, strict=True)):
            assert_holds(*pair, f"{where}/{i}")
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, rel=1e-5, abs=1e-6), where
    else:
        assert found == expected, where


def assert_same_results(nlp, sample, prefix=""):
    assert_holds([results(doc, prefix) for doc in nlp.pipe(sample["texts"])], sample["results"])


@pytest.mark.parametrize("suffix", [".emolex", ".tsv"])
@pytest.mark.parametrize("name", NAMES)
def test_lexicons(folder, samples, name, suffix, tmp_path):
    sample, path = samples[name], folder / (name + suffix)
    assert_same_results(pipeline(sample["lang"], lexicon=str(path)), sample)
    Lexicon.load(path).save(tmp_path / "again.emolex")
    assert_same_results(pipeline(sample["lang"], lexicon=str(tmp_path / "again.emolex")), sample)


@pytest.mark.parametrize("name", NAMES)
def test_docs(folder, samples, name):
    register_extensions()
    docs = DocBin().from_disk(folder / f"{name}.spacy").get_docs(spacy.Vocab())
    assert_holds(list(map(results, docs)), samples[name]["results"])


def test_a_pipelines_folder(folder, samples):
    assert_same_results(spacy.load(folder / "pipeline"), samples["pipeline"], "my_")


def test_a_pickled_pipeline(folder, samples, tmp_path):
    nlp = pickle.loads(gzip.decompress((folder / "pipeline.pickle.gz").read_bytes()))
    assert_same_results(nlp, samples["pipeline"], "my_")
    nlp.to_disk(tmp_path)
    assert_same_results(spacy.load(tmp_path), samples["pipeline"], "my_")
