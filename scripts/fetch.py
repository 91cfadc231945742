"""Get the corpora that project.yml lists, and fail on a missing file or a wrong checksum."""

import io
import shutil
import tarfile
from pathlib import Path
from typing import IO
from urllib.request import urlopen

from weasel.util import load_project_config

from spacy_emolex import EmolexError
from spacy_emolex.base.files import atomic_write, checksum

from . import run

FOLDER = Path("assets/corpora")


def _member(source: IO[bytes], name: str) -> IO[bytes]:
    with tarfile.open(fileobj=source, mode="r|gz") as archive:
        for member in archive:
            if Path(member.name).name == name and (stream := archive.extractfile(member)):
                return io.BytesIO(stream.read())
    raise FileNotFoundError(f"the archive has no {name}")


def fetch(destination: Path, origin: str | Path, expected: str | None) -> None:
    """A bad file is never kept, so the next run fetches it again."""
    if destination.is_file() and expected in (None, checksum(destination, "md5")):
        return
    destination.parent.mkdir(parents=True, exist_ok=True)
    try:
        with origin.open("rb") if isinstance(origin, Path) else urlopen(origin, timeout=60) as source:  # noqa: SIM117
            with atomic_write(destination) as stream:
                packed = str(origin).endswith(".tar.gz") and ".tar" not in destination.suffixes
                shutil.copyfileobj(_member(source, destination.name) if packed else source, stream)
    except (OSError, tarfile.TarError) as error:
        raise EmolexError(f"{origin}: could not be fetched: {error}") from error
    found = checksum(destination, "md5")
    if expected not in (None, found):
        destination.unlink()
        raise EmolexError(f"{origin}: wrong checksum: expected {expected}, found {found}")


def main(source: str) -> None:
    """SOURCE is "urls", or a folder laid out like assets/corpora."""
    project = load_project_config(Path.cwd())
    assets = [*project["assets"], *project["vars"]["repositories"].values()]
    for asset in assets:
        destination = Path(asset["dest"])
        if source != "urls":
            origin = Path(source) / destination.relative_to(FOLDER)
            fetch(destination, origin, asset.get("checksum") or asset["local_checksum"])
            continue
        if "checksum" not in asset:
            print(f"{asset['url']} has no fixed checksum, so its figures may differ a little.")
        fetch(destination, asset["url"], asset.get("checksum"))
    print(f"{len(assets)} files are in {FOLDER}.")


if __name__ == "__main__":
    run(main)
