"""python -m benchmarks.ingesting DATA: what the store, a second core and a larger corpus cost."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.running import (
    KGBUILD,
    Cost,
    data_folder,
    measured,
    medians,
    print_table,
    write_articles,
)

Row = tuple[str, str, str]
MEMORY_CAP = "ulimit -v 2097152"


def _ratio(what: str, one: float, two: float, goal: str, unit: str = "s") -> Row:
    return what, f"{one / two:.2f} ({one:.1f} {unit} / {two:.1f} {unit})", goal


def _ingest(*arguments: str) -> Cost:
    return measured(*KGBUILD, "ingest", *arguments)


def _first_ingest() -> Cost:
    shutil.rmtree("graph.kg", ignore_errors=True)
    return _ingest("news", "--jobs", "2")


def _news(data: Path, tenfold: bool) -> Iterator[Row]:
    write_articles(data, Path("news"))
    extract = partial(measured, *KGBUILD, "extract", "news", "--format", "jsonl", "--jobs")
    runs = {jobs: partial(extract, jobs) for jobs in "12"}
    one, two, first = medians({**runs, "ingest": _first_ingest}).values()
    yield _ratio("`extract`, one core against two", one.seconds, two.seconds, "at least 1.8")
    yield _ratio("`ingest` against `extract`", first.seconds, two.seconds, "at most 1.3")
    yield _ratio(
        "Nothing changed, against the first `ingest`",
        _ingest("news").seconds,
        first.seconds,
        "under 0.05",
    )
    Path("news/new.txt").write_text(
        Path("news/wikinews-0001.txt").read_text(encoding="utf-8"), encoding="utf-8"
    )
    yield _ratio(
        "One article added, against the same", _ingest("news").seconds, first.seconds, "under 0.1"
    )
    export = measured(*KGBUILD, "export", "graph.ttl")
    yield _ratio("`export` as Turtle, against `extract`", export.seconds, two.seconds, "under 1")
    if tenfold:
        for copy in range(10):
            shutil.copytree("news", f"ten/{copy}")
        large = _ingest("ten", "-g", "ten.kg", "--jobs", "2")
        yield _ratio(
            "Ten copies of the set, time for each",
            large.seconds / 10,
            first.seconds,
            "at most 1.15",
        )
        yield _ratio(
            "Ten copies, peak memory", large.megabytes, first.megabytes, "at most 1.5", "MB"
        )


def _extremes(data: Path) -> Iterator[Row]:
    write_articles(data, Path("wikipedia"), "text_wikipedia")
    prose = "\n\n".join(
        path.read_text(encoding="utf-8") for path in sorted(Path("wikipedia").iterdir())
    )
    words = [word for word in prose[:2_000_000].lower().split() if word.isalpha()]
    inputs: dict[str, Callable[[int], str]] = {
        "A 5 MB document": lambda part: prose[: 5_000_000 // part],
        "100,000 words with no punctuation": lambda part: " ".join(words[: 100_000 // part]),
        "A 200-item conjunction": lambda part: (
            f"Ada sold {', '.join(f'item{n}' for n in range(200 // part))} and tin."
        ),
    }
    for number, (name, make) in enumerate(inputs.items()):
        costs = []
        for part in (1, 10):
            Path("input.txt").write_text(make(part), encoding="utf-8")
            command = (*KGBUILD, "ingest", "input.txt", "-g", f"{number}-{part}.kg")
            costs.append(measured("sh", "-c", f'{MEMORY_CAP}; exec "$@"', "sh", *command))
        yield _ratio(
            f"{name} ({costs[0].megabytes:.0f} MB peak), against a tenth",
            costs[0].seconds,
            costs[1].seconds,
            "about 10 at most",
        )


@click.command()
@data_folder
@click.option("--tenfold", is_flag=True, help="Also ingest ten times the news set.")
@click.option("--extremes", is_flag=True, help="Instead, ingest extreme documents in 2 GB.")
def main(data: Path, tenfold: bool, extremes: bool) -> None:
    data = data.resolve()
    os.environ.pop("KGBUILD_GRAPH", None)  # never touch a real graph
    with TemporaryDirectory() as scratch, chdir(scratch):
        print_table(
            ("Measure", "Ratio", "Goal"), _extremes(data) if extremes else _news(data, tenfold)
        )


if __name__ == "__main__":
    main()
