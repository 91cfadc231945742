"""Run a function over batches, in order: here, on this machine's cores, or on a Dask cluster."""

import gc
import os
import pickle
import shutil
import signal
import socket
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, TypeVar

from .errors import EmolexError, check_positive, require

T = TypeVar("T")
_installed: list[Callable] = []
_WORKER_ENV = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}  # loky would take a long text for a leak, and warn


def tune_for_batches() -> None:
    """Only for a process of our own: a command, or a worker."""
    # Rows are many small lists with no cycles, which by default set off collection after collection.
    gc.freeze()
    gc.set_threshold(100_000)
    # Once glibc has freed a block this large, it keeps one batch's memory for the next. No page is touched.
    bytes(30 * 2**20)


def _put(value: Any, path: Path) -> Path:
    """Data goes between processes in files. A process killed halfway through a long message on the
    executor's shared pipe would leave the other end waiting for ever; a path is sent in one piece.
    """
    path.write_bytes(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
    return path


def _take(path: Path) -> Any:
    value = pickle.loads(path.read_bytes())
    path.unlink()
    return value


def _start_worker(job: Path, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_follow_parent, args=(parent, job.parent), daemon=True).start()
    _installed[:] = [pickle.loads(job.read_bytes())]
    tune_for_batches()


def _follow_parent(parent: int, folder: Path) -> None:
    """A worker whose parent was killed would otherwise wait for ever."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _run_installed(batch: Path) -> Path:
    return _put(_installed[0](_take(batch)), batch)


@contextmanager
def _children_ignore_interrupts() -> Iterator[None]:
    """A worker started in here gets no Ctrl-C, even while it is still importing."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # whose start would undo the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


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
        yield from _on_cores(job, batches, jobs)


def _on_cores(job: Callable[[Any], T], batches: Iterable[Any], jobs: int) -> Iterator[T]:
    from loky import ProcessPoolExecutor

    def submit(numbered: tuple[int, Any]) -> Any:
        path = _put(numbered[1], Path(folder, str(numbered[0])))
        with _children_ignore_interrupts():
            return pool.submit(_run_installed, path)

    with tempfile.TemporaryDirectory(prefix="emolex-", ignore_cleanup_errors=True) as folder:
        setup = _put(job, Path(folder, "job")), os.getpid()
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=setup, env=_WORKER_ENV)
        try:
            yield from map(_take, _in_order(submit, enumerate(batches), 3 * jobs))
        except BrokenExecutor as error:
            raise EmolexError(
                "a worker process died, perhaps for lack of memory; try fewer --jobs"
            ) from error
        finally:
            pool.shutdown(kill_workers=True)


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
