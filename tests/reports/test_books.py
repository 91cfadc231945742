import csv
import io
import textwrap

import pytest

from spacy_emolex import EmolexError, score_file

SENTENCES = [
    "Mara was happy to see the harbour again after so many months at sea, and she said so to Captain Ode.",
    "Nobody on the quay had expected the Heron before the end of the winter, least of all her brother.",
    "He was furious about the letters that had never come.",
]


def column(printed, name):
    return [row[name] for row in csv.DictReader(io.StringIO(printed.out))]


@pytest.mark.parametrize("width", [40, 72])
@pytest.mark.parametrize("named", ["book/a.txt", "book"])
def test_wrapped_sentences_come_out_whole(emolex, write, tmp_path, width, named):
    write("book/a.txt", "\n\n".join([textwrap.fill(" ".join(SENTENCES), width)] * 3) + "\n")
    assert column(emolex("score", tmp_path / named, "--sentences"), "sentence_text") == SENTENCES * 3


def test_posts_on_their_own_lines_stay_apart(emolex, write):
    posts = [f"post {n} is about as long as a wrapped line of a book would be" for n in range(6)]
    assert column(emolex("score", write("a.txt", "\n".join(posts)), "--sentences"), "sentence_text") == posts


def test_a_row_a_chapter(emolex, write, tiny_path):
    contents = "Chapter 1. Home\nChapter 2. Away\n\n"
    book = write(
        "a.txt",
        f"{contents}Chapter 1. Home\n\n{'I am happy. ' * 90}\n\nChapter 2. Away\n\n{'I am furious. ' * 90}",
    )
    printed = emolex("score", book, "--chapters", "-l", tiny_path)
    assert column(printed, "heading") == ["Chapter 1. Home", "Chapter 2. Away"]
    assert (column(printed, "chapter"), column(printed, "emotion")) == (["1", "2"], ["joy", "anger"])


def test_a_table_has_no_chapters(write):
    with pytest.raises(EmolexError, match="a table has no chapters"):
        score_file(write("A.CSV", "text\nhappy\n"), chapters=True)
