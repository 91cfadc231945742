"""``emolex build``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..base.files import check_output
from ..base.terminal import format_table
from . import options as o

if TYPE_CHECKING:
    from ..lexicon.table import Lexicon
    from ..tables.reading import TableOptions

Corpora = Annotated[list[Path], Argument(metavar="CORPUS", help="Tables, or - for standard input.")]
Output = Annotated[Path, Option("--output", "-o", help="The lexicon file to write, such as mine.emolex.")]
Licence = Annotated[str | None, Option(help="The corpus's licence, for the lexicon's card.")]


def _save(lexicon: "Lexicon", output: Path) -> None:
    lexicon.save(output)
    o.tell(f"Wrote {output}: {len(lexicon):,} terms, {len(lexicon.emotions)} emotions.")


@o.reads_tables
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
    licence: Licence = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    *,
    table_options: "TableOptions",
) -> None:
    """From readers' votes on texts, as in DepecheMood."""
    from ..builders.votes import build_votes

    check_output(output, corpora)
    lexicon = build_votes(
        corpora,
        emotions,
        text_column=text_column,
        weighting=weighting,
        terms=terms,
        min_count=min_count,
        wordnet=wordnet,
        svd=svd,
        lang=lang,
        segmenter=segmenter,
        model=model,
        licence=licence,
        jobs=o.choose_jobs(jobs, corpora),
        scheduler=scheduler,
        progress=True,
        **table_options,
    )
    report = lexicon.card.report
    o.tell(
        f"Counted {report['documents']:,} documents; "
        f"left out {report['documents_without_votes']:,} with no votes."
    )
    _save(lexicon, output)


@o.reads_tables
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
    licence: Licence = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    *,
    table_options: "TableOptions",
) -> None:
    """From the emoticons in raw posts, as in Yang et al. 2007."""
    from ..builders.emoticons import build_emoticons

    check_output(output, [*corpora, emoticons, placement])
    lexicon = build_emoticons(
        corpora,
        text_column=text_column,
        label_column=label_column,
        top=top,
        min_count=min_count,
        max_labels=max_labels,
        svm=svm,
        sets=sets,
        emoticons=emoticons,
        placement=placement,
        lang=lang,
        segmenter=segmenter,
        licence=licence,
        jobs=o.choose_jobs(jobs, corpora),
        scheduler=scheduler,
        progress=True,
        **table_options,
    )
    print(format_table([lexicon.card.report], 2))
    _save(lexicon, output)


@o.reads_tables
def fitted(
    corpora: Corpora,
    output: Output,
    text_column: o.TextColumn = None,
    emotions: Annotated[
        str | None, Option(help="The columns of gold scores, joined by commas; valence=stars adds that axis.")
    ] = None,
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
    keep_people: Annotated[
        bool, Option("--keep-people", help="Let names and groups of people carry emotion.")
    ] = False,
    licence: Licence = None,
    *,
    table_options: "TableOptions",
) -> None:
    """By fitting rows and weights to labelled texts. The most accurate of the three."""
    from ..builders.fitted.build import build_fitted

    check_output(output, [*corpora, config, ratings])
    overrides: dict[str, Any] = {} if seed is None else {"seed": seed}
    lexicon = build_fitted(
        corpora,
        text_column=text_column,
        emotions=emotions,
        label_column=label_column,
        targets=targets,
        vectors=vectors,
        ratings=ratings,
        teacher=teacher,
        cache=cache,
        config=config,
        lang=lang,
        segmenter=segmenter,
        keep_people=keep_people,
        licence=licence,
        progress=True,
        **table_options,
        **overrides,
    )
    print("Held-out scores\n" + format_table(lexicon.card.report["held_out"]))
    _save(lexicon, output)


def translated(
    source: Annotated[str, Option("--from", help="A bundled name or a lexicon's path.")],
    lang: Annotated[str, Option(help="The code of the language to carry it into.")],
    output: Output,
    model: Annotated[str | None, Option(help="Another multilingual sentence-transformers model.")] = None,
    words: Annotated[int, Option(help="How many of the language's commonest words to consider.")] = 40_000,
    texts: Annotated[
        Path | None, Option(help="Texts in the language, whose words are considered too.")
    ] = None,
    text_column: o.TextColumn = None,
    cache: Annotated[Path | None, Option(help="A folder that keeps the embeddings.")] = None,
) -> None:
    """By carrying a lexicon into another language. It needs the `teacher` extra."""
    from ..builders.translated import MODEL, build_translated

    check_output(output, [source, texts])
    lexicon = build_translated(
        source,
        lang,
        model=model or MODEL,
        words=words,
        texts=texts,
        text_column=text_column,
        cache=cache,
        progress=True,
    )
    _save(lexicon, output)


app = o.new_app(
    "Build a lexicon from a corpus, or from another lexicon.", votes, emoticons, fitted, translated
)
