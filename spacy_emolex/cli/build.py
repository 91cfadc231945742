"""``emolex build``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..base.files import check_output
from . import options as o

if TYPE_CHECKING:
    from ..lexicon.table import Lexicon

app = o.new_app("Build a lexicon from a corpus.")

Corpora = Annotated[list[Path], Argument(metavar="CORPUS...", help="Tables, or - for standard input.")]
Output = Annotated[Path, Option("--output", "-o", help="The lexicon file to write, such as mine.emolex.")]
Licence = Annotated[str | None, Option(help="The corpus's licence, for the lexicon's card.")]


def _save(lexicon: "Lexicon", output: Path) -> None:
    lexicon.save(output)
    o.tell(f"Wrote {output}: {len(lexicon):,} terms, {len(lexicon.emotions)} emotions.")


@app.command()
def votes(
    corpora: Corpora,
    output: Output,
    emotions: Annotated[str, Option(help="The vote columns, joined by commas; love=num_loves renames one.")],
    text_column: o.TextColumn = None,
    weighting: Annotated[str, Option(help="f, nf or tfidf.")] = "nf",
    terms: Annotated[str, Option(help="token, lemma or lemmapos.")] = "token",
    min_count: o.MinCount = 1,
    wordnet: Annotated[bool, Option("--wordnet", help="Keep only the terms that are in WordNet.")] = False,
    svd: Annotated[int | None, Option(help="Smooth with a truncated SVD of this rank.")] = None,
    lang: o.Lang = "en",
    segmenter: o.Segmenter = None,
    model: o.Model = None,
    encoding: o.Encoding = None,
    licence: Licence = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
) -> None:
    """From readers' votes on texts, as in DepecheMood."""
    settings = o.forwarded(locals(), "output", jobs=o.choose_jobs(jobs, corpora))
    from ..builders.votes import build_votes

    check_output(output, corpora)
    lexicon = build_votes(**settings, progress=True)
    report = lexicon.card.report
    o.tell(
        f"Counted {report['documents']:,} documents; "
        f"left out {report['documents_without_votes']:,} with no votes."
    )
    _save(lexicon, output)


@app.command()
def emoticons(
    corpora: Corpora,
    output: Output,
    text_column: o.TextColumn = None,
    label_column: Annotated[
        str | None, Option(help="A column of labels to use in place of emoticons.")
    ] = None,
    top: Annotated[int, Option(help="Keep this many word-emotion pairs.")] = 50_000,
    min_count: o.MinCount = 1,
    max_labels: o.MaxLabels = 100,
    svm: Annotated[
        int | None, Option(help="Also train the polarity SVM on this many words, such as 50.")
    ] = None,
    sets: o.Sets = "yahoo,emoji,weibo",
    emoticons: o.OwnEmoticons = None,
    placement: o.OwnPlacement = None,
    lang: o.Lang = "en",
    segmenter: o.Segmenter = None,
    encoding: o.Encoding = None,
    licence: Licence = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
) -> None:
    """From the emoticons in raw posts, as in Yang et al. 2007."""
    settings = o.forwarded(locals(), "output", jobs=o.choose_jobs(jobs, corpora))
    from ..base.terminal import format_table
    from ..builders.emoticons import build_emoticons

    check_output(output, [*corpora, emoticons, placement])
    lexicon = build_emoticons(**settings, progress=True)
    print(format_table([lexicon.card.report], 2))
    _save(lexicon, output)


@app.command()
def fitted(
    corpora: Corpora,
    output: Output,
    text_column: o.TextColumn = None,
    emotions: Annotated[str | None, Option(help="The columns of gold scores, joined by commas.")] = None,
    label_column: o.LabelColumn = None,
    targets: o.Targets = "auto",
    vectors: Annotated[
        str | None, Option(help="A spaCy pipeline whose vectors give rows to unseen words.")
    ] = None,
    ratings: Annotated[str | None, Option(help="A lexicon whose terms and scores to build on.")] = None,
    teacher: Annotated[str | None, Option(help="A sentence-transformers model to distil from.")] = None,
    cache: Annotated[Path | None, Option(help="A folder that keeps the teacher's embeddings.")] = None,
    config: Annotated[Path | None, Option(help="Settings, as in configs/fitted.cfg.")] = None,
    seed: Annotated[int | None, Option(help="The random seed, in place of the config's.")] = None,
    lang: o.Lang = "en",
    segmenter: Annotated[str, Option(help="What cuts Chinese: char, jieba or a pipeline.")] = "char",
    encoding: o.Encoding = None,
    licence: Licence = None,
) -> None:
    """By fitting rows and weights to labelled texts. The most accurate of the three."""
    settings = o.forwarded(locals(), "output", *["seed"] * (seed is None))
    from ..base.terminal import format_table
    from ..builders.fitted.build import build_fitted

    check_output(output, [*corpora, config, ratings])
    lexicon = build_fitted(**settings, progress=True)
    print("Held-out scores\n" + format_table(lexicon.card.report["held_out"]))
    _save(lexicon, output)
