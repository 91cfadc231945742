"""What the emotion is about: the mean emotions around each name in a table or a book."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from ..base import limits
from ..base.batches import batched_by_size
from ..base.errors import EmolexError, check_positive
from ..base.files import PathLike
from ..lexicon.table import Lexicon
from ..scoring.scorer import get_scorer
from ..scoring.wrong_language import check_tables
from ..tables.reading import open_tables, take_options
from ..tables.table import Table, in_batches
from . import books
from .about_mentions import SENTENCES, Mentions, Scores
from .about_models import Entities, Nouns, full_names, load_model
from .about_names import ListedNames, Names, read_names
from .about_result import About, Row
from .documents import Groups, counted, left_out_note
from .measures import Measures
from .statistics import check_level, mean_interval, samples

if TYPE_CHECKING:
    from spacy.language import Language

_WORDS = 5
_VARIANTS = 10


def _as_paragraphs(table: Table) -> Table:
    """A book without its licence and front matter, a paragraph a row. Other tables are unchanged."""
    if table.prose == "lines":
        lines = next(batched_by_size((row[0] for _, row in table), limits.TEXT_CHARS + 1), [])
        text = "\n".join(lines)
        if len(text) < limits.TEXT_CHARS and len(story := books.story(text)) < len(text):  # more is no book
            # Blank lines stand for what is skipped, so that the others keep their numbers.
            lines = [""] * text.count("\n", 0, text.rfind(story)) + story.split("\n")
            table = replace(table, batches=lambda: in_batches(enumerate(([line] for line in lines), 1)))
    return books.unwrapped(table)


@dataclass(frozen=True)
class _Subject:
    """One name with its variants. keys: as the finder gave them. spellings: the commonest first."""

    name: str
    keys: list[str]
    spellings: list[str]


def _subjects(mentions: Mentions, listed: bool) -> list[_Subject]:
    """The most mentioned first."""
    merged, keys = full_names(mentions.kinds), defaultdict(list)
    for key in mentions.numbers:
        keys[merged.get(key, key)].append(key)
    spellings = {key: sum((mentions.spellings[k] for k in own), Counter[str]()) for key, own in keys.items()}
    subjects: dict[str, _Subject] = {}
    for key in sorted(keys, key=lambda key: -spellings[key].total()):
        own = [s for s, _ in mentions.spellings[key].most_common()]
        name = key if listed else next((s for s in own if (" " in s) == (" " in key)), own[0])
        # A tagger may give one word two lemmas.
        others = subjects[name].keys if name in subjects else []
        shown = subjects[name].spellings if others else [s for s, _ in spellings[key].most_common(_VARIANTS)]
        subjects[name] = _Subject(name, others + keys[key], shown)
    return list(subjects.values())


def _rows(
    scores: Scores, subjects: list[_Subject], groups: list[str], measures: Measures, level: float
) -> list[Row]:
    """scores: numbered by these subjects and groups. A document counts once, by its mentions' mean."""
    cells, cell_of = np.unique(scores.names * len(groups) + scores.groups, return_inverse=True)
    pairs, pair_of = np.unique(scores.documents * len(cells) + cell_of, return_inverse=True)
    by_document, owners = samples(pair_of, scores.values, len(pairs)).mean, pairs % len(cells)
    means, low, high = mean_interval(samples(owners, by_document, len(cells)), level).values()
    names = [name + end for name in measures.names for end in ("", "_low", "_high")]
    numbers = np.stack([means, low, high], axis=2).reshape(len(cells), -1).tolist()
    documents, order = np.bincount(owners).tolist(), np.argsort(cell_of, kind="stable")
    merits = scores.parts * np.where(means[:, measures.lead] < 0, -1, 1).take(cell_of)
    rows = []
    for i, (start, end) in enumerate(pairwise([0, *np.bincount(cell_of).cumsum().tolist()])):
        subject, own = subjects[cells[i] // len(groups)], order[start:end]
        rows.append(
            {"name": subject.name, "group": groups[cells[i] % len(groups)]}
            | {"mentions": end - start, "documents": documents[i]}
            | dict(zip(names, numbers[i], strict=True))
            | {"words": measures.best_terms(scores.entries[own], merits[own], _WORDS)}
            | {"variants": subject.spellings}
        )
    return rows


def _quotes(mentions: Mentions, lead: str, heaps: list[list[tuple[str, int, bool]]], row: int) -> list[Row]:
    """heaps: for each row, the keys of its quotes."""
    quotes = sorted((quote for key in heaps[row] for quote in mentions.quotes.get(key, ())), reverse=True)
    found: dict[str, Row] = {}
    for quote in quotes:
        sentence = mentions.sentence(quote)
        found.setdefault(sentence, {"sentence": sentence, lead: quote.value, "source": quote.source})
    return list(found.values())[:SENTENCES]


def _name_notes(listed: ListedNames, mentions: Mentions) -> list[str]:
    notes = [
        f"{name!r} also stands {counted(count, 'time')} in small letters, which is taken for another word. "
        f"List it as {name.lower()!r} to count those."
        for name, count in listed.passed_over.most_common(3)
    ]
    if absent := [name for name in listed.names if name not in mentions.numbers]:
        notes.append(f"Never mentioned: {', '.join(absent[:10])}{', ...' * (len(absent) > 10)}.")
    return notes


def about(
    source: Any,
    lexicon: PathLike | Lexicon | None = None,
    *,
    entities: str | Sequence[str] | None = None,
    nouns: bool = False,
    names: Names | None = None,
    match_case: bool = False,
    text_column: str | None = None,
    by: str | None = None,
    groups: str | Sequence[str] | None = None,
    min_size: int = 1,
    emotions: str | Sequence[str] | None = None,
    level: float = 0.95,
    top: int = 20,
    model: "str | Language | None" = None,
    progress: bool = False,
    **settings: Any,
) -> About:
    """The emotion around each name: that of the words near it, which is not to say who feels it.

    source: tables, a DataFrame, a book, or a folder of texts.
    entities: the labels of the named entities to follow, such as "PERSON,ORG". nouns: follow noun phrases.
    names: follow these, with no model: "Ahab,Moby Dick=White Whale", a list, a dict of aliases, or a file.
    match_case: a listed name with capitals never matches small letters.
    by, groups, min_size: split by a column's groups, as in ``compare``.
    top: how many of the most mentioned names to print and draw.
    model: the spaCy pipeline for entities and nouns, or its name; by default the language's small one.
    settings: ``encoding``, ``sheet``, ``delimiter``, ``header``, and those of ``score``.
    """
    if bool(entities) + nouns + (names is not None) != 1:
        raise EmolexError("say what to follow, with one of --entities PERSON,ORG, --nouns and --names")
    check_level(level)
    check_positive(top=top, min_size=min_size)
    options = take_options(settings)
    scorer = get_scorer(lexicon, model=model if isinstance(model, str) else None, **settings)
    measures, found = Measures(scorer, emotions), Groups(by, groups)
    tables = list(map(_as_paragraphs, open_tables(source, wanted=[by, text_column], **options)))
    check_tables(tables, text_column, scorer)
    finder: ListedNames | Entities | Nouns
    if names is not None:
        finder = ListedNames(read_names(names), scorer, match_case)
    else:
        nlp = load_model(model, scorer.legend.lang)
        finder = Entities(nlp, entities) if entities else Nouns(nlp)
    mentions = Mentions(scorer, measures)
    mentions.read(found.documents(tables, text_column), finder.find, progress)

    kept, small = found.large_enough(min_size)
    notes = _name_notes(finder, mentions) if isinstance(finder, ListedNames) else []
    notes += [left_out_note(small)] * bool(small)
    if not any(np.isin(part.groups, kept).any() for part in mentions.scores):
        raise EmolexError(" ".join([f"{tables[0].name}: no mention was found.", *notes]))
    subjects = _subjects(mentions, listed=names is not None)
    subject_of, group_of = np.zeros(len(mentions.numbers), dtype=np.int64), np.full(len(found.names), -1)
    for i, subject in enumerate(subjects):
        subject_of[[mentions.numbers[key] for key in subject.keys]] = i
    group_of[kept] = np.arange(len(kept))
    scores = Scores(*map(np.concatenate, zip(*mentions.scores, strict=True)))
    scores = scores._replace(names=subject_of.take(scores.names), groups=group_of.take(scores.groups))
    scores = Scores(*(field[scores.groups >= 0] for field in scores))
    rows = _rows(scores, subjects, [found.names[i] for i in kept], measures, level)

    lead, keys = measures.names[measures.lead], {subject.name: subject.keys for subject in subjects}
    numbers = {found.names[i]: i for i in kept}
    heaps = [[(key, numbers[row["group"]], row[lead] > 0) for key in keys[row["name"]]] for row in rows]
    return About(
        level=level,
        emotions=measures.names,
        lead=lead,
        signed=measures.signed,
        groups={found.names[i]: found.sizes[i] for i in kept} if by else {},
        rows=rows if by else [{key: row[key] for key in row if key != "group"} for row in rows],
        quotes=partial(_quotes, mentions, lead, heaps),
        top=top,
        notes=notes,
    )
