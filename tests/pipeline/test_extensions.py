import pickle

import pytest
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin, Span, Token
from spacy.tokens.underscore import Underscore

from spacy_emolex import EmolexError

from ..conftest import pipeline, run_python
from .test_views import TEXT


def test_a_new_process_reads_pickles_and_docbins(tiny_path, write):
    nlp = pipeline(lexicon=tiny_path, prefix="my_")
    pickled = write("nlp.pickle", pickle.dumps(nlp))
    saved = write("docs.spacy", DocBin(store_user_data=True, docs=[pipeline()("so sad")]).to_bytes())
    code = (
        f"import pickle, spacy; print(pickle.load(open({str(pickled)!r}, 'rb'))('happy')._.my_emotion)\n"
        "import spacy_emolex; spacy_emolex.register_extensions()\n"
        f"print(next(spacy.tokens.DocBin().from_disk({str(saved)!r}).get_docs(spacy.Vocab()))._.emotion)"
    )
    assert run_python("-c", code).stdout.split() == ["joy", "sadness"]


def test_an_unused_component_imports_nothing_heavy():
    code = "import spacy, sys; spacy.blank('en'); print(*[m for m in sys.modules if m.startswith('spacy_emolex.') and sys.modules[m].__name__ == m])"
    assert {name.split(".")[1] for name in run_python("-c", code).stdout.split()} == {
        "version",
        "base",
        "pipeline",
    }


def test_another_packages_extension_is_not_replaced():
    Span.set_extension("theirs_emotion", default="theirs")
    with pytest.raises(EmolexError, match="already in use"):
        pipeline(prefix="theirs_")
    assert Span.get_extension("theirs_emotion")[0] == "theirs"


def test_two_lexicons(tiny_path):
    nlp = pipeline()
    nlp.add_pipe("emolex", name="news", config={"lexicon": "en_news", "prefix": "news_"})
    doc, other = nlp(TEXT), pipeline(lexicon=tiny_path)(TEXT)
    assert list(doc._.news_emotions) == ["love", "wow", "haha", "sad", "angry"]
    assert (len(doc[1]._.emotions), len(other[1]._.emotions)) == (6, 2)


def test_only_the_component_registers_extensions():
    code = (
        "import spacy, spacy_emolex; from spacy.tokens.underscore import Underscore as U\n"
        "count = lambda: print(len(U.doc_extensions), len(U.span_extensions), len(U.token_extensions))\n"
        "nlp = spacy.blank('en'); spacy_emolex.score('happy'); spacy_emolex.register_extensions; count()\n"
        "nlp.add_pipe('emolex'); count()"
    )
    assert run_python("-c", code).stdout.splitlines() == ["0 0 0", "8 7 6"]


def test_the_factory_declares_what_it_assigns():
    nlp = pipeline(prefix="assigned_")
    registered = {
        f"{owner.__name__.lower()}._.{name.removeprefix('assigned_')}"
        for owner, names in [
            (Doc, Underscore.doc_extensions),
            (Span, Underscore.span_extensions),
            (Token, Underscore.token_extensions),
        ]
        for name in names
        if name.startswith("assigned_")
    }
    assert set(nlp.analyze_pipes()["summary"]["emolex"]["assigns"]) == registered


def test_matcher_patterns(rich_nlp):
    matcher = Matcher(rich_nlp.vocab, validate=True)
    matcher.add("label", [[{"_": {"emotion": "anger"}}, {"LOWER": "waiter"}]])
    matcher.add("one of", [[{"_": {"emotion": {"IN": ["joy", "fear"]}}}, {"LOWER": "cook"}]])
    doc = rich_nlp("A rude waiter, a happy waiter, a happy cook, a rude cook, the waiter")
    assert [span.text for span in matcher(doc, as_spans=True)] == ["rude waiter", "happy cook"]
