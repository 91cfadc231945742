"""Yang, Lin and Chen (2007, section 4): a lexicon from the collocation of words with emoticons."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from typing_extensions import Unpack

from ..base.errors import EmolexError, check_positive, require
from ..base.files import PathLike
from ..corpora.credits import credit_files
from ..corpora.posts import SETS, Miner, Post, corpus_statistics, read_emoticon_table, read_posts
from ..lexicon.card import Card
from ..lexicon.placement import Placement, place, read_placement
from ..lexicon.table import Lexicon
from ..tables.reading import TableOptions, open_tables
from ..text.reading import Reading
from .counting import Batch, Counts, batches_of, check_language, count, reading_for, word_by_document
from .svm import train_svms

MAX_LABELS = 100


def collocation_strength(c_ew: np.ndarray, c_e: np.ndarray, c_w: np.ndarray, n: float) -> np.ndarray:
    """Equation 1: ``co(e, w) = c(e, w) * log(P(e, w) / (P(e) * P(w)))``, where each P is a count over N."""
    return c_ew * np.log(c_ew * n / (c_e * c_w))


def _count_batch(posts: list[Post], *, miner: Miner, reading: Reading) -> Batch:
    sentences, tags, tallies = miner.mine(posts)
    labels = {label: i for i, label in enumerate(dict.fromkeys(tags))}
    cells = (np.ones(len(tags)), [labels[tag] for tag in tags], np.arange(len(tags) + 1))
    m_de = sparse.csr_array(cells, shape=(len(tags), len(labels)))
    terms, m_wd = word_by_document(sentences, reading)
    return Batch.of(terms, list(labels), m_wd, m_wd @ m_de, m_de.sum(axis=0), tallies)


def count_posts(
    posts: Iterable[Post],
    miner: Miner,
    reading: Reading,
    *,
    name: str,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
) -> Counts:
    job = partial(_count_batch, miner=miner, reading=reading)
    counts = count(name, job, batches_of(posts, progress=progress), jobs=jobs, scheduler=scheduler)
    if not counts.labels:
        tagged, untagged = counts.tallies["tagged"], counts.tallies["untagged"]
        if tagged:
            raise EmolexError(f"{name}: no sentence has words and exactly one kind of emoticon")
        if untagged:
            raise EmolexError(
                f"{name}: found no emoticons in {untagged:,} posts. List your own with --emoticons, "
                "or name a column of labels with --label-column."
            )
        raise EmolexError(f"{name}: the corpus is empty")
    check_language(counts.terms, counts.frequencies()[:, 0], reading)
    return counts


def from_counts(
    counts: Counts, reading: Reading, *, top: int, min_count: int, max_labels: int, placement: Placement
) -> Lexicon:
    """Keep the ``top`` strongest pairs of a word and one of the commonest labels."""
    check_positive(top=top, min_count=min_count, max_labels=max_labels)
    totals = counts.label_totals
    labels = sorted(totals, key=lambda label: (-totals[label], label))[:max_labels]
    tagged = counts.products()[:, [counts.labels[label] for label in labels]]
    terms, rows = counts.frequent_terms(min_count)
    pairs = tagged[rows].tocoo()
    c_e, c_w = np.array([totals[label] for label in labels]), pairs.sum(axis=1)
    co = collocation_strength(pairs.data, c_e[pairs.col], c_w[pairs.row], tagged.sum())
    best = np.lexsort((pairs.col, pairs.row, -co))[: min(top, int((co > 0).sum()))]
    if not len(best):
        raise EmolexError("no word goes with an emoticon more than by chance; use more posts")
    words, at = np.unique(pairs.row[best], return_inverse=True)
    strengths = np.zeros((len(words), len(labels)))
    strengths[at, pairs.col[best]] = co[best]
    sums = strengths.sum(axis=1)
    card = Card(
        builder="emoticons",
        **vars(reading),
        method="top_vote",
        placement={label: where for label, where in place(labels, placement).items() if any(where)},
        settings={"top": top, "min_count": min_count, "max_labels": max_labels},
        report=corpus_statistics(counts.tallies)
        | {
            "sentences": int(c_e.sum()),
            "rarer_labels_left_out": len(totals) - len(labels),
            "pairs": len(best),
        },
    )
    shares = strengths / sums[:, None]
    return Lexicon([terms[i] for i in words], labels, shares, np.ones(len(words)), strengths=sums, card=card)


def build_emoticons(
    corpora: Any,
    *,
    text_column: str | None = None,
    label_column: str | None = None,
    top: int = 50_000,
    min_count: int = 1,
    max_labels: int = MAX_LABELS,
    svm: int | None = None,
    sets: str | Sequence[str] = SETS,
    emoticons: PathLike | None = None,
    placement: PathLike | None = None,
    lang: str = "en",
    segmenter: str | None = None,
    licence: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
    **options: Unpack[TableOptions],
) -> Lexicon:
    """Build a lexicon from raw posts that hold emoticons, or that have a label column.

    top: the number of word-emotion pairs to keep; the paper's Lexicons A and B have 25,000 and 50,000.
    svm: also train the polarity SVM, on this many emotion words.
    emoticons, placement: paths of the user's own tables.
    """
    check_positive(top=top, min_count=min_count, max_labels=max_labels, svm=svm)
    if svm:
        require("sklearn", "svm", "Training the SVM")
    tables = open_tables(corpora, wanted=[text_column, label_column], **options)
    miner, reading = Miner(lang, sets, read_emoticon_table(emoticons)), reading_for(lang, segmenter=segmenter)
    own_placement = read_placement(placement)
    posts = partial(read_posts, tables, text_column, label_column)
    counts = count_posts(
        posts(), miner, reading, name=tables[0].name, jobs=jobs, scheduler=scheduler, progress=progress
    )
    lexicon = from_counts(
        counts, reading, top=top, min_count=min_count, max_labels=max_labels, placement=own_placement
    )
    if svm:
        batches = batches_of(posts(), progress=progress, description="SVM features")
        lexicon = lexicon.with_card(
            svm=train_svms(lexicon, miner, batches, [svm], jobs=jobs, scheduler=scheduler)[0]
        )
    return lexicon.with_card(corpora=credit_files(corpora, licence))
