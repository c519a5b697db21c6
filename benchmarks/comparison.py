"""python -m benchmarks.comparison DATA PYTHON: speed, memory and quality beside the peers'.

PYTHON is an interpreter that has en_core_web_sm, textacy and triplet-extract.
"""

import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import benchie, carb
from benchmarks.openie import numbered
from benchmarks.running import (
    KGBUILD,
    data_folder,
    lines,
    measured,
    medians,
    print_table,
    write_articles,
)

PEERS = Path(__file__).with_name("peers")
SLOW_STEP = 16  # the slow peers get every 16th article
GOAL = 2.0  # times textacy's speed


def _corenlp(scratch: Path) -> list[object]:
    goal = ("dependency:build-classpath", f"-Dmdep.outputFile={scratch / 'classpath'}")
    subprocess.run(
        ["mvn", "-q", "-B", "-f", str(PEERS / "pom.xml"), *goal], check=True, capture_output=True
    )
    return [
        "java",
        "-Xmx3g",
        "-Dfile.encoding=UTF-8",
        "-cp",
        (scratch / "classpath").read_text(),
        PEERS / "CoreNlp.java",
    ]


def _quality(name: str, command: list[object], data: Path, output: Path) -> tuple[float, float]:
    def rows(folder: Path, *view: str) -> list[str]:
        how = ("--pretokenized", "--format", *view) if name == "kgbuild" else ("--lines",)
        measured(*command, *how, folder / "sentences.txt", output=output)
        return lines(output)

    folder = data / "openie/carb"
    tuples = carb.score(
        carb.read(lines(folder / "gold.tsv"), True), carb.read(rows(folder, "tuples"), False)
    )
    folder = data / "openie/benchie"
    found = numbered(rows(folder, "triples", "--explicit"), lines(folder / "sentences.txt"))
    return 100 * tuples["f1"], 100 * benchie.score(
        benchie.read_gold(lines(folder / "gold.txt")), found
    )["f1"]


@click.command()
@data_folder
@click.argument("python", type=click.Path(exists=True))
@click.option("--slow/--no-slow", default=True, help="Also run triplet-extract and CoreNLP.")
def main(data: Path, python: str, slow: bool) -> None:
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        ours: list[object] = [*KGBUILD, "extract", "--jobs", "1"]
        script = (python, PEERS / "spacy_peers.py")
        rounds: dict[int, dict[str, list[object]]] = {
            1: {"kgbuild": ours} | {name: [*script, name] for name in ("textacy", "textacy-no-ner")}
        }
        if slow:
            rounds[SLOW_STEP] = {
                "kgbuild": ours,
                "triplet-extract": [*script, "triplet-extract"],
                "CoreNLP OpenIE": _corenlp(scratch),
            }
        for step, systems in rounds.items():
            words = write_articles(data, scratch / str(step), step=step)
            files = sorted((scratch / str(step)).iterdir())
            runs = {
                name: partial(measured, *command, *["--format=jsonl"] * (name == "kgbuild"), *files)
                for name, command in systems.items()
            }
            costs = medians(runs, 3 if step == 1 else 1)
            rows = [
                (
                    name,
                    cost.cpu_seconds,
                    f"{words / cost.cpu_seconds:,.0f}",
                    f"{cost.cpu_seconds / costs['kgbuild'].cpu_seconds:.2f}",
                    round(cost.megabytes),
                    *_quality(name, systems[name], data, scratch / "rows.tsv"),
                )
                for name, cost in costs.items()
            ]
            print_table(
                (
                    f"{len(files)} articles, {words:,} words",
                    "CPU s",
                    "Words per CPU s",
                    "Time against kgbuild",
                    "Peak MB",
                    "CaRB F1",
                    "BenchIE F1",
                ),
                rows,
            )
    print(f"Goal: textacy takes at least {GOAL} times as long.")


if __name__ == "__main__":
    main()
