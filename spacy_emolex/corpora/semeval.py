"""SemEval-2007 Task 14, Affective Text (Strapparava and Mihalcea), as it is published."""

import html
import re
from pathlib import Path

import numpy as np

from ..base.errors import EmolexError
from ..base.files import PathLike
from ..tables.streams import Source
from .labelled import Corpus

EMOTIONS = ["anger", "disgust", "fear", "joy", "sadness", "surprise"]


def read_semeval(folder: PathLike, split: str = "test") -> Corpus:
    """folder: the split's own folder, or one above it."""
    found = sorted(Path(folder).rglob("affectivetext_*.xml"))
    found = found if len(found) == 1 else [path for path in found if split in path.name]
    if not found:
        raise EmolexError(f"{folder}: found no affectivetext_{split}.xml in this folder")
    # The test file is not well-formed XML.
    headlines = dict(re.findall(r'<instance id="(\d+)">(.*?)</instance>', Source(found[0]).text(), re.DOTALL))
    gold = Source(found[0].with_suffix(".emotions.gold"))
    texts, rows = [], []
    for number, line in enumerate(gold.lines(), 1):
        if cells := line.split():
            if len(cells) != 7 or cells[0] not in headlines or not all(map(str.isdecimal, cells)):
                raise EmolexError(f"{gold.name}, line {number}: expected a headline's id and six scores")
            texts.append(html.unescape(headlines[cells[0]]))
            rows.append([int(cell) / 100 for cell in cells[1:]])
    if not rows:
        raise EmolexError(f"{gold.name}: the file is empty")
    return Corpus(found[0].stem, texts, EMOTIONS, np.array(rows, dtype=np.float32))
