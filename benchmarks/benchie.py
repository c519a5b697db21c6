"""The BenchIE metric: a triple is right only if it equals an accepted form of a fact."""

import re
from collections.abc import Iterable, Sequence

from benchmarks.carb import f1

Form = tuple[re.Pattern[str], ...]  # subject, relation, object
Gold = dict[int, list[list[Form]]]  # each sentence's facts, and each fact's forms


def _pattern(slot: str) -> re.Pattern[str]:
    """Match the expansions of a slot, with a space after each token."""
    parts, group = [], None
    for token in slot.split():
        if group is None and "[" in token:
            group = ""
        word = re.escape(token.replace("[", "").replace("]", ""))
        if group is not None:
            group += word + " " if word else ""
            if "]" in token:
                parts.append(f"(?:{group})?")
                group = None
        elif "]" not in token:
            parts.append(word + " ")
    return re.compile("".join(parts) + (group or ""))


def read_gold(lines: Iterable[str]) -> Gold:
    gold: Gold = {}
    facts: list[list[Form]] = []
    for line in filter(None, map(str.strip, lines)):
        if line.startswith("sent_id:"):
            facts = gold.setdefault(int(line.split("\t")[0].removeprefix("sent_id:")), [])
        elif " --> " in line:
            if not facts:
                facts.append([])
            facts[-1].append(tuple(_pattern(slot) for slot in line.split(" --> ")[:3]))
        elif "Cluster" in line:
            facts.append([])
    return gold


def find(facts: list[list[Form]], triple: Sequence[str]) -> int | None:
    slots = ["".join(token + " " for token in slot.split()) for slot in triple]
    for number, forms in enumerate(facts):
        for form in forms:
            if len(form) == len(slots) and all(map(re.Pattern.fullmatch, form, slots)):
                return number
    return None


def score(gold: Gold, lines: Iterable[str]) -> dict[str, float]:
    """Each line is a sentence's number, a subject, a relation and an object."""
    found, wrong = set(), 0
    for line in filter(None, map(str.strip, lines)):
        sentence, *triple = line.split("\t")
        if int(sentence) in gold:
            fact = find(gold[int(sentence)], triple)
            if fact is None:
                wrong += 1
            else:
                found.add((int(sentence), fact))
    precision = len(found) / (len(found) + wrong) if found else 0.0
    recall = len(found) / sum(map(len, gold.values()))
    return {"precision": precision, "recall": recall, "f1": f1(precision, recall)}
