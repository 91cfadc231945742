"""The spaCy project's workflows, and the package as it is installed."""

import hashlib
import json
import os
import shutil
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import spacy

from scripts.fetch import fetch
from spacy_emolex import EmolexError

from .conftest import ROOT, run_python


@pytest.fixture
def checkout(tmp_path):
    for name in ("spacy_emolex", "scripts", "configs", "assets/samples", "assets/model_labelled/en"):
        shutil.copytree(
            ROOT / name, tmp_path / "checkout" / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("project.yml", "pyproject.toml", "setup.py", "README.md", "LICENSE", "MANIFEST.in"):
        shutil.copy(ROOT / name, tmp_path / "checkout")
    return tmp_path / "checkout"


def succeed(*arguments, **options):
    done = run_python(*arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_build_and_package(checkout):
    project = partial(succeed, "-m", "spacy", "project", "run", cwd=checkout)
    project("build")
    assert spacy.load(checkout / "training/pipeline")("My friend died")._.emotion == "sadness"
    metrics = {path.stem: json.loads(path.read_text()) for path in (checkout / "metrics").iterdir()}
    assert min(metrics["pipeline"]["emolex_r"], metrics["votes"]["mean_r"], metrics["fitted"]["mean_r"]) > 0.1
    assert metrics["fitted"]["mean_r"] > 0.45 and metrics["fitted"]["valence_r"] > 0.5
    assert metrics["emoticons"]["table_3"]
    assert project("build").count("Skipping") == 6

    project("package")
    shutil.rmtree(checkout / "training")
    (package,) = (checkout / "packages").iterdir()
    assert list(package.glob("dist/*.tar.gz"))
    code = "import en_emolex_custom; print(en_emolex_custom.load()('My friend died')._.emotion)"
    assert succeed("-c", code, cwd=package) == "sadness\n"


def test_a_users_labels_under_the_quoting_of_windows(checkout):
    (checkout / "my data").mkdir()
    shutil.copy(checkout / "assets/samples/labelled.csv", checkout / "my data/my texts.csv")
    (checkout / "metrics").mkdir()
    (checkout / "metrics/emoticons.json").write_text("{}")
    code = (
        "import weasel.util.commands as c; c.is_windows = True\n"
        "assert c.split_command('a \"b c\"')[1] == '\"b c\"'\n"
        "from spacy.cli import setup_cli; setup_cli()"
    )
    variables = ["--vars.corpus", "my data/my texts.csv", "--vars.label_column", "label"]
    succeed("-c", code, "project", "run", "build", ".", *variables, cwd=checkout)
    assert {path.stem for path in (checkout / "metrics").iterdir()} == {"fitted", "votes", "pipeline"}
    assert len(spacy.load(checkout / "training/pipeline").get_pipe("emolex").lexicon) < 5000


def test_reproduce_stops_at_a_missing_file(checkout, tmp_path):
    done = run_python(
        "-m", "spacy", "project", "run", "reproduce", ".", "--vars.corpora", tmp_path, cwd=checkout
    )
    assert done.returncode != 0
    assert "could not be fetched" in done.stderr


def test_fetching_verifies(write, tmp_path):
    write("served/a.txt", "words")
    right, destination = hashlib.md5(b"words").hexdigest(), tmp_path / "got" / "a.txt"
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        for name, expected, message in [("b.txt", right, "404"), ("a.txt", "0" * 32, "wrong checksum")]:
            with pytest.raises(EmolexError, match=message):
                fetch(destination, f"{url}/{name}", expected)
            assert not destination.exists()
        with tarfile.open(tmp_path / "served/all.tar.gz", "w:gz") as archive:
            archive.add(tmp_path / "served/a.txt", "folder/a.txt")
        fetch(destination, f"{url}/all.tar.gz", right)
        destination.write_text("damaged")
        fetch(destination, f"{url}/a.txt", right)
        server.shutdown()
    assert destination.read_text() == "words"


def test_a_wheel_made_from_the_sdist_works_alone(checkout, tmp_path):
    succeed("-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", cwd=checkout)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    assert wheel.stat().st_size < 25_000_000
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    shutil.rmtree(checkout)
    assert (tmp_path / "site/spacy_emolex/py.typed").exists()
    code = (
        "import spacy, sys; nlp = spacy.blank('en'); nlp.add_pipe('emolex'); print(nlp('I love it')._.emotion)\n"
        "import spacy_emolex; spacy_emolex.explain('sad').to_html(); print(spacy_emolex.__file__)"
    )
    label, file = succeed(
        "-c", code, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    ).split()
    assert (label, file.startswith(str(tmp_path / "site"))) == ("joy", True)
