"""Find a clause's object (StuffIE, Algorithm 3) and its facets (section 4.3)."""

from collections.abc import Iterator

from kgbuild.candidates import Link, Slot
from kgbuild.extraction.clauses import SUBJECTS, folds, idiom, is_clause, is_verb, outer_copula
from kgbuild.extraction.connectors import (
    adverb_link,
    clause_link,
    markers,
    measure_of,
    name,
    phrase_link,
)
from kgbuild.extraction.lexicon import ADVERBS, NOUNS, VERBS, entry
from kgbuild.extraction.relatives import antecedent, gap, resolved
from kgbuild.extraction.speech import quoted_clause
from kgbuild.extraction.subjects import is_result
from kgbuild.syntax import Word


def small_clause(verb: Word) -> Word | None:
    """Give "fired" in "wanted him fired": the clause is the object, and "him" is its subject."""
    complement = verb.child("xcomp")
    takes_one = complement and verb.child("obj") and entry(verb) in VERBS["clause_object"]
    return complement if takes_one else None


def _dependents(head: Word) -> list[Word]:
    """Give a verb's dependents, with those that it shares: "[bought and] sold shares"."""
    if head.deprel != "conj" or not head.parent or head.child(*SUBJECTS):
        return head.children
    shared = ("obl", "obl:agent") if head.child("obj") else ("obj", "ccomp", "obl", "obl:agent")
    return head.children + [c for c in head.parent.dependents(*shared) if c.index > head.index]


def object_of(chain: tuple[Word, ...], predicate: tuple[Word, ...]) -> Slot | None:
    head = chain[-1]
    if not is_verb(head):
        return None if markers(head, "case") else _copular(head, predicate)
    if clause := small_clause(head):
        return Slot(clause, clause=True)
    found = {c.deprel: c for c in reversed(_dependents(head)) if c is not idiom(head)}
    if "obj" in found:
        return resolved(Slot(found["obj"]))
    if "iobj" in found and "ccomp" not in found and ("xcomp" in found or not quoted_clause(head)):
        return resolved(Slot(found["iobj"]))
    if complement := found.get("ccomp") or found.get("xcomp") or quoted_clause(head):
        return Slot(complement, is_clause(complement))
    missing = gap(chain[0])
    has_subject = chain[0].first_conjunct.child("nsubj")
    if missing and has_subject and not _stranded(head) and not _is_setting(missing):
        return missing
    return None


def _copular(head: Word, predicate: tuple[Word, ...]) -> Slot:
    """Give the predicate noun or adjective, less the words of the clause that UD hangs on it."""
    copulas = head.dependents("cop")
    before = copulas[-1].index if copulas and copulas[-1].index < head.index else -1
    clausal = (c for c in head.children if c in predicate or c.index < before)
    return resolved(Slot(head, without=tuple(clausal)))


def _stranded(verb: Word) -> Word | None:
    return next((c for c in verb.dependents("obl") if c.upos == "ADP"), None)


def _is_setting(noun: Slot) -> bool:
    return noun.word.lemma in NOUNS["time"] or noun.word.lemma in NOUNS["circumstance"]


def links_of(
    chain: tuple[Word, ...], predicate: tuple[Word, ...], object_: Slot | None
) -> list[Link]:
    head = chain[-1]
    used = {*predicate, *outer_copula(head), *([object_.word] if object_ else [])}
    used.update(filter(None, map(measure_of, chain)))
    if small_clause(head):
        used.update(head.dependents("obj"))
    links = [
        link._replace(detail=resolved(link.detail))
        for governor in chain
        for child in _dependents(governor)
        if child not in used and not folds(child)
        for link in _links(child, governor)
    ]
    if not is_verb(head) and (case := markers(head, "case")):  # "is in Paris"
        link = phrase_link(head)
        detail = link.detail if link.detail.word is not head else _copular(head, predicate)
        words = tuple(word for word in link.words if word not in predicate) or tuple(case)
        links.append(Link(link.connector, words, detail))
    if (missing := gap(chain[0])) and (stranded := _stranded(head)):
        links.append(Link(stranded.lower, (stranded,), missing))
    return sorted(links, key=lambda link: (link.words or (link.detail.word,))[0].index)


def _links(child: Word, governor: Word) -> Iterator[Link]:
    match child.deprel:
        case "iobj":
            yield Link("to", (), Slot(child))
        case "obl" | "obl:agent" | "obl:unmarked" | "obl:tmod" | "obl:npmod":
            if child.upos != "ADP" and not _is_in_object(child, governor):
                yield phrase_link(child)
        case "advcl" | "ccomp" | "xcomp":
            if not is_clause(child):
                yield phrase_link(child)
            elif not is_result(child):
                yield clause_link(child)
        case "advmod" if child.xpos == "WRB":
            setting = antecedent(governor) if child.lower in ("where", "when") else None
            if setting and not setting.clause:
                yield Link(name([child]), (), setting)
        case "advmod" if not _is_in_object(child, governor):
            link = adverb_link(child)
            if link.connector or child.lower not in ADVERBS["discourse"]:
                yield link


def _is_in_object(modifier: Word, head: Word) -> bool:
    """Say whether a modifier belongs to a predicate adjective or noun: "is [ten years] old"."""
    if is_verb(head):
        return False
    copula = head.child("cop")
    return (copula.index if copula else head.head) < modifier.index < head.index
