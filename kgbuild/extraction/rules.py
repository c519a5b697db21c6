"""The rules, each named after the construction that it reads."""

from collections.abc import Callable, Iterator

from kgbuild.candidates import Candidate, Link, Slot
from kgbuild.extraction.clauses import (
    OUTER_SUBJECTS,
    chain_of,
    idiom,
    is_clause,
    is_content,
    is_passive,
    is_verb,
    outer_copula,
    predicate_words,
)
from kgbuild.extraction.complements import links_of, object_of, small_clause
from kgbuild.extraction.conjuncts import conjuncts
from kgbuild.extraction.connectors import markers, name
from kgbuild.extraction.lexicon import entry
from kgbuild.extraction.patterns import learned_patterns
from kgbuild.extraction.phrases import (
    apposed,
    describes,
    first_word,
    in_one_name,
    is_address,
    is_name,
    is_set_off,
    titles,
)
from kgbuild.extraction.relatives import resolved
from kgbuild.extraction.subjects import subject_of
from kgbuild.syntax import Sentence, Word

SURE_ARC = 0.9  # below this, half the appositions that join two kinds of thing are wrong

Rule = Callable[[Sentence], Iterator[Candidate]]


def clause(sentence: Sentence) -> Iterator[Candidate]:
    """Read each verb or copula, with its subject, object and facets."""
    for head in filter(is_content, sentence.words):
        chain = chain_of(head)
        predicate = predicate_words(chain)
        if not predicate:
            continue
        subject, rule = subject_of(chain[0])
        object_ = object_of(chain, predicate)
        links = links_of(chain, predicate, object_)
        passive = is_passive(head)
        agent = next((link for link in links if passive and _is_agent(link)), None)
        lemma = _lemma(head, passive and not agent)
        others = tuple(link for link in links if link is not agent)
        yield Candidate(
            rule, head, lemma, subject, object_, others, predicate, chain, passive, agent
        )


def _is_agent(link: Link) -> bool:
    noun = link.words[0].parent if link.connector == "by" and link.words else None
    return noun is not None and noun.deprel == "obl:agent" and noun.kind != "time"


def _lemma(head: Word, agentless: bool) -> str:
    if not is_verb(head):
        return "be"
    if noun := idiom(head):
        return f"{head.lemma} {noun.lower}"
    before = head.sentence[max(head.index - 2, 0) : head.index]
    hyphenated = len(before) == 2 and before[1].form == "-" and before[0].parent is head
    prefix = f"{before[0].lower}-" if hyphenated and before[1].end_char == head.start_char else ""
    if agentless:
        return f"be {prefix}{head.lower}{entry(head)[len(head.lemma) :]}"
    return prefix + entry(head)


def clausal_predicate(sentence: Sentence) -> Iterator[Candidate]:
    """Read "the plan is to sell" as (the plan; is; #sell)."""
    for head, subject in sentence.arcs(*OUTER_SUBJECTS):
        if copula := outer_copula(head):
            verb = head.dependents("cop")[0]
            slots = resolved(Slot(subject)), Slot(head, is_clause(head))
            yield Candidate("clausal_predicate", verb, "be", *slots, (), tuple(copula), (verb,))


def verbless_clause(sentence: Sentence) -> Iterator[Candidate]:
    """Read "considers him a threat" as having the object (him; be; a threat)."""
    for verb, noun in sentence.arcs("obj"):
        complement = small_clause(verb)
        if complement and not is_clause(complement):
            subject = resolved(Slot(noun))
            yield Candidate("verbless_clause", complement, "be", subject, Slot(complement))


def apposition(sentence: Sentence) -> Iterator[Candidate]:
    """Read "Ada, a pilot" and "the pilot, Ada" as (Ada; be; pilot)."""
    for first, second in ((noun, other) for noun in sentence.heads for other in apposed(noun)):
        if second.kind != first.kind and second.arc_probability < SURE_ARC:
            continue
        if describes(first, second):
            # After its own name, "the union FGTB, the Institute" goes on as a list.
            if not first.child("cop") and second is apposed(first)[0]:
                others = () if first.xpos in ("NNS", "NNPS") else second.dependents("conj")
                slots = Slot(second, without=tuple(others)), Slot(first, without=(second,))
                yield Candidate("apposition", second, "be", *slots)
        elif _is_description(second, first):
            yield Candidate(
                "apposition", second, "be", Slot(first, without=(second,)), Slot(second)
            )


def _is_description(noun: Word, of: Word) -> bool:
    if noun.upos not in ("NOUN", "PROPN", "NUM") or of.upos not in ("NOUN", "PROPN"):
        return False
    if noun.child("nummod") and of.child("nummod"):  # the next item of a list of counts
        return False
    if noun.upos == "NUM" and not noun.child("nmod"):  # "Ada, 36" gives an age, not a kind
        return False
    if is_address(noun) or in_one_name(of, noun) or "time" in (noun.kind, of.kind):
        return False
    if noun.child("case", "cop") or not is_set_off(noun) or first_word(noun).form == ":":
        return False
    if first_word(noun).form in ("(", "-LRB-"):  # mostly another name, a measure or a reference
        return noun.has("det", ("a", "an", "the")) and not is_name(noun)
    if is_name(noun) and is_name(of):
        return (of.name_type == "person" != noun.name_type and noun.kind == "person") or noun.has(
            "det", ("the", "a")
        )
    return True


def title(sentence: Sentence) -> Iterator[Candidate]:
    """Read "CIA Director Ada Orlo" as (Ada Orlo; be; CIA Director)."""
    for word in sentence.heads:
        found = titles(word)
        if found and (found[-1].deprel == "nmod:desc" or found[-1].kind == "person"):
            later = (c for c in word.dependents("nmod") if not in_one_name(word, c))
            shared = found[-1].xpos in ("NNS", "NNPS")  # "Senators Orlo and Lind"
            others = () if shared else word.dependents("conj")
            subject = Slot(word, without=(*found, *others, *later))
            yield Candidate("title", found[-1], "be", subject, Slot(found[-1]))


def examples(sentence: Sentence) -> Iterator[Candidate]:
    """Read "metals, such as tin" as (metals; include; tin)."""
    for first, member in sentence.arcs("nmod"):
        if name(markers(member, "case")) in ("including", "such as"):
            group = [word for word in conjuncts(first) if word.index < member.index][-1:]
            if group and group[0].xpos in ("NNS", "NNPS"):
                subject = Slot(group[0], without=(member,))
                yield Candidate("examples", member, "include", subject, Slot(member))


WRITTEN_RULES: tuple[Rule, ...] = (
    clause,
    clausal_predicate,
    verbless_clause,
    apposition,
    title,
    examples,
)
RULES = (*WRITTEN_RULES, learned_patterns)
