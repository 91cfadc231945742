"""Whole commands on large inputs: time, start-up included, and peak memory."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from distributed import LocalCluster

from scripts import run
from scripts.figures.tables import markdown, publish

from . import inputs
from .timing import command


def main(root: Path) -> None:
    rows = []

    def record(job: str, cores: int, time: float, memory: float) -> None:
        rows.append({"Command": job, "Cores": cores, "Time": f"{time:.1f} s", "Memory": f"{memory:.0f} MB"})

    def measure(job: str, *arguments: object, cores: int = 1) -> None:
        record(job, cores, *command(*arguments, cores=cores))

    with tempfile.TemporaryDirectory() as name:
        table, posts, output = (Path(name) / file for file in ("in.csv", "posts.txt", "out.csv"))
        inputs.write_rows(root, table, 1_000_000)
        for cores in (1, 2):
            measure("`score`, a million rows", "score", table, "-o", output, cores=cores)
        with ThreadPoolExecutor() as pool:  # the most that the second core can give
            copies = [Path(name) / f"{n}.csv" for n in range(2)]
            both = list(pool.map(lambda copy: command("score", table, "-o", copy, "-j", 1, cores=2), copies))
        record("Two such one-process runs at once", 2, max(both)[0], sum(memory for _, memory in both))
        facebook = sorted((root / "facebook").glob("*.csv"))
        measure(
            "`score`, all the Facebook posts",
            "score",
            *facebook,
            "--text-column",
            "link_name,status_message",
            "-o",
            output,
            cores=2,
        )
        measure(
            "`arc`, Moby Dick, to PNG", "arc", root / "books/moby-dick.txt", "-o", output.with_suffix(".png")
        )
        for size, documents in (("13.5", 25_500), ("135", 255_000)):
            inputs.write_articles(root, table, documents)
            measure(
                f"`build votes`, {size} million words",
                "build",
                "votes",
                table,
                "-o",
                output,
                "--emotions",
                inputs.EMOTIONS,
            )
        for size, count in (("540,000 posts, 13.5", 540_000), ("5.4 million posts, 135", 5_400_000)):
            inputs.write_posts(root, posts, count)
            measure(f"`build emoticons`, {size} million words", "build", "emoticons", posts, "-o", output)
        local = output.read_bytes()
        with LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster:
            job = "The same on two Dask workers (the client's memory)"
            measure(
                job,
                "build",
                "emoticons",
                posts,
                "-o",
                output,
                "--scheduler",
                cluster.scheduler_address,
                cores=2,
            )
        if output.read_bytes() != local:
            raise RuntimeError("Dask gave another lexicon")
    publish({"speed-scale": rows})
    print(markdown(rows))


if __name__ == "__main__":
    run(main)
