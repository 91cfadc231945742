"""Clocks and memory gauges."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil


def seconds(job: Callable[[], Any], repeats: int = 1, before: Callable[[], Any] = lambda: None) -> float:
    """The best of some runs."""
    times = []
    for _ in range(repeats):
        before()
        gc.collect()
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def pin(cores: int) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, range(cores))


def command(*arguments: object, cores: int = 1) -> tuple[float, float]:
    """An `emolex` command's seconds, and the peak megabytes of its processes, shared pages counted once."""
    start, peak = time.perf_counter(), 0
    line = [sys.executable, "-m", "spacy_emolex", *map(str, arguments)]
    with psutil.Popen(
        line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, preexec_fn=lambda: pin(cores)
    ) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                infos = [each.memory_full_info() for each in [process, *process.children(recursive=True)]]
                peak = max(peak, sum(getattr(info, "pss", info.rss) for info in infos))
                process.wait(0.5)
    if process.returncode:
        raise RuntimeError(f"failed: {line}")
    return time.perf_counter() - start, peak / 1e6


def in_new_process(setup: str, job: str, repeats: int = 5) -> float:
    code = f"import time\n{setup}\nstart = time.perf_counter()\n{job}\nprint(time.perf_counter() - start)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(repeats))
