"""DepecheMood (Staiano and Guerini 2014, section 4): a lexicon from readers' votes on documents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from ..base.errors import EmolexError, check_choice, check_positive
from ..corpora.credits import credit_files
from ..corpora.labelled import parse_emotions, read_votes
from ..lexicon.card import Card
from ..lexicon.table import Lexicon
from ..tables.reading import open_tables, take_options
from ..text.reading import Reading
from .counting import Batch, Counts, batches_of, check_language, count, reading_for, word_by_document

WEIGHTINGS = ("f", "nf", "tfidf")

Document = tuple[str, Sequence[float]]


def document_by_emotion(votes: np.ndarray) -> np.ndarray:
    """M_DE (D, E): each document's votes as shares."""
    return votes / votes.sum(axis=1, keepdims=True)


def normalized_frequencies(m_wd: Any) -> Any:
    """M_WD,nf (W, D): each count divided by the number of terms in its document."""
    return m_wd.multiply(1 / np.maximum(m_wd.sum(axis=0), 1)).tocsr()


def inverse_document_frequency(document_frequencies: np.ndarray, documents: int) -> np.ndarray:
    """(W, 1): ``log(D / df)``. Being one number a word, it can be applied after the product."""
    return np.log(documents / document_frequencies)[:, None]


def normalize(m_we: np.ndarray) -> np.ndarray:
    """By column, to remove the commonest emotion's advantage, then by row, to sum to 1."""
    m_we = m_we / m_we.sum(axis=0)
    return m_we / m_we.sum(axis=1, keepdims=True)


def smoothed_product(m_wd: Any, m_de: np.ndarray, rank: int) -> np.ndarray:
    """M_WE from the rank-k approximation of M_WD: the paper's future work. Negatives become 0."""
    if rank >= min(m_wd.shape):
        raise EmolexError(
            f"svd must be below the number of terms and of documents, {min(m_wd.shape)}; found {rank}"
        )
    u, s, vt = svds(m_wd, k=rank, v0=np.random.default_rng(0).random(min(m_wd.shape)))
    m_we = (u * s) @ (vt @ m_de)
    return np.where(m_we > 1e-9 * m_we.max(), m_we, 0)


def _count_batch(
    documents: list[Document],
    *,
    emotions: list[str],
    reading: Reading,
    weighting: str,
    wordnet: bool,
    keep: bool,
) -> Batch:
    voted = [(text, votes) for text, votes in documents if any(votes)]
    terms, frequencies = word_by_document([text for text, _ in voted], reading, wordnet)
    m_wd = normalized_frequencies(frequencies) if weighting == "nf" else frequencies
    m_de = document_by_emotion(
        np.array([votes for _, votes in voted], dtype=float).reshape(-1, len(emotions))
    )
    tallies = Counter(documents=len(voted), documents_without_votes=len(documents) - len(voted))
    batch = Batch.of(terms, emotions, frequencies, m_wd @ m_de, m_de.sum(axis=0), tallies)
    batch.documents = (m_wd.tocoo(), m_de) if keep else None
    return batch


def _whole_matrices(counts: Counts) -> tuple[Any, np.ndarray]:
    blocks = [
        sparse.csc_array((part.data, (rows[part.row], part.col)), shape=(len(counts.terms), part.shape[1]))
        for rows, part, _ in counts.documents
    ]
    return sparse.hstack(blocks, format="csr"), np.concatenate([m_de for _, _, m_de in counts.documents])


def from_documents(
    documents: Iterable[Document],
    emotions: list[str],
    reading: Reading,
    *,
    name: str = "the corpus",
    weighting: str = "nf",
    min_count: int = 1,
    wordnet: bool = False,
    svd: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
) -> Lexicon:
    """The method itself, on texts with their votes."""
    check_choice("weighting", weighting, WEIGHTINGS)
    check_positive(min_count=min_count, svd=svd)
    if wordnet and reading.lang != "en":
        raise EmolexError("the WordNet filter is for English only")
    job = partial(
        _count_batch,
        emotions=emotions,
        reading=reading,
        weighting=weighting,
        wordnet=wordnet,
        keep=svd is not None,
    )
    counts = count(name, job, batches_of(documents, progress=progress), jobs=jobs, scheduler=scheduler)
    if not counts.tallies["documents"]:
        cause = "no document has a vote" if counts.tallies["documents_without_votes"] else "it has no rows"
        raise EmolexError(f"{name}: the corpus is empty: {cause}")
    if unvoted := [emotion for emotion in emotions if not counts.label_totals[emotion]]:
        raise EmolexError(f"{name}: nobody voted for {', '.join(unvoted)}; leave it out of --emotions")
    check_language(counts.terms, counts.frequencies()[:, 0], reading)

    terms, rows = counts.frequent_terms(min_count)
    scale = np.ones((len(rows), 1))
    if weighting == "tfidf":
        scale = inverse_document_frequency(counts.frequencies()[rows, 1], counts.tallies["documents"])
    if svd is None:
        m_we = counts.products()[rows].toarray() * scale
    else:
        m_wd, m_de = _whole_matrices(counts)
        m_we = smoothed_product(m_wd[rows].multiply(scale).tocsr(), m_de, svd)
    if empty := [emotion for emotion, total in zip(emotions, m_we.sum(axis=0), strict=True) if not total]:
        raise EmolexError(
            f"{name}: no term is left in the documents with votes for {', '.join(empty)}; "
            "use more documents, or loosen the settings"
        )
    # A word in every document has no tf-idf, so no row.
    kept = m_we.any(axis=1).nonzero()[0]
    card = Card(
        builder="votes",
        **vars(reading),
        settings={"weighting": weighting, "min_count": min_count, "wordnet": wordnet, "svd": svd},
        report=dict(counts.tallies),
    )
    return Lexicon([terms[i] for i in kept], emotions, normalize(m_we[kept]), np.ones(len(kept)), card=card)


def build_votes(
    corpora: Any,
    emotions: str | Sequence[str],
    *,
    text_column: str | None = None,
    terms: str = "token",
    lang: str = "en",
    segmenter: str | None = None,
    model: str | None = None,
    licence: str | None = None,
    **settings: Any,
) -> Lexicon:
    """Build a lexicon from tables of texts and vote counts or shares.

    corpora: a path, several paths, or a DataFrame.
    emotions: the vote columns; "love=num_loves" renames one.
    settings: ``weighting``, ``min_count``, ``wordnet``, ``svd``, ``jobs``, ``scheduler``, ``progress``,
        and the tables' ``encoding``, ``sheet``, ``delimiter`` and ``header``.
    """
    columns = parse_emotions(emotions)
    tables = open_tables(corpora, wanted=[text_column, *columns.values()], **take_options(settings))
    layouts = [
        (table, table.text_columns(text_column), list(map(table.column, columns.values())))
        for table in tables
    ]

    def documents() -> Iterator[Document]:
        for table, texts, votes in layouts:
            for line, row in table:
                yield table.joined_text(line, row, texts), read_votes(table, line, row, votes)

    name = tables[0].name if len(tables) == 1 else f"{tables[0].name} and {len(tables) - 1} more"
    reading = reading_for(lang, terms, segmenter, model)
    lexicon = from_documents(documents(), list(columns), reading, name=name, **settings)
    return lexicon.with_card(corpora=credit_files(corpora, licence))
