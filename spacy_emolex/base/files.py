"""Paths in and out: bundled data, checksums, and writes that commit only on success."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from .errors import EmolexError

DATA = Path(__file__).parent.parent / "data"

PathLike = str | os.PathLike[str]


def checksum(path: Path, algorithm: str = "sha256") -> str:
    digest = hashlib.new(algorithm)
    with path.open("rb") as stream:
        while block := stream.read(2**20):
            digest.update(block)
    return digest.hexdigest()


def check_output(output: PathLike | None, inputs: Iterable[PathLike | None] = ()) -> None:
    """Refuse, before any long work, an output that cannot be written or that is an input."""
    if output is None:
        return
    path = Path(output)
    if path.is_dir():
        raise EmolexError(f"{path}: the output is a folder; give a file name")
    if not path.parent.is_dir():
        raise EmolexError(f"{path}: the folder {path.parent} does not exist")
    for source in inputs:
        if source is not None and path.is_file() and os.path.exists(source) and path.samefile(source):
            raise EmolexError(f"{path}: the output would overwrite the input; choose another name")


@contextmanager
def atomic_write(output: PathLike) -> Iterator[IO[bytes]]:
    """Write to a hidden neighbour, which takes the output's place only if the block succeeds."""
    check_output(output)
    if os.path.exists(output) and not os.path.isfile(output):
        with open(output, "wb") as device:  # a pipe or /dev/null must not be replaced
            yield device
        return
    path = Path(output).resolve()
    partial = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.part")
    try:
        with partial.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, partial)
            yield stream
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(output: PathLike, text: str) -> None:
    with atomic_write(output) as stream:
        stream.write(text.encode("utf-8", "replace"))
