"""The antecedents that an anaphor may have, and their features. Training shares this."""

from collections.abc import Iterator, Sequence

from kgbuild.extraction.clauses import chain_of
from kgbuild.extraction.subjects import subject_of
from kgbuild.resolve.chains import Chains
from kgbuild.resolve.lexicon import WEATHER
from kgbuild.resolve.mentions import THIRD_PERSON, Mention
from kgbuild.syntax import Word

MAX_LOOK_BACK, MAX_CANDIDATES, MAX_AHEAD = 80, 14, 6  # mentions; they keep the time linear
_ROLES = {
    "nsubj": "subject", "nsubj:pass": "subject", "nsubj:outer": "subject", "obj": "object",
    "iobj": "object", "obl": "oblique", "obl:agent": "agent", "nmod:poss": "owner", "nmod": "nmod",
    "appos": "appos", "conj": "conjunct", "compound": "compound", "root": "root",
}  # fmt: skip
_STEPS = (0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 7)
_REFLEXIVE = ("self", "selves")
_DEFINITE = ("the", "this", "these", "that", "those")


def is_anaphor(mention: Mention) -> bool:
    """Say whether a mention is a third-person pronoun, or a plain definite description."""
    head = mention.head
    if mention.form == "neuter":
        return head.deprel != "expl" and not (head.parent and head.parent.lemma in WEATHER)
    if mention.form != "noun":
        return mention.form in THIRD_PERSON
    restricted = head.child("nmod", "acl", "acl:relcl", "appos", "cop", "nummod")
    return (
        head.has("det", _DEFINITE)
        and not restricted
        and head.deprel != "appos"
        and mention.type != "date"
    )


def candidates(at: int, mentions: Sequence[Mention], chains: Chains) -> list[Mention]:
    """Give the nearest mentions that agree with an anaphor, and then any just after it."""
    anaphor = mentions[at]
    doer = _other_party(anaphor)
    found = []
    for other in reversed(mentions[max(0, at - MAX_LOOK_BACK) : at]):
        if other.head is not doer and _agrees(anaphor, other, chains):
            found.append(other)
            if len(found) == MAX_CANDIDATES or (
                len(found) > 3 and anaphor.sentence - other.sentence > 3
            ):
                break
    if anaphor.form != "noun":
        ahead = (m for m in mentions[at + 1 : at + MAX_AHEAD] if m.sentence == anaphor.sentence)
        found += [
            m
            for m in ahead
            if m.head.upos != "PRON"
            and (m.form == "name" or role(m.head) == "subject")
            and _agrees(anaphor, m, chains)
        ]
    return found


def _other_party(anaphor: Mention) -> Word | None:
    """Give the subject, stated or not, that an object cannot be: "hired Bo to replace him"."""
    head = anaphor.head
    if head.deprel not in ("obj", "iobj") or not head.parent or head.lower.endswith(_REFLEXIVE):
        return None
    subject = subject_of(chain_of(head.parent)[0])[0]
    return subject.word if subject else None


def _agrees(anaphor: Mention, other: Mention, chains: Chains) -> bool:
    form = anaphor.form
    if other.form == "speaker" or other.type == "date":
        return False
    if form == "noun":
        if other.form == "noun":
            return other.head.lemma == anaphor.head.lemma and other.plural == anaphor.plural
        near = (
            other.form == "name" and anaphor.sentence - other.sentence <= 3 and not anaphor.plural
        )
        return near and (
            other.name[-1].lower == anaphor.head.lower or (other.type == anaphor.type != "other")
        )
    if other.form in THIRD_PERSON:
        return other.form == form
    if form == "plural":
        return other.plural or other.type == "organisation"
    if form == "neuter":
        return other.type != "person" and (not other.plural or other.form == "name")
    may_be_person = (
        other.type == "person"
        or other.head.kind == "person"
        or (other.form == "name" and other.type == "other")
    )
    return may_be_person and not other.plural and chains[other].gender in (None, form)


def role(word: Word) -> str:
    return _ROLES.get(word.deprel, "other")


def _step(count: int) -> int:
    return _STEPS[count] if count < len(_STEPS) else 8


def _clause(word: Word) -> Word:
    """Give the predicate that a word is an argument of, or part of an argument of."""
    while word.parent and word.deprel.split(":")[0] in (
        "nmod",
        "conj",
        "appos",
        "compound",
        "flat",
    ):
        word = word.parent
    return word.parent or word


def anaphor_features(anaphor: Mention) -> list[str]:
    head, form = anaphor.head, anaphor.form
    governor, article = head.parent or head, head.child("det")
    extraposed = governor.child("csubj", "ccomp", "csubj:pass") is not None
    modified = head.child("amod", "compound") is not None
    return [
        f"anaphor {article.lower} {modified}" if article else f"anaphor {head.lower}",
        f"anaphor {form} {role(head)}",
        f"extraposed {form} {extraposed}",
        f"governor {form} {governor.upos}",
    ]


def pair_features(
    anaphor: Mention, found: Sequence[Mention], chains: Chains
) -> Iterator[list[str]]:
    head = anaphor.head
    group = "person" if anaphor.form in ("male", "female") else anaphor.form
    own_role, own_clause = role(head), _clause(head)
    above = set(head.ancestors())
    reflexive = head.lower.endswith(_REFLEXIVE)
    seen: dict[int, int] = {}
    subjects = 0
    for rank, other in enumerate(found):
        word, chain = other.head, chains[other]
        gap, their_role = anaphor.sentence - other.sentence, role(word)
        clause = _clause(word)
        later = word.start_char > head.start_char
        if gap:
            place = f"earlier {_step(gap)}"
        else:
            tie = "same" if clause is own_clause else "above" if clause in above else "apart"
            place = f"{tie} {later} {word in above} {word.parent in above}"
        kind = other.form if other.form in ("name", "noun") else "pronoun"
        yield [
            f"{group} place {place}",
            f"{group} rank {_step(rank)} {later}",
            f"{group} words {_step(abs(head.start_char - word.start_char) // 25)}",
            f"{group} {kind} {other.type} {other.plural}",
            f"{group} role {their_role} {min(gap, 2)}",
            f"roles {own_role} {their_role} {place if not gap else ''} {reflexive}",
            f"clause {clause.deprel} {their_role == 'subject'} {min(gap, 2)}",
            f"subjects between {min(subjects, 3)} {their_role == 'subject'}",
            f"chain order {min(seen.setdefault(id(chain), len(seen)), 5)}",
            f"{group} chain {_step(len(chain.mentions))}",
            f"{group} pronouns {min(chain.pronouns, 3)} {chain.gender == anaphor.form}",
            f"name {len(other.name[:3])} {chain.named is other} {min(gap, 2)}",
            _likeness(anaphor, other),
            f"{group} kinds {head.kind} {word.kind}",
            f"{group} same kind {head.kind == word.kind} {their_role == 'subject'} {min(gap, 2)}",
            f"own clause {own_clause.deprel} {own_role} {place if not gap else ''} {their_role}",
        ]
        subjects += their_role == "subject"


def _likeness(anaphor: Mention, other: Mention) -> str:
    if anaphor.form != "noun":
        one, two = anaphor.head.parent, other.head.parent
        return f"same verb {bool(one and two and one.lemma == two.lemma)}"
    ours, theirs = (
        {w.lower for w in m.head.dependents("amod", "compound")} for m in (anaphor, other)
    )
    same_word = anaphor.head.lower in (other.head.lower, *(w.lower for w in other.name))
    article = other.head.child("det") if other.form == "noun" else None
    return f"like {same_word} {ours <= theirs} {bool(ours)} {article.lower if article else ''}"
