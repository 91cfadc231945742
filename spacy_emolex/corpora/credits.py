"""What a lexicon's card records about the files that it was built from."""

from typing import Any

from ..base.files import checksum, input_paths


def credit_files(corpora: Any, licence: str | None) -> list[dict[str, Any]]:
    """Names only: a card travels with its lexicon, and a full path would tell of the builder's machine."""
    return [
        {"name": path.name, "sha256": checksum(path), "licence": licence}
        for path in input_paths(corpora)[:1000]
        if path.is_file()
    ]
