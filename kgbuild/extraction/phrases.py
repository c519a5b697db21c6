"""Grow a head word into its phrase (StuffIE, Algorithm 5; NestIE, section 4.3)."""

from collections.abc import Callable

from kgbuild.candidates import Slot
from kgbuild.extraction.clauses import is_clause, is_verb
from kgbuild.extraction.lexicon import NOUNS
from kgbuild.syntax import Word

Keep = Callable[[Word], bool]  # which of the modifiers after a noun are part of its phrase

_BEFORE = frozenset(
    {"det", "det:predet", "amod", "compound", "nummod", "nmod:poss", "nmod:desc", "advmod", "flat"}
    | {"nmod", "nmod:unmarked", "obl:unmarked", "nmod:npmod", "obl:npmod", "goeswith"}
)
_GLUED = frozenset({"flat", "fixed", "compound", "goeswith", "nummod", "nmod:desc", "compound:prt"})
_AFTER = frozenset({"nmod", "nmod:unmarked", "nmod:tmod", "nmod:npmod", "amod", "det"})
_OF_A_CLAUSE = frozenset({"obj", "iobj", "obl", "obl:agent", "obl:unmarked", "xcomp", "ccomp"})
_PAIRS = {"(": ")", "[": "]", "“": "”", "‘": "’", "``": "''", "`": "'", '"': '"', "'": "'"}
_PAIRS |= {"-LRB-": "-RRB-"}
_SETS_OFF = frozenset({",", "(", "-LRB-", "[", "--", "—", "–", ":", ";"})
_NOT = ("not", "n't", "n’t", "never")
_QUANTIFIERS = frozenset({"all", "every", "any", "no", "each", "only", "most", "those", "few"})


def is_name(word: Word) -> bool:
    return word.upos == "PROPN" or (
        word.name != "O" and word.upos == "NOUN" and word.form[0].isupper()
    )


def in_one_name(first: Word, last: Word) -> bool:
    between = first.sentence[first.index + 1 : last.index + 1]
    return first.name != "O" and all(word.name[0] == "I" for word in between)


def first_word(word: Word) -> Word:
    while word.children and word.children[0].index < word.index:
        word = word.children[0]
    return word


def is_set_off(modifier: Word) -> bool:
    """Say whether a comma, a dash or a bracket comes before a modifier."""
    first = first_word(modifier)
    return first.form in _SETS_OFF or first.sentence[first.index - 1].form in _SETS_OFF


def is_generic(noun: Word) -> bool:
    """Say whether a phrase means something else without the clause that restricts it."""
    specifiers = noun.dependents("det", "det:predet", "nummod", "nmod:poss", "amod")
    if noun.upos in ("PRON", "DET") or any(w.lower in _QUANTIFIERS for w in specifiers):
        return True
    if any(w.xpos == "JJS" or "NumType=Ord" in w.feats or w.lower == "last" for w in specifiers):
        return True
    if noun.has("det", ("a", "an")) and noun.parent and noun.parent.has("advmod", _NOT):
        return True  # "did not want a doctor who..."
    return noun.upos == "NOUN" and not noun.child("det", "nummod", "nmod:poss", "cop")


def is_needed(modifier: Word) -> bool:
    """Keep what a fact's argument needs to stay true, and leave the rest to facts of its own."""
    head, deprel = modifier.parent, modifier.deprel
    if head is None:
        return False
    if in_one_name(head, modifier):
        return True
    if is_set_off(modifier):
        return is_address(modifier)
    if deprel in ("acl", "acl:relcl"):
        there = head.deprel == "nsubj" and head.parent and head.parent.has("expl", ("there",))
        needed = is_generic(head) or (head.kind == "time" and head.upos == "NOUN")
        return needed or (deprel == "acl" and bool(there or modifier.child("mark")))
    if deprel in _OF_A_CLAUSE or deprel in ("advcl", "advmod"):
        return not head.child("cop") and (
            deprel != "advmod" or is_verb(head) or not head.child("case")
        )
    return deprel in _AFTER or (deprel == "appos" and head.name_type != "person")


def is_address(modifier: Word) -> bool:
    """Say whether a modifier only completes a place or a date: "Murray, Utah", "May 5, 2019"."""
    head = modifier.parent
    if head is None or modifier.deprel not in ("appos", "nmod:unmarked", "nmod:tmod", "nummod"):
        return False
    if modifier.child("det", "case") or first_word(modifier).form in ("(", "-LRB-"):
        return False
    if head.kind == "time" and modifier.kind == "time":
        return True
    is_year = modifier.upos == "NUM" and len(modifier.form) == 4 and head.name_type != "person"
    return is_year or head.name_type == modifier.name_type == "place"


