"""Facts for people to read, in StuffIE's notation and in NestIE's."""

from collections.abc import Callable, Iterator
from itertools import groupby

from kgbuild.facts import Extraction, Fact, Phrase, Role


def qualifiers(fact: Fact) -> str:
    """Say why a fact is not asserted."""
    marks = ["negated"] * fact.negated + [fact.modality] * bool(fact.modality)
    if fact.cue:
        speaker = fact.attributed_to
        marks.append(f"{fact.cue}: {speaker.spelt}" if speaker else fact.cue)
    return f"  [{', '.join(map(str, marks))}]" if marks else ""


def _by_sentence(extraction: Extraction, lines_of: Callable[[Fact], Iterator[str]]) -> str:
    lines = []
    for index, facts in groupby(extraction.facts, lambda fact: fact.sentence):
        start, end = extraction.sentences[index]
        lines.append(" ".join(extraction.document.text[start:end].split()))
        lines += [*(line for fact in facts for line in lines_of(fact)), ""]
    return "".join(line + "\n" for line in lines)


def _role(role: Role) -> str:
    days = "..".join(dict.fromkeys((role.date_from or "", role.date_to or "")))
    amount = "" if role.amount is None else f"{role.amount:.15g} {role.unit or ''}"
    return f"  {role.label} {days or amount}".rstrip()


def stuffie(extraction: Extraction) -> str:
    numbers = {fact: number for number, fact in enumerate(extraction.facts, 1)}
    marks = {
        reference.mention: f"<ref#{numbers[reference.antecedent]}{reference.antecedent_slot[0]}>"
        for references in extraction.references.values()
        for reference in references
    }

    def show(argument: Phrase | Fact | None) -> str:
        if isinstance(argument, Fact):
            return f"#{numbers[argument]}"
        return argument.spelt + marks.get(argument, "") if argument else "_"

    def lines_of(fact: Fact) -> Iterator[str]:
        triple = f"{show(fact.subject)}; {fact.predicate.wording}; {show(fact.object)}"
        yield f"  #{numbers[fact]}: <{triple}>{qualifiers(fact)}"
        for facet in fact.facets:
            link = f"{facet.connector or '_'}; {show(facet.detail)}"
            yield f"      <{link}>{_role(extraction.roles[facet])}"

    return _by_sentence(extraction, lines_of)


def nestie(extraction: Extraction) -> str:
    """Each facet is a proposition about its fact's: (P1, after, P2)."""
    numbers, count = {}, 0
    for fact in extraction.facts:
        numbers[fact] = count + 1
        count += 1 + len(fact.facets)

    def show(argument: Phrase | Fact | None) -> str:
        if isinstance(argument, Fact):
            return f"P{numbers[argument]}"
        return argument.spelt if argument else "∅"

    def lines_of(fact: Fact) -> Iterator[str]:
        triple = f"{show(fact.subject)}, {fact.predicate.wording}, {show(fact.object)}"
        yield f"  {show(fact)}: ({triple}){qualifiers(fact)}"
        for number, facet in enumerate(fact.facets, numbers[fact] + 1):
            link = f"{show(fact)}, {facet.connector or '∅'}, {show(facet.detail)}"
            yield f"  P{number}: ({link}){_role(extraction.roles[facet])}"

    return _by_sentence(extraction, lines_of)
