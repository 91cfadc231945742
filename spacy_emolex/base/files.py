"""Paths in and out: bundled data, checksums, and writes that commit only on success."""

import hashlib
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from .errors import EmolexError

DATA = Path(__file__).parent.parent / "data"
_TEXT_FILES = (".txt", ".text", ".md")

PathLike = str | os.PathLike[str]


def checksum(path: Path, algorithm: str = "sha256") -> str:
    digest = hashlib.new(algorithm)
    with path.open("rb") as stream:
        while block := stream.read(2**20):
            digest.update(block)
    return digest.hexdigest()


def input_paths(data: Any) -> list[Path]:
    """The files behind an input: a path or several, with each folder's texts."""
    items = data if isinstance(data, list | tuple) else [data]
    paths = [Path(item) for item in items if isinstance(item, str | os.PathLike)]
    return [file for path in paths for file in (text_files(path) if path.is_dir() else [path])]


def text_files(folder: Path) -> list[Path]:
    """A folder's text files, with "2.txt" before "10.txt"."""
    files = [
        path
        for path in folder.rglob("*")
        if path.name.lower().removesuffix(".gz").endswith(_TEXT_FILES)
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if not files:
        raise EmolexError(f"{folder}: the folder holds no text files ({', '.join(_TEXT_FILES)})")
    return sorted(files, key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(20), path.as_posix()))


def distinct_names(paths: Sequence[PathLike], *, suffix: bool = True) -> list[str]:
    """The files' names, with as much of their folders and extensions as tells them apart."""
    whole = [Path(os.path.abspath(path)) for path in paths]
    forms = [] if suffix else [[path.with_name(_stem(path.name)) for path in whole]]
    for depth in range(1, max(len(path.parts) for path in whole)):
        for form in (*forms, whole):
            names = ["/".join(path.parts[1:][-depth:]) for path in form]
            if len(set(names)) == len(set(whole)):
                return names
    return list(map(str, whole))


def _stem(name: str) -> str:
    return Path(re.sub(r"(?i)(?<=.)\.gz$", "", name)).stem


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


def _open_descriptor(path: Path) -> int | None:
    """The descriptor that a path such as /dev/stdout stands for."""
    numbered = [int(path.name)] if path.parent.name == "fd" and path.name.isdecimal() else []
    for descriptor in (*numbered, 1, 2):
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def atomic_write(output: PathLike) -> Iterator[IO[bytes]]:
    """Write to a hidden neighbour, which takes the output's place only if the block succeeds."""
    check_output(output)
    if os.path.exists(output) and not os.path.isfile(output):
        with open(output, "wb") as device:  # a pipe or /dev/null must not be replaced
            yield device
        return
    if (descriptor := _open_descriptor(Path(output))) is not None:
        sys.stdout.flush()
        with open(descriptor, "wb", closefd=False) as redirected:  # opening it anew would undo a `>>`
            yield redirected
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
