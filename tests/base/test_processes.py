"""Workers on this machine's cores, and Dask on a real scheduler on loopback."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from functools import partial

import psutil
import pytest
from distributed import LocalCluster

from spacy_emolex import EmolexError, build_emoticons, build_votes, score_file
from spacy_emolex.base.processes import map_batches
from spacy_emolex.builders import counting
from spacy_emolex.tables import streams
from spacy_emolex.tables.reading import open_table
from spacy_emolex.tables.table import Table, in_batches

from ..conftest import SAMPLES


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None, silence_logs=50
    ) as made:
        yield made


def killing(table, cluster):
    """The table, but a worker is killed outright halfway through it."""

    def rows():
        for n, row in enumerate(table):
            if n == 450:
                os.kill(cluster.workers[0].pid, signal.SIGKILL)
            yield row

    return Table(table.name, table.columns, lambda: in_batches(rows()))


def scored(tables, *, folder, **settings):
    score_file(tables, folder / "out.csv", **settings)
    return (folder / "out.csv").read_bytes()


@pytest.mark.parametrize("kill", [False, True])
@pytest.mark.parametrize("job", ["votes", "emoticons", "score"])
def test_the_same_bytes_as_a_local_run(cluster, job, kill, tmp_path, monkeypatch, tiny):
    monkeypatch.setattr(counting, "BATCH_CHARS", 5000)
    monkeypatch.setattr(streams, "BATCH_CHARS", 5000)
    run = {
        "votes": lambda *a, **k: build_votes(*a, "anger,joy,fear", **k).to_bytes(),
        "emoticons": lambda *a, **k: build_emoticons(*a, **k).to_bytes(),
        "score": partial(scored, folder=tmp_path, lexicon=tiny),
    }[job]
    table = open_table(SAMPLES / ("posts.txt" if job == "emoticons" else "votes.csv"))
    cluster.wait_for_workers(2)
    first = killing(table, cluster) if kill else table
    assert run([first, table], scheduler=cluster.scheduler_address) == run([table, table])


def test_a_dead_scheduler_is_a_clear_error():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(EmolexError, match="no Dask scheduler answers"):
            build_votes(SAMPLES / "votes.csv", "joy,fear", scheduler=f"127.0.0.1:{unused.getsockname()[1]}")


def test_dask_is_needed_only_with_a_scheduler(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert len(build_votes(SAMPLES / "votes.csv", "joy,fear", jobs=2)) > 100
    with pytest.raises(EmolexError, match=r"\[dask\]"):
        build_votes(SAMPLES / "votes.csv", "joy,fear", scheduler="tcp://127.0.0.1:1")


@pytest.mark.parametrize("stop", ["ctrl-c", "ctrl-c twice", "kill", "kill a worker"])
def test_a_stopped_run_ends_promptly_and_leaves_the_old_output(write, tmp_path, stop):
    source, output = write("a.txt", "so very happy today\n" * 4_000_000), write("out.csv", "precious")
    with subprocess.Popen(
        [sys.executable, "-m", "spacy_emolex", "score", source, "-o", output, "-j", "2"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(path.stat().st_size for path in tmp_path.glob(".out*")):
            time.sleep(0.02)
        children = psutil.Process(process.pid).children()
        if stop == "kill a worker":
            max(children, key=lambda child: child.memory_info().rss).kill()
        elif stop == "kill":
            process.terminate()
        else:
            os.killpg(process.pid, signal.SIGINT)
        if stop == "ctrl-c twice":
            time.sleep(0.03)
            os.killpg(process.pid, signal.SIGINT)
        try:
            assert b"Traceback" not in process.communicate(timeout=20)[1]
        finally:
            process.kill()
    assert (process.returncode != 0, output.read_text()) == (True, "precious")
    assert sorted(os.listdir(tmp_path)) == ["a.txt", "out.csv"]


def dying(delay):
    threading.Timer(delay, os.kill, [os.getpid(), signal.SIGKILL]).start()
    return bytes(50_000_000)


@pytest.mark.parametrize("delay", [0.005, 0.05])
def test_a_worker_that_dies_while_it_sends_a_result(delay):
    with pytest.raises(EmolexError, match="a worker process died"):
        for _ in map_batches(dying, [delay] * 1000, jobs=2):
            pass
