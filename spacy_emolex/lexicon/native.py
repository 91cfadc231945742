"""The project's own lexicon file: a zip of JSON and raw float32. docs/lexicons.md gives the layout."""

import io
import json
import zipfile
import zlib
from math import prod
from pathlib import Path
from typing import IO, Any

import numpy as np

from ..base import limits
from ..base.errors import EmolexError
from .card import Card
from .table import ARRAYS, Lexicon, shape_of

VERSION = 2
SUFFIX = ".emolex"
_HEAD = "emolex.json"
_HEAD_BYTES = 2**24


def recognises(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        start = stream.read(64)
    return path.suffix == SUFFIX or (
        start.startswith(b"PK\x03\x04") and path.suffix.lower() not in (".xlsx", ".ods")
    )


def _packed(name: str, array: np.ndarray) -> dict[str, bytes]:
    """An array of few different values is stored as those, and a byte an element. It loads much faster."""
    values, codes = np.unique(array.astype("<f4").view("<u4"), return_inverse=True)
    if len(values) > 256:
        return {f"{name}.f32": array.astype("<f4").tobytes()}
    return {f"{name}.values.f32": values.tobytes(), f"{name}.u8": codes.astype(np.uint8).tobytes()}


def _unpacked(archive: zipfile.ZipFile, name: str, size: int) -> np.ndarray | None:
    if f"{name}.f32" in archive.namelist():
        return np.frombuffer(_member(archive, f"{name}.f32", 4 * size), dtype="<f4")
    if f"{name}.u8" in archive.namelist():
        values = np.frombuffer(_member(archive, f"{name}.values.f32", 4 * 256), dtype="<f4")
        return values.take(np.frombuffer(_member(archive, f"{name}.u8", size), dtype=np.uint8))
    return None


def to_bytes(lexicon: Lexicon) -> bytes:
    head: dict[str, Any] = {"format": VERSION, "emotions": lexicon.emotions, "card": lexicon.card.to_dict()}
    head["terms_are_keys"] = lexicon.keys == lexicon.terms
    members = {_HEAD: json.dumps(head, indent=1).encode(), "terms.json": json.dumps(lexicon.terms).encode()}
    if not head["terms_are_keys"]:
        members["keys.json"] = json.dumps(lexicon.keys).encode()
    for name, array in lexicon.arrays().items():
        members |= _packed(name, array)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name)  # dated 1980, so that equal lexicons are equal bytes
            member.create_system, member.external_attr = 3, 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def from_bytes(data: bytes, name: str) -> Lexicon:
    return read(io.BytesIO(data), name)


def read(file: Path | IO[bytes], name: str) -> Lexicon:
    try:
        with zipfile.ZipFile(file) as archive:
            return _read(archive)
    except EmolexError as error:
        raise EmolexError(f"{name}: {error}") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        TypeError,
        ValueError,
        RuntimeError,
    ) as error:
        raise EmolexError(f"{name}: the lexicon file is truncated or corrupt ({error})") from error


def _member(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    """Sizes are checked first, and no more than the stated size is unpacked."""
    member = archive.getinfo(name)
    if member.file_size > limit:
        raise EmolexError(f"{name} unpacks to {member.file_size:,} bytes, over the limit of {limit:,}")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _strings(values: Any) -> list[str]:
    if not isinstance(values, list) or set(map(type, values)) - {str}:
        raise TypeError("expected a list of names")
    return values


def _read(archive: zipfile.ZipFile) -> Lexicon:
    head = json.loads(_member(archive, _HEAD, _HEAD_BYTES))
    if head["format"] > VERSION:
        raise EmolexError(
            f"the file has format version {head['format']}, and this release reads up to {VERSION}. "
            "Upgrade spacy_emolex to open a newer file."
        )
    emotions = _strings(head["emotions"])
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    count = sizes["weights.u8"] if "weights.u8" in sizes else sizes["weights.f32"] // 4
    limits.check_lexicon(count, len(emotions))
    most_bytes = min(2**28, 2**20 + 256 * count)
    terms = _strings(json.loads(_member(archive, "terms.json", most_bytes)))
    arrays = {}
    for name in ARRAYS:
        shape = shape_of(name, count, len(emotions))
        if (array := _unpacked(archive, name, prod(shape))) is not None:
            arrays[name] = array.reshape(shape)
    lexicon = Lexicon(terms, emotions, card=Card.from_dict(head["card"]), **arrays)
    # Working the keys out would be a third of the time to a first result.
    if head.get("terms_are_keys"):
        vars(lexicon)["keys"] = terms
    elif "keys.json" in sizes:
        vars(lexicon)["keys"] = _strings(json.loads(_member(archive, "keys.json", 2 * most_bytes)))
        if len(lexicon.keys) != count:
            raise ValueError("a term has no key")
    return lexicon
