"""Find clauses and their compound predicates (StuffIE, Algorithm 4)."""

from kgbuild.extraction.lexicon import ADVERBS, VERBS, entry
from kgbuild.syntax import Word, in_order

SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass")
OUTER_SUBJECTS = ("nsubj:outer", "csubj:outer")
AUXILIARIES = ("aux", "aux:pass", "cop")
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_FLOATING = ("all", "both", "each")  # after a list of subjects, they hold of no single one
_CLAUSE_SIGNS = (*SUBJECTS, "cop")
_CLAUSAL = frozenset(
    {"root", "ccomp", "xcomp", "advcl", "advcl:relcl", "acl", "acl:relcl", "parataxis", "list"}
    | {"csubj", "csubj:pass", "csubj:outer"}
)
_OF_THE_CLAUSE = (
    ADVERBS["negating"] | ADVERBS["possible"] | ADVERBS["reporting"] | ADVERBS["clausal"]
)


def is_verb(word: Word) -> bool:
    return word.upos in ("VERB", "AUX")


def is_clause(word: Word) -> bool:
    if not word.children and word.deprel not in ("conj", "xcomp", "advcl"):
        return False
    if word.name_type == "other" and word.form.istitle() and word.deprel != "root":
        return False  # a word of a title, as in "A Star Is Born"
    if word.child(*_CLAUSE_SIGNS):
        return True
    first = word.first_conjunct
    if is_verb(word):
        return first.deprel in _CLAUSAL or (first is not word and is_clause(first))
    return word.upos == "ADJ" and word.deprel == "xcomp" and word.child("xcomp") is not None


def is_passive(verb: Word) -> bool:
    if verb.xpos not in ("VBN", "VBD"):
        return False
    if verb.child("aux:pass", "nsubj:pass", "obl:agent"):
        return True
    if verb.xpos == "VBD":
        return False
    helpers = auxiliaries(verb)
    if helpers:
        return helpers[-1].lemma != "have"
    return "Voice=Pass" in verb.feats or verb.first_conjunct.deprel in ("acl", "advcl", "xcomp")


def outer_copula(head: Word) -> list[Word]:
    """Give the "is" of "the plan is to sell", which UD hangs on "sell", with its auxiliaries."""
    copula = head.child("cop") if head.child(*OUTER_SUBJECTS) else None
    if not copula:
        return []
    return [
        child
        for child in head.dependents(*AUXILIARIES, "advmod")
        if child.index <= copula.index + (child.lemma == "not")
    ]


def auxiliaries(head: Word) -> list[Word]:
    """Give a verb's auxiliaries, with those that it shares: "was [arrested and] charged"."""
    own = head.dependents(*AUXILIARIES)
    if own and (outer := outer_copula(head)):
        own = [child for child in own if child not in outer]
    first = head.parent if head.deprel == "conj" else None
    if not first or head.child(*SUBJECTS) or (own[0] if own else head).xpos in FINITE:
        return own
    shared = auxiliaries(first)
    form = (own[0] if own else head).xpos
    for at in reversed(range(len(shared))):
        if form in _takes(shared[at]):
            return shared[: at + 1] + own
    return own


def _takes(auxiliary: Word) -> tuple[str, ...]:
    return {"be": ("VBN", "VBG"), "get": ("VBN",), "have": ("VBN",)}.get(auxiliary.lemma, ("VB",))


def folds(complement: Word) -> bool:
    """Say whether an open complement and its governor tell of one event: "failed to sell"."""
    governor = complement.parent
    if complement.deprel != "xcomp" or not governor or not is_clause(complement):
        return False
    if governor.child("obj", "iobj") or not is_clause(governor):
        return False
    return not reports(governor) or is_passive(governor)


def reports(verb: Word) -> bool:
    """Say whether a verb of speech or thought reports even an infinitive: "claims to own"."""
    key = entry(verb)
    return key in VERBS["speech"] and key not in VERBS["speech_with_quotation_only"]


def chain_of(head: Word) -> tuple[Word, ...]:
    """Give the words of one predicate from the top down to `head`, its content word."""
    chain = [head]
    while True:
        first = chain[0] if chain[0].child(*SUBJECTS) else chain[0].first_conjunct
        if not first.parent or not folds(first):
            return tuple(chain)
        chain.insert(0, first.parent)


def is_content(word: Word) -> bool:
    return is_clause(word) and not any(folds(child) for child in word.children)


def idiom(verb: Word) -> Word | None:
    """Give the noun that is part of a verb: "took place"."""
    noun = verb.child("obj", "xcomp")
    return noun if noun and f"{verb.lemma} {noun.lower}" in VERBS["idioms"] else None


def predicate_words(chain: tuple[Word, ...]) -> tuple[Word, ...]:
    words: list[Word] = []
    for head in chain:
        helpers = auxiliaries(head)
        words += helpers + _adverbs(head, helpers)
        if is_verb(head) or head is not chain[-1]:
            words += [head, *head.dependents("compound:prt")]
            for prefix in head.dependents("compound", "goeswith"):  # "co-", "fact-" in "fact-check"
                words += prefix.subtree()
            words += [mark for mark in head.dependents("punct") if _is_inner_hyphen(mark, head)]
        if head is not chain[0] or _is_future_infinitive(head, helpers):
            words += [mark for mark in head.first_conjunct.dependents("mark") if mark.lower == "to"]
    if is_passive(chain[-1]) and chain[0].deprel != "acl:relcl":  # "was cared for"
        words += [word for word in chain[-1].dependents("obl") if word.upos == "ADP"]
    if noun := idiom(chain[-1]):
        words.append(noun)
    return tuple(in_order(set(words)))


def _is_future_infinitive(head: Word, helpers: list[Word]) -> bool:
    finite = bool(helpers) and helpers[0].xpos in FINITE
    return finite or (head.deprel == "root" and head.child(*SUBJECTS) is not None)


def _is_inner_hyphen(mark: Word, head: Word) -> bool:
    return mark.form == "-" and mark.end_char == head.start_char


def _adverbs(head: Word, helpers: list[Word]) -> list[Word]:
    """Give the adverbs that stand within a verb group, and the negation that it shares."""
    if head.deprel != "conj" and head.child("advmod") is None:
        return []
    outer = outer_copula(head)
    before = [c for c in head.dependents(*SUBJECTS, "expl", "mark", "cc") if c.index < head.index]
    start = before[-1].index if before else -1
    listed = any(word.child("conj") for word in before)
    found = []
    for adverb in head.dependents("advmod"):
        if adverb in outer or adverb.xpos == "WRB" or (listed and adverb.lower in _FLOATING):
            continue
        if is_verb(head):
            inside = start < adverb.index < head.index and not adverb.child("obl", "punct")
        else:
            early = bool(helpers) and adverb.index < helpers[-1].index
            inside = start < adverb.index and (early or adverb.lemma in _OF_THE_CLAUSE)
        if adverb.lemma in ADVERBS["negating"] or inside:
            found += adverb.subtree()
    first = helpers[0].parent if helpers else None
    if first and first is not head and not head.has("cc", ("but", "yet")):
        found += [a for a in first.dependents("advmod") if a.lemma in ADVERBS["negating"]]
    return found
