"""python -m benchmarks.openie DATA: CaRB and BenchIE development scores, beside the peers'."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import click

from benchmarks import benchie, carb
from benchmarks.running import data_folder, kgbuild, lines, print_table

TUNED_BENCHIE = 60  # rules were written with these first sentences, and CaRB's even ones, in view

Scores = dict[str, dict[str, float]]


def _extract(sentences: Path, *options: str) -> list[str]:
    return kgbuild("extract", "--pretokenized", sentences, "--format", *options).splitlines()


def numbered(rows: list[str], sentences: list[str]) -> Iterator[str]:
    numbers = {" ".join(sentence.split()): at for at, sentence in enumerate(sentences, 1)}
    for sentence, _, relation, subject, object_ in (row.split("\t") for row in rows):
        yield f"{numbers[sentence]}\t{subject}\t{relation}\t{object_}"


def carb_scores(folder: Path) -> Scores:
    gold = carb.read(lines(folder / "gold.tsv"), gold=True)
    ours = carb.read(_extract(folder / "sentences.txt", "tuples"), gold=False)
    held_out = dict(list(gold.items())[1::2])
    scores = {
        "kgbuild": carb.score(gold, ours),
        "kgbuild, held-out half": carb.score(held_out, ours),
    }
    for peer in sorted(folder.glob("peers/*.tsv")):
        scores[peer.stem] = carb.score(gold, carb.read(lines(peer), gold=False))
    return scores


def benchie_scores(folder: Path) -> Scores:
    gold = benchie.read_gold(lines(folder / "gold.txt"))
    rows = _extract(folder / "sentences.txt", "triples", "--explicit")
    ours = list(numbered(rows, lines(folder / "sentences.txt")))
    held_out = {number: facts for number, facts in gold.items() if number > TUNED_BENCHIE}
    scores = {
        "kgbuild": benchie.score(gold, ours),
        "kgbuild, held-out 40": benchie.score(held_out, ours),
    }
    for peer in sorted(folder.glob("peers/*.tsv")):
        scores[peer.stem] = benchie.score(gold, lines(peer))
    return scores


@click.command()
@data_folder
def main(data: Path) -> None:
    expected = json.loads((data / "openie/expected_scores.json").read_text())
    for name, measure in (("carb", carb_scores), ("benchie", benchie_scores)):
        scores = measure(data / "openie" / name)
        for peer, figures in expected[name].items():
            for metric, value in figures.items():
                if not math.isclose(scores[peer][metric], value, abs_tol=1e-6):
                    raise click.ClickException(
                        f"{name} scorer: {peer} {metric} is {scores[peer][metric]}, not {value}"
                    )
        ranked = sorted(scores.items(), key=lambda item: -item[1]["f1"])
        rows = [(system, *(100 * value for value in found.values())) for system, found in ranked]
        print_table((name, *scores["kgbuild"]), rows)


if __name__ == "__main__":
    main()
