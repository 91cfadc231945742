"""Progress on standard error."""

import sys

from tqdm import tqdm


def progress_bar(description: str, unit: str, *, show: bool, total: int | None = None) -> tqdm:
    """On standard error, once a job has run for a second. A log file gets a line every ten."""
    interval = 0.2 if sys.stderr.isatty() else 10
    return tqdm(
        desc=description,
        unit=f" {unit}",
        total=total,
        disable=not show,
        delay=1,
        leave=False,
        position=0,
        mininterval=interval,
    )
