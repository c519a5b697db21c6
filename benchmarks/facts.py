"""python -m benchmarks.facts DATA: counts on the news set, and a judged sample of its facts."""

import json
import random
from collections import Counter
from pathlib import Path

import click

from benchmarks.running import data_folder, kgbuild, print_calibration, print_table
from kgbuild.graph.document import arguments
from kgbuild.syntax import spell
from training.confidence.judged import fresh_facts, judged
from training.tables import tsv_rows

SAMPLE = Path(__file__).with_name("labels") / "facts.tsv"


def _counts(data: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    output = kgbuild("extract", data / "text_wikinews/docs.jsonl", "--format", "jsonl")
    for document in map(json.loads, output.strip().split("\n")):
        facts = document["facts"]
        facets = [facet for fact in facts for facet in fact["facets"]]
        counts.update(
            {
                "Sentences": len(document["sentences"]),
                "Sentences with no fact": len(document["sentences"])
                - len({f["sentence"] for f in facts}),
                "Facts": len(facts),
                "Asserted": sum(fact["asserted"] for fact in facts),
                "Nested in another fact": len(
                    {a["fact"] for f in facts for a in arguments(f) if "fact" in a}
                ),
                "From learned patterns": sum(fact["rule"].startswith("pattern") for fact in facts),
                "Facets": len(facets),
                "Facets with a label but Other": sum(facet["label"] != "Other" for facet in facets),
                "Facets labelled with confidence 0.8 or more": sum(
                    facet["confidence"] >= 0.8 for facet in facets
                ),
            }
        )
    return counts


@click.command()
@data_folder
@click.option(
    "--draw", type=int, metavar="SEED", help="Instead, print 100 asserted facts to judge."
)
def main(data: Path, draw: int | None) -> None:
    if draw is not None:
        asserted = [(key, fact) for key, fact in fresh_facts(data).items() if fact.asserted]
        for key, fact in random.Random(draw).sample(asserted, 100):
            print(*key, fact.text, spell(fact.origin.head.sentence), sep="\t")
        return
    print_table(
        ("News set", "Count"), [(name, f"{count:,}") for name, count in _counts(data).items()]
    )
    rows = tsv_rows(SAMPLE)
    means = [
        sum(int(row[column]) for row in rows) / len(rows)
        for column in ("true", "minimal", "informative")
    ]
    print_table(
        ("Facts judged", "True, %", "Minimal, %", "Informativeness, of 5"),
        [(len(rows), 100 * means[0], 100 * means[1], means[2])],
    )
    print_calibration([(fact.confidence, true) for fact, true in judged(data, SAMPLE)])


if __name__ == "__main__":
    main()
