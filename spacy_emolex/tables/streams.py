"""From a path to lines of text: standard input, gzip, encodings, and the size limits."""

import atexit
import gzip
import io
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

import chardet

from ..base import limits
from ..base.errors import EmolexError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "gb18030", "big5"]
_BLOCK = 2**18


class _Gunzip(gzip.GzipFile):
    """Stops at data that unpacks beyond the limits."""

    def read1(self, size: int = -1) -> bytes:
        return self._checked(super().read1(size))

    def read(self, size: int | None = -1) -> bytes:
        return self._checked(super().read(size))

    def _checked(self, block: bytes) -> bytes:
        packed = self.fileobj.tell()  # type: ignore[union-attr]
        if self.tell() > min(limits.DECOMPRESSED_BYTES, 2**26 + packed * limits.COMPRESSION_RATIO):
            raise OSError(
                f"it unpacks to over {limits.COMPRESSION_RATIO} times its size or "
                f"{limits.DECOMPRESSED_BYTES >> 30} GiB, which is the limit"
            )
        return block


class Source:
    """A file that can be read more than once. Standard input ("-") and pipes are copied to disk first."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self.encoding = path, encoding
        self.name = "standard input" if str(path) == "-" else str(path)
        self.suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        if str(path) != "-" and not path.exists():
            raise EmolexError(f"{path}: no such file")
        if path.is_dir():
            raise EmolexError(f"{path}: expected a file, found a folder")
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
                packed = stream.peek(2)[:2] == b"\x1f\x8b"
                yield _Gunzip(fileobj=stream) if packed else stream  # type: ignore[misc]
        except (OSError, EOFError, zlib.error) as error:
            raise EmolexError(f"{self.name}: cannot be read: {error}") from error

    def _detect_encoding(self) -> str:
        with self.bytes() as stream:
            # ASCII is the same in every candidate, so the first block with anything else decides.
            sample = b""
            while sample.isascii() and b"\0" not in sample and (block := stream.read(_BLOCK)):
                sample = block + stream.readline(_BLOCK)
                if b"\n" not in sample:
                    break
        found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=2 * _BLOCK)["encoding"]
        return found or "utf-8"

    def lines(self) -> Iterator[str]:
        """The lines, each with its ending."""
        self.encoding = self.encoding or self._detect_encoding()
        with self.bytes() as stream:
            try:
                text = io.TextIOWrapper(stream, self.encoding, newline="")
            except LookupError as error:
                raise EmolexError(f"{self.name}: {error}") from error
            number = 0
            try:
                for number, line in enumerate(iter(partial(text.readline, limits.TEXT_CHARS + 2), ""), 1):
                    if len(line) > limits.TEXT_CHARS:
                        limits.check_text(len(line.rstrip("\r\n")), f"{self.name}, line {number}: the line")
                    if number == 1:
                        if "\0" in line:
                            raise EmolexError(f"{self.name}, line 1: this is binary data, not text")
                        line = line.removeprefix("\ufeff")
                    yield line
            except UnicodeError as error:
                before = getattr(error, "object", b"")[: getattr(error, "start", 0)].count(b"\n")
                raise EmolexError(
                    f"{self.name}, line {number + before + 1}: this is not {self.encoding} text. "
                    "Save the file as UTF-8, or name its encoding with --encoding."
                ) from error

    def text(self) -> str:
        parts, length = [], 0
        for line in self.lines():
            parts.append(line)
            length += len(line)
            if length > limits.TEXT_CHARS:
                limits.check_text(length, f"{self.name}: the text")
        return "".join(parts)
