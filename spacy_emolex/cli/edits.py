"""The options that change a lexicon for one command: ``--exclude``, ``--add`` and ``--shifters``."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ..base.errors import EmolexError
from ..base.files import check_output
from ..base.languages import AUTO
from .options import with_options

if TYPE_CHECKING:
    from ..lexicon.table import Lexicon


def _listed(text: str | None) -> list[str]:
    return [item for part in (text or "").split(",") if (item := part.strip())]


@dataclass(frozen=True, kw_only=True)
class Edits:
    exclude: Annotated[str | None, Option(help="Terms to leave out, joined by commas.")] = None
    add: Annotated[
        Path | None, Option(help="A table of your own terms: `term`, and a column an emotion.")
    ] = None
    shifters: Annotated[
        str | None, Option(help="Words that act like a known negator or intensifier: hella=very,nae=not.")
    ] = None

    def likenesses(self) -> dict[str, dict[str, str]]:
        """The shifters, as ``Lexicon.edit`` takes them."""
        found = {}
        for pair in _listed(self.shifters):
            word, _, known = map(str.strip, pair.rpartition("="))
            if not word or not known:
                raise EmolexError(
                    f"--shifters takes pairs such as hella=very, joined by commas; found {pair!r}"
                )
            found[word] = {"like": known}
        return found

    def load(self, name: str | None, lang: str | None, *outputs: Path | None, **options: Any) -> "Lexicon":
        """The lexicon with these edits. ``outputs`` are checked not to be its files."""
        from ..lexicon.loading import default_name, load

        for output in outputs:
            check_output(output, [name, self.add])
        lexicon = load(default_name(lang or "en") if name is None else name, **options)
        lexicon = lexicon.edit(exclude=_listed(self.exclude), add=load(self.add) if self.add else None)
        return lexicon.edit(add=self.likenesses(), lang=lang) if self.shifters else lexicon

    def load_unless_auto(self, name: str | None, lang: str | None, output: Path | None) -> "Lexicon | None":
        """As ``load``, but ``None`` if each text's language is to choose."""
        if lang != AUTO:
            return self.load(name, lang, output)
        for option, value in {"lexicon": name, **vars(self)}.items():
            if value:
                raise EmolexError(
                    f"--lang auto uses the bundled lexicons as they are, so it takes no --{option}"
                )
        return None


edits_lexicon = with_options("edits", Edits)
