"""Run a function over batches, in order: here, on this machine's cores, or on a Dask cluster."""

import os
import signal
import socket
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import parent_process
from typing import Any, TypeVar

from .errors import EmolexError, check_positive, require

T = TypeVar("T")
_installed: list[Callable] = []


def _start_worker(job: Callable) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _installed[:] = [job]
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A worker whose parent was killed would otherwise wait for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run_installed(batch: Any) -> Any:
    return _installed[0](batch)


def _run(job: Callable, batch: Callable) -> Any:
    return job(batch())


class _Opaque:
    """Hides a batch from Dask, which would search every cell of it for task keys."""

    def __init__(self, batch: Any) -> None:
        self.batch = batch

    def __call__(self) -> Any:
        return self.batch


def _in_order(submit: Callable[[Any], Any], batches: Iterable[Any], window: int) -> Iterator[Any]:
    """Keep only a few batches in flight, so that memory does not follow the input."""
    pending: deque = deque()
    for batch in batches:
        pending.append(submit(batch))
        while len(pending) > window:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def map_batches(
    job: Callable[[Any], T], batches: Iterable[Any], *, jobs: int = 1, scheduler: str | None = None
) -> Iterator[T]:
    """``job`` is pickled once a worker, so it may keep caches. Its results must not depend on them."""
    check_positive(jobs=jobs)
    if scheduler is not None:
        yield from _on_dask(job, batches, scheduler)
    elif jobs == 1:
        yield from map(job, batches)
    else:
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(job,))
        try:
            yield from _in_order(lambda batch: pool.submit(_run_installed, batch), batches, 3 * jobs)
        except BrokenExecutor as error:
            raise EmolexError(
                "a worker process died, perhaps for lack of memory; try fewer --jobs"
            ) from error
        finally:
            pool.shutdown(cancel_futures=True)


def _on_dask(job: Callable[[Any], T], batches: Iterable[Any], scheduler: str) -> Iterator[T]:
    distributed = require("distributed", "dask", "--scheduler")
    try:
        # Dask retries a dead address for a long time, and leaves a traceback behind.
        socket.create_connection(distributed.comm.get_address_host_port(scheduler), timeout=10).close()
        client = distributed.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise EmolexError(f"no Dask scheduler answers at {scheduler} ({error})") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
            # A task, unlike scattered data, is made again when the worker that held it dies.
            shared = client.submit(_Opaque(job), pure=False)
            window = 2 + 3 * sum(client.nthreads().values())
            yield from _in_order(
                lambda batch: client.submit(_run, shared, _Opaque(batch), pure=False), batches, window
            )
        except (distributed.KilledWorker, distributed.CancelledError, TimeoutError, ImportError) as error:
            raise EmolexError(f"the Dask cluster at {scheduler} could not do the job: {error}") from error
