"""Find a lexicon by name or path, and recognise its format from its content."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..base.errors import EmolexError
from ..base.files import DATA, PathLike
from . import native
from .table import Lexicon

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ..tables.reading import TableOptions

BUNDLED = DATA / "lexicons"


def bundled_names() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob(f"*{native.SUFFIX}"))


def default_name(lang: str) -> str:
    if lang not in bundled_names():
        codes = ", ".join(name for name in bundled_names() if "_" not in name)
        raise EmolexError(
            f"no lexicon is bundled for the language {lang!r}, only for {codes}. Give the path of one as "
            "`lexicon`, or make one with `emolex build translated`."
        )
    return lang


def load(name_or_path: PathLike, **options: "Unpack[TableOptions]") -> Lexicon:
    """options: for a lexicon that is a table."""
    name = str(name_or_path)
    if isinstance(name_or_path, str) and name in bundled_names():
        return _load_bundled(name)
    path = Path(name).expanduser()
    try:
        if path.is_dir() or not path.exists():
            raise EmolexError(
                f"{name}: no such lexicon file, and no bundled lexicon ({', '.join(bundled_names())})"
            )
        if native.recognises(path):
            return native.read(path, name)
        from .foreign import read

        return read(path, **options)
    except OSError as error:
        raise EmolexError(f"{name}: cannot be read: {error.strerror}") from error


@lru_cache(maxsize=32)
def _load_bundled(name: str) -> Lexicon:
    lexicon = native.read(BUNDLED / f"{name}{native.SUFFIX}", name)
    for array in lexicon.arrays().values():
        array.flags.writeable = False  # every caller shares this object
    return lexicon
