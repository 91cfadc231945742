"""Group a stream by size, so that a batch's memory does not depend on how long its items are."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")


def batched_by_size(items: Iterable[T], limit: int, size: Callable[[Any], int] = len) -> Iterator[list[T]]:
    """Lists of consecutive items, each closed once its sizes reach the limit."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item) + 1
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
