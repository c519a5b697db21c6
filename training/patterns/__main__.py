"""python -m training.patterns DATA"""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click

from kgbuild import pipeline
from kgbuild.candidates import Candidate
from kgbuild.extraction.matcher import Pattern
from kgbuild.extraction.patterns import FILE, Learned
from kgbuild.extraction.rules import WRITTEN_RULES
from kgbuild.facts import Document, stable_id
from kgbuild.options import Options
from kgbuild.syntax import spell
from training.patterns.bootstrap import read_pairs, with_classes, witnesses
from training.tables import tsv_rows

JUDGEMENTS = Path(__file__).with_name("judgements.tsv")
MIN_JUDGED, TO_JUDGE, MIN_PRECISION = 8, 10, 0.8
HEADER = """\
# Patterns bootstrapped from entailment pairs by `python -m training.patterns DATA`.
# arcs:      the dependencies to match; `node=a|b` holds a node to those word classes
# template:  the fact that a match gives: subject; predicate; object; facet
# support:   the entailing pairs that it was learned from
# matches:   the facts that it adds to the written rules' on the news set
# precision: the share that is true of `judged` of those facts, drawn at random and model-labelled
"""

Found = dict[str, Candidate]  # by the article and the offsets of the match


def bootstrap(data: Path) -> Iterator[tuple[Learned, int]]:
    """Give the patterns between nouns. The written rules already read all that has a verb."""
    found = witnesses(list(read_pairs(data)))
    click.echo(f"{len(found)} patterns in the entailment pairs", err=True)
    for (shape, template), matches in sorted(found.items()):
        nominal = all(w.upos in ("NOUN", "PROPN") for w in matches[0].values() if w.children)
        seen_enough = len(matches) > 1 or (" arg2 " in template and "slot" not in shape)
        verbless = template.startswith("arg1; be") and "rel" not in template
        if (
            verbless
            and nominal
            and seen_enough
            and (arcs := with_classes(shape, template, matches))
        ):
            yield (
                Learned(stable_id(shape, template)[:6], Pattern.read(arcs), template),
                len(matches),
            )


def _ends(candidate: Candidate) -> tuple[object, ...]:
    return candidate.lemma, *(slot.word for slot in candidate.slots[:2])


def new_facts(data: Path, patterns: list[Learned]) -> dict[str, Found]:
    found: dict[str, Found] = defaultdict(dict)
    with (data / "text_wikinews/docs.jsonl").open(encoding="utf-8") as file:
        for article in map(json.loads, file):
            for sentence in pipeline.parse(Document("", article["text"]), Options()):
                known = {_ends(candidate) for rule in WRITTEN_RULES for candidate in rule(sentence)}
                for learned, top in ((p, word) for word in sentence.words for p in patterns):
                    for match, candidate in learned.propose(top):
                        if _ends(candidate) not in known:
                            offsets = (str(match[node].start_char) for node in sorted(match))
                            found[learned.name][":".join((article["id"], *offsets))] = candidate
    return found


def _ask(name: str, facts: Found, judged: set[str]) -> None:
    """Print a random draw of a pattern's facts, as rows for the judgements file."""
    rest = sorted(facts.keys() - judged)
    for key in random.Random(name).sample(rest, max(0, min(TO_JUDGE - len(judged), len(rest)))):
        fact = facts[key]
        at = [slot.word.index for slot in fact.slots]
        context = spell(fact.head.sentence[max(0, min(at) - 4) : max(at) + 4])
        first, *others = (slot.word.form for slot in fact.slots)
        how = [link.connector or "" for link in fact.links]
        click.echo(f"{name}\t{key}\t{' '.join((first, fact.lemma, *how, *others))}\t{context}")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Rebuild the patterns file, and print the matches that still need a judgement."""
    supports = {learned.name: (learned, n) for learned, n in bootstrap(data)}
    found = new_facts(data, [learned for learned, _ in supports.values()])
    rows = tsv_rows(JUDGEMENTS)
    entries = []
    for name, (learned, support) in supports.items():
        facts = found[name]
        verdicts = {
            r["match"]: r["true"] == "1"
            for r in rows
            if r["pattern"] == name and r["match"] in facts
        }
        if len(facts) >= TO_JUDGE and len(verdicts) < MIN_JUDGED:
            _ask(name, facts, set(verdicts))
        if (
            len(verdicts) >= MIN_JUDGED
            and (precision := sum(verdicts.values()) / len(verdicts)) >= MIN_PRECISION
        ):
            entry: dict[str, object] = {
                "name": name,
                "arcs": learned.pattern.text,
                "template": learned.template,
            }
            entry |= {
                "support": support,
                "matches": len(facts),
                "judged": len(verdicts),
                "precision": round(precision, 2),
            }
            entries.append(
                "".join(f"{key} = {json.dumps(value)}\n" for key, value in entry.items())
            )
    FILE.write_text("\n[[pattern]]\n".join([HEADER, *entries]), encoding="utf-8")
    click.echo(f"{len(supports)} join nouns, and {len(entries)} of those are kept", err=True)


main()
