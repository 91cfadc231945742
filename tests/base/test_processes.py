"""Dask, on a real scheduler and workers on loopback."""

import os
import signal
import socket
import sys
from functools import partial

import pytest
from distributed import LocalCluster

from spacy_emolex import EmolexError, build_emoticons, build_votes, score_file
from spacy_emolex.builders import counting
from spacy_emolex.reports import scored_file
from spacy_emolex.tables.reading import open_table
from spacy_emolex.tables.table import Table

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

    return Table(table.name, table.columns, rows)


def scored(tables, *, folder, **settings):
    score_file(tables, folder / "out.csv", **settings)
    return (folder / "out.csv").read_bytes()


@pytest.mark.parametrize("kill", [False, True])
@pytest.mark.parametrize("job", ["votes", "emoticons", "score"])
def test_the_same_bytes_as_a_local_run(cluster, job, kill, tmp_path, monkeypatch, tiny):
    monkeypatch.setattr(counting, "BATCH_CHARS", 5000)
    monkeypatch.setattr(scored_file, "_BATCH_CHARS", 5000)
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
