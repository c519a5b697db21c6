"""python -m benchmarks.cases FILE...: check worked examples.

Each line of a file is JSON: a `text`, and rows of [subject, predicate, rest] that some fact `must`
match, or that no asserted fact may match (`must_not_assert`). Each part is a substring.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from benchmarks.running import lines
from kgbuild import pipeline
from kgbuild.facts import Document
from kgbuild.graph.document import as_json
from kgbuild.options import Options


def faults(case: dict[str, Any]) -> Iterator[str]:
    document = as_json(pipeline.run(Document("case", case["text"]), Options()))
    names = {entity["id"]: entity["name"] for entity in document["entities"]}
    facts = {fact["id"]: fact for fact in document["facts"]}

    def words(argument: dict[str, Any] | None) -> str:
        if argument and "fact" in argument:
            return " ".join(parts(facts[argument["fact"]]))
        return f"{argument['text']} {names[argument['entity']]}" if argument else ""

    def parts(fact: dict[str, Any]) -> tuple[str, str, str]:
        rest = map(words, (fact["object"], *(facet["detail"] for facet in fact["facets"])))
        predicate = f"{fact['predicate']['text']} {fact['predicate']['lemma']}"
        return words(fact["subject"]), predicate, " ".join(rest)

    def matches(row: list[str], fact: dict[str, Any]) -> bool:
        return all(
            want.lower() in part.lower() for want, part in zip(row, parts(fact), strict=True)
        )

    for row in case["must"]:
        if not any(matches(row, fact) for fact in facts.values()):
            yield f"lacks {row}"
    for row in case["must_not_assert"]:
        if any(matches(row, fact) for fact in facts.values() if fact["asserted"]):
            yield f"asserts {row}"


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    cases = [json.loads(line) for file in files for line in lines(file)]
    failed = 0
    for case in cases:
        if found := list(faults(case)):
            failed += 1
            print(f"{case['kind']}: {'; '.join(found)}")
    print(f"{len(cases) - failed} of {len(cases)} cases hold")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
