import os
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from hypothesis import HealthCheck, settings

from spacy_emolex import Lexicon

from .small import RICH

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "assets" / "samples"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

TINY = """term,joy,anger,weight
happy,1,0,1
good,0.8,0,1
so,0,0,0.25
furious,0,1,2
fed up,0,0.9,1
up,0.2,0,1
not bad,0.4,0,1
:),1,0,1
❤,1,0,1
!,0.1,0.1,0.5
"""


@pytest.fixture(scope="session")
def tiny_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicon") / "tiny.csv"
    path.write_text(TINY, encoding="utf-8")
    return str(path)


@pytest.fixture(scope="session")
def tiny(tiny_path):
    return Lexicon.load(tiny_path)


def pipeline(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("emolex", config=config)
    return nlp


@pytest.fixture(scope="session")
def nlp():
    return pipeline()


@pytest.fixture(scope="session")
def rich_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicon") / "rich.emolex"
    RICH.save(path)
    return str(path)


@pytest.fixture(scope="session")
def rich_nlp(rich_path):
    return pipeline(lexicon=rich_path)


@pytest.fixture(scope="session", params=["nlp", "rich_nlp"])
def any_nlp(request):
    """The bundled lexicon, and then a small one with every feature."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def tagger():
    if not spacy.util.is_package("en_core_web_sm"):
        pytest.skip("needs en_core_web_sm")
    return lambda: spacy.load("en_core_web_sm")


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("EMOLEX_CORPORA"):
        pytest.skip("set EMOLEX_CORPORA to a folder of the public corpora")
    return Path(os.environ["EMOLEX_CORPORA"]).resolve()


@pytest.fixture
def write(tmp_path):
    def write_file(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write_file


@pytest.fixture
def emolex(capfd):
    """Run a command in this process, and give what it printed."""
    from spacy_emolex.cli import app

    def run(*arguments):
        app(list(map(str, arguments)), standalone_mode=False)
        sys.stdout.flush()
        return capfd.readouterr()

    return run


def run_python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=300, **options
    )
