"""What tells one lexicon from another, for a report or for the card of one that is made from it."""

import hashlib
from pathlib import Path
from typing import Any

from ..base.files import PathLike, checksum
from ..lexicon import native
from ..lexicon.loading import BUNDLED, bundled_names
from ..lexicon.table import Lexicon


def credit_lexicon(source: PathLike | Lexicon, loaded: Lexicon) -> dict[str, Any]:
    """sha256: of its file, or of the file that ``save`` would write. version: of the release that made it."""
    name, path = loaded.card.name or "unnamed", None
    if isinstance(source, str) and source in bundled_names():
        name, path = source, BUNDLED / f"{source}{native.SUFFIX}"
    elif not isinstance(source, Lexicon):
        name, path = Path(source).name, Path(source).expanduser()
    if path is not None and path.is_file():
        digest, is_own = checksum(path), native.recognises(path)
    else:
        digest, is_own = hashlib.sha256(loaded.to_bytes()).hexdigest(), True
    return {"name": name, "sha256": digest, "version": loaded.card.version if is_own else None}
