"""From a path to lines of text: standard input, gzip, encodings, and the size limits."""

import atexit
import codecs
import gzip
import io
import logging
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import chardet

from ..base import limits
from ..base.errors import EmolexError

BATCH_CHARS = 400_000


class _Gunzip(gzip.GzipFile):
    """Stops at data that unpacks beyond the limits."""

    def read(self, size: int | None = -1) -> bytes:
        block, packed = super().read(size), self.fileobj.tell()  # type: ignore[union-attr]
        if self.tell() > min(limits.DECOMPRESSED_BYTES, 2**26 + packed * limits.COMPRESSION_RATIO):
            raise OSError(
                f"it unpacks to over {limits.COMPRESSION_RATIO} times its size or "
                f"{limits.DECOMPRESSED_BYTES >> 30} GiB, which is the limit"
            )
        return block


def note(notes: list[str], message: str) -> None:
    """Tell the user, once, of a decision that they would not assume."""
    if message not in notes:
        notes.append(message)
        logging.getLogger(__name__).info("%s", message)


class Source:
    """A file that can be read more than once. Standard input ("-") and pipes are copied to disk first."""

    def __init__(self, path: Path, encoding: str | None = None, notes: list[str] | None = None) -> None:
        self.path, self._named_encoding, self.notes = path, encoding, [] if notes is None else notes
        self.name = "standard input" if str(path) == "-" else str(path)
        self.suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        if str(path) != "-" and (path.is_dir() or not path.exists()):
            raise EmolexError(f"{path}: no such file")
        if str(path) == "-" or not path.is_file():
            with ExitStack() as stack:
                stream = sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
                copy = stack.enter_context(tempfile.NamedTemporaryFile(prefix="emolex-", delete=False))
                self.path = Path(copy.name)
                atexit.register(self.path.unlink, missing_ok=True)
                shutil.copyfileobj(stream, copy)

    @contextmanager
    def bytes(self) -> Iterator[IO[Any]]:
        try:
            with self.path.open("rb") as stream:
                yield _Gunzip(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream  # type: ignore[misc]
        except (OSError, EOFError, zlib.error) as error:
            raise EmolexError(f"{self.name}: cannot be read: {error}") from error

    @cached_property
    def encoding(self) -> str:
        if self._named_encoding:
            return self._named_encoding
        with self.bytes() as stream:
            # Plain ASCII tells nothing, so the sample is the first block with anything else in it.
            blocks = iter(lambda: stream.read(BATCH_CHARS) + stream.readline(BATCH_CHARS), b"")
            sample = next((block for block in blocks if not block.isascii() or 0 in block[:2]), b"")
        found = chardet.detect(sample, max_bytes=2 * BATCH_CHARS, prefer_superset=True)["encoding"] or "utf-8"
        if not found.lower().startswith("utf-8"):
            note(self.notes, f"{self.name}: read as {found}; if that is wrong, give --encoding")
        return found

    def blocks(self, longest: int = 0) -> Iterator[list[str]]:
        """The lines, each with its ending, in lists of about ``BATCH_CHARS``."""
        rest, done, data = "", 0, b"-"  # rest: a line whose end is still to come
        with self.bytes() as stream:
            try:
                "a".encode(self.encoding)  # refuses a codec that is not for text
                decode = codecs.getincrementaldecoder(self.encoding)().decode
                while data:
                    data = stream.read(max(BATCH_CHARS, len(rest)))
                    text = (rest + decode(data, not data)).removeprefix("" if done else "\ufeff")
                    block = io.StringIO(text, newline="").readlines() or [""]
                    if not done and "\0" in block[0]:
                        raise EmolexError(f"{self.name}, line 1: this is binary data, not text")
                    if len(text) > (longest or limits.TEXT_CHARS):
                        for n, line in enumerate(block, done + 1):
                            limits.check_text(len(line), f"{self.name}, line {n}: the line", longest)
                    rest = block.pop() if not text or (data and text[-1] != "\n") else ""
                    done += len(block)
                    yield from filter(None, [block])
            except LookupError as error:
                raise EmolexError(f"{self.name}: {error}") from error
            except UnicodeError as error:
                before = getattr(error, "object", b"")[: getattr(error, "start", 0)].count(b"\n")
                raise EmolexError(
                    f"{self.name}, line {done + before + 1}: this is not {self.encoding} text. "
                    "Save the file as UTF-8, or name its encoding with --encoding."
                ) from error

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(self.blocks())

    def sample(self, longest: int = 0) -> list[str]:
        """The first lines: enough to get past a title, but few if they are long."""
        return list(chain.from_iterable(islice(self.blocks(longest), 3)))[:300]

    def text(self, longest: int = 0) -> str:
        text = io.StringIO(newline="")
        for block in self.blocks(longest):
            text.writelines(block)
            limits.check_text(text.tell(), f"{self.name}: the text", longest)
        return text.getvalue()