def phrase(slot: Slot, keep: Keep = is_needed, joint: bool = False) -> list[Word]:
    """Give a stretch of words around a slot's head. A joint phrase takes in its conjuncts."""
    head = slot.word
    if not head.children and head.name == "O":
        return [head]
    start = head.index
    for child in reversed([child for child in head.children if child.index < head.index]):
        if child in slot.without or (child.deprel not in _BEFORE and child.deprel != "punct"):
            if joint and child.deprel == "cc:preconj":
                start = child.index
            if child.deprel not in ("conj", "cc", "appos", "dep") or is_set_off(child):
                break
        elif child.deprel != "punct" and not (child.lemma == "not" and head.deprel == "conj"):
            start = first_word(child).index
    end = _end(head, keep, joint, slot.without)
    sentence = head.sentence
    while start and _continues_name(sentence[start], sentence[start - 1], slot):
        start -= 1
    while end + 1 < len(sentence) and _continues_name(sentence[end + 1], sentence[end + 1], slot):
        end += 1
    end -= end > head.index and sentence[end].upos == "CCONJ"
    return trimmed(sentence[start : end + 1]) or [head]


def _continues_name(later: Word, added: Word, slot: Slot) -> bool:
    """Keep a name whole where the tree cuts it."""
    inside = later.name[0] == "I" and later.name_type == later.sentence[later.index - 1].name_type
    return inside and not is_verb(added) and added not in slot.without and added.deprel != "case"


def _end(head: Word, keep: Keep, joint: bool, without: tuple[Word, ...] = ()) -> int:
    end = head.index
    if not head.children or head.children[-1].index < end:
        return end
    after = [child for child in head.children if child.index > end and child.deprel != "punct"]
    last_glued = max(
        (c.index for c in after if c.deprel in _GLUED and not is_set_off(c)), default=0
    )
    for child in after:
        if child in without:
            break
        if child.deprel == "conj":
            wanted = (joint and not (is_clause(child) and not is_verb(head))) or in_one_name(
                head, child
            )
        elif child.xpos == "POS":
            wanted = head.deprel != "nmod:poss"
        else:
            wanted = keep(child)
        if not wanted and child.index > last_glued:
            break
        if any(word.upos != "PUNCT" for word in head.sentence[end + 1 : first_word(child).index]):
            break
        whole = child.deprel in ("acl", "acl:relcl", "advcl", "ccomp", "xcomp")
        end = _end(child, _within_clause if whole else keep, joint=True)
    return end


def _within_clause(modifier: Word) -> bool:
    return not is_set_off(modifier) or is_address(modifier) or modifier.deprel == "ccomp"


def trimmed(words: list[Word]) -> list[Word]:
    """Drop the punctuation at both ends, but close the brackets and quotes that stay open."""
    inner = [word.index for word in words if word.upos != "PUNCT"]
    if len(inner) in (0, len(words)):
        return words if inner else []
    sentence, start, end = words[0].sentence, inner[0], inner[-1] + 1
    marks = [word.form for word in sentence[start:end] if word.upos == "PUNCT"]
    for opener, closer in _PAIRS.items() if marks else ():
        odd = opener == closer and marks.count(opener) % 2
        surplus = marks.count(opener) - marks.count(closer)
        if (odd or surplus > 0) and end < len(sentence) and sentence[end].form == closer:
            end += 1
        elif (odd or surplus < 0) and start and sentence[start - 1].form == opener:
            start -= 1
    return sentence[start:end]


def is_honorific(word: Word) -> bool:
    return word.lower.rstrip(".") in NOUNS["honorifics"]


def titles(name: Word) -> list[Word]:
    """Give the heads of the titles before a person's name: "President" in "President Aquino"."""
    if not is_name(name) or name.child("nmod:desc", "compound") is None:
        return []
    return [
        child
        for child in name.dependents("nmod:desc", "compound")
        if child.index < name.index
        and not is_honorific(child)
        and child.name_type != "person"
        and not in_one_name(child, name)
        and (name.name_type == "person" or (child.deprel == "nmod:desc" and name.name == "O"))
    ]


def without_titles(slot: Slot) -> Slot:
    found = titles(slot.word)
    return Slot(slot.word, without=(*slot.without, *found)) if found else slot


def apposed(noun: Word) -> list[Word]:
    """Give a noun's appositions, and a person's name that the tree hangs on a title."""
    if noun.child("appos", "flat") is None:
        return []
    titled = noun.kind == "person" and noun.name_type != "person"
    return [
        child
        for child in noun.children
        if child.index > noun.index
        and (
            child.deprel == "appos"
            or (titled and child.deprel == "flat" and child.name == "B-person")
        )
    ]


def named(slot: Slot) -> Slot:
    """Prefer the name to its description: "Ada" for "the pilot, Ada,"."""
    word = slot.word
    name = next(iter(apposed(word)), None)
    if not name or name in slot.without or word.child("cop") or not describes(word, name):
        return slot
    return Slot(name)


def describes(noun: Word, name: Word) -> bool:
    """Say whether `noun` is a description of the name that is in apposition to it."""
    if (
        noun.upos == "NUM"
        or not is_name(name)
        or name.kind == "time"
        or noun.kind == "time"
        or name.child("case")
    ):
        return False
    if first_word(name).form in ("(", "-LRB-") or in_one_name(noun, name):
        return False
    if name.name_type == "person":
        return (noun.name == "O" and noun.upos == "NOUN") or (
            noun.name_type != "person" and noun.kind == "person"
        )
    return (
        noun.upos == "NOUN"
        and not is_name(noun)
        and (noun.kind == "person") == (name.kind == "person")
    )
