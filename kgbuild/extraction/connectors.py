"""Read the connector that ties a facet to its fact (StuffIE, section 4.3)."""

from kgbuild.candidates import Link, Slot
from kgbuild.extraction.clauses import is_clause
from kgbuild.extraction.lexicon import CONNECTORS
from kgbuild.syntax import Word, in_order


def markers(word: Word, *deprels: str) -> list[Word]:
    """Give the prepositions or conjunctions that open a phrase, whole: "because of"."""
    found: list[Word] = []
    for marker in word.children:
        if marker.deprel in deprels and marker.xpos != "POS":
            found.append(marker)
            for part in marker.dependents("fixed", "conj") if marker.children else ():
                found += part.subtree()  # "on or near"
    return in_order(found) if len(found) > 1 else found


def name(words: list[Word]) -> str | None:
    return " ".join([word.lower for word in words]) or None


def clause_markers(head: Word) -> list[Word]:
    marks = markers(head, "mark")
    wh_words = [adverb for adverb in head.dependents("advmod") if adverb.xpos == "WRB"]
    return marks or wh_words[:1]


def opening(head: Word) -> str | None:
    """Name the connector that opens a clause, even one that it shares with a conjunct."""
    return name(clause_markers(head) or clause_markers(head.first_conjunct))


def measure_of(clause: Word) -> Word | None:
    """Give "days" in "two days after it sank", or "shortly": it belongs to the connector."""
    mark = clause.child("mark")
    if not mark or mark.lower not in ("after", "before"):
        return None
    measure = clause.child("obl:unmarked", "advmod")
    return measure if measure and measure.index < mark.index else None


def clause_link(head: Word) -> Link:
    words, measure = clause_markers(head), measure_of(head)
    lead = [word for word in measure.subtree() if word.upos != "PUNCT"] if measure else []
    return Link(name(words), (*lead, *words), Slot(head, clause=True))


def phrase_link(noun: Word) -> Link:
    words = markers(noun, "case") if noun.child("cop") else markers(noun, "case", "mark")
    inner = noun.child("nmod", "acl")
    if words and inner and not noun.child("amod", "nmod:poss", "compound", "conj"):
        closing = markers(inner, "case", "mark")
        if name([*words, noun, *closing]) in CONNECTORS["complex"]:
            whole = noun.sentence[words[0].index : closing[-1].index + 1]
            return Link(name(whole), tuple(whole), Slot(inner, inner.deprel == "acl"))
    measures = [  # "two days" in "two days after the vote"
        part
        for child in (*noun.children, *(c for marker in words for c in marker.children))
        if words and child.index < words[0].index and child.deprel.endswith(("advmod", "unmarked"))
        for part in child.subtree()
    ]
    return Link(name(words), tuple(in_order([*measures, *words])), Slot(noun))


def adverb_link(adverb: Word) -> Link:
    """Read "north of the river" as a connector and a detail, and "quietly" as a bare detail."""
    noun = adverb.child("obl", "nmod")
    if noun and noun.index > adverb.index and noun.child("case"):
        inner = phrase_link(noun)
        measures = [word for word in adverb.subtree() if word.index < adverb.index]
        words = (*(word for word in measures if word.upos != "PUNCT"), adverb, *inner.words)
        return Link(f"{adverb.lower} {inner.connector}", words, inner.detail)
    clause = adverb.child("advcl")
    if clause and is_clause(clause) and adverb.lower in ("long", "soon", "far"):
        words = tuple(adverb.sentence[adverb.subtree()[0].index : adverb.index + 2])
        return Link(f"as {adverb.lower} as", words, Slot(clause, clause=True))
    return phrase_link(adverb)
