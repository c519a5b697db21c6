"""Word a draft's predicate: as the text has it, in a tense, and in the active voice."""

from kgbuild.extraction.clauses import FINITE, auxiliaries, is_verb
from kgbuild.extraction.connectors import opening
from kgbuild.extraction.drafts import Argument, Draft
from kgbuild.extraction.lexicon import entry
from kgbuild.extraction.stance import own_stance
from kgbuild.facts import Phrase, Predicate
from kgbuild.inflection import finite
from kgbuild.syntax import Word, spell


def predicate_of(draft: Draft, verbs: str, text: str) -> Predicate:
    candidate = draft.candidate
    wording = _active(draft) if draft.agent else verbs
    words = candidate.predicate
    if candidate.implied:
        return Predicate(wording, candidate.lemma, False, None, None, wording)
    verb = candidate.head if candidate.head in words else words[-1]
    start = end = words.index(verb)
    while start and words[start - 1].index == words[start].index - 1:
        start -= 1
    while end + 1 < len(words) and words[end + 1].index == words[end].index + 1:
        end += 1
    first, last = words[start].start_char, words[end].end_char
    return Predicate(text[first:last], candidate.lemma, candidate.passive, first, last, wording)


def is_past(word: Word, perfect: bool = False) -> bool:
    """Give the tense of the nearest clause that has one. With `perfect`, "has won" is past."""
    node: Word | None = word
    while node:
        verb = (auxiliaries(node) or [node])[0]
        if verb.xpos in FINITE:
            done = perfect and verb.lemma == "have" and verb.upos == "AUX"
            return done or verb.xpos == "VBD" or verb.lower in ("would", "could")
        node = node.parent
    return False


def is_plural(argument: Argument | None) -> bool:
    if not isinstance(argument, Phrase):
        return False
    head = argument.head
    other = head.child("conj")
    joined = other is not None and other in argument.words
    return joined or "Number=Plur" in head.feats or head.lower in ("i", "me", "you")


def verb_group(draft: Draft, nested: bool = False) -> str:
    """Give the predicate in the text's voice, with a tense.

    It shows any negation that it inherits, unless it is `nested` in the words that negate it.
    """
    candidate = draft.candidate
    words = candidate.predicate
    past, plural = is_past(candidate.head, perfect=not candidate.implied), is_plural(draft.subject)
    negate = draft.stance.negated and not _shows_negation(draft)
    if negate and nested:
        negate = draft.excluded or own_stance(candidate).negated
    if candidate.implied:
        return _tensed(candidate.lemma, past, plural and not _names_one_thing(draft), negate)
    at = next((i for i, word in enumerate(words) if is_verb(word) or word in candidate.chain), 0)
    before, verb, after = spell(words[:at]), words[at], spell(words[at + 1 :])
    if verb.xpos in FINITE and not (candidate.passive and verb is candidate.head):
        split = isinstance(draft.subject, Phrase) and _is_lone_conjunct(draft.subject)
        agrees = not (split and (verb.xpos == "VBP" or verb.lower == "were"))
        if not negate and agrees:
            return spell(words) if words[0].index else _uncapitalised(spell(words))
        tense = verb.xpos == "VBD", plural
        if verb.upos == "AUX":
            group = (verb.lower if agrees else finite(verb.lemma, *tense)) + " not" * negate
        else:
            group = _tensed(verb.lemma, *tense, negate)
    elif opening(candidate.chain[0]) in ("to", "in order to") and draft.stance.modality:
        return f"{_tensed('be', past, plural, negate)} to {spell(words)}"
    elif verb.xpos == "VBN" and verb.child("obj") and verb.child("nsubj"):  # a mistagged past
        group = _tensed(verb.lemma.lower(), True, plural, negate)
    elif verb.xpos in ("VBG", "VB") and not _is_compound(before):
        negate = negate or before == "not"
        before = "" if before == "not" else before
        group = _tensed(verb.lemma.lower(), past, plural, negate)
    else:
        dated = any(isinstance(d, Phrase) and d.head.kind == "time" for _, d in draft.facets)
        participle = spell(words) if words[0].index else _uncapitalised(spell(words))
        return f"{_tensed('be', past or dated, plural, negate)} {participle}"
    return " ".join(filter(None, (before, group, after))).replace(" n't", "n't")


def _names_one_thing(draft: Draft) -> bool:
    """Say whether a plural name is said to be one thing: "Acme Metals is a firm"."""
    name, noun = draft.subject, draft.object
    if not isinstance(name, Phrase) or not isinstance(noun, Phrase):
        return False
    return draft.candidate.lemma == "be" and name.head.upos == "PROPN" and not is_plural(noun)


def _is_lone_conjunct(subject: Phrase) -> bool:
    head = subject.head
    return (head.deprel == "conj" or head.child("conj") is not None) and not is_plural(subject)


def _uncapitalised(words: str) -> str:
    return words if words.isupper() else words[0].lower() + words[1:]


def _is_compound(before: str) -> bool:
    return before.endswith("-")


def _tensed(lemma: str, past: bool, plural: bool, negate: bool) -> str:
    if not negate:
        return finite(lemma, past, plural)
    if lemma.partition(" ")[0] == "be":
        return f"{finite('be', past, plural)} not{lemma[2:]}"
    return f"{finite('do', past, plural)} not {lemma}"


def _shows_negation(draft: Draft) -> bool:
    """Say whether the draft's own words, or the denial that it is in, already negate it."""
    phrases = (a for a in (draft.subject, draft.object, draft.agent) if isinstance(a, Phrase))
    said = any(
        p.words[0].lower.startswith(("no", "neither"))
        and p.words[0].upos in ("DET", "PRON", "CCONJ")
        for p in phrases
    )
    return said or draft.stance.spelt_out


def _active(draft: Draft) -> str:
    """Turn "was not sold" into "did not sell", to stand after the agent."""
    candidate = draft.candidate
    head, words = candidate.head, candidate.predicate
    past, plural = is_past(head) or not auxiliaries(head), is_plural(draft.agent)
    passive = [w for w in auxiliaries(head) if w.lemma in ("be", "get")]
    lemma = entry(head)
    lead = [w for w in words if w.index < head.index and w not in passive]
    if any(word.xpos in FINITE for word in lead) and len(candidate.chain) == 1:
        form = (
            head.lower + lemma[len(head.lemma) :] if passive and passive[0].xpos == "VBN" else lemma
        )
        return f"{spell(lead)} {form}"
    if len(candidate.chain) > 1:  # "is likely to be sold by": the chain speaks of the patient
        return (
            _tensed(lemma, past, plural, draft.stance.negated)
            if not draft.stance.modality
            else lemma
        )
    adverbs = [word for word in lead if word.lemma != "not" and word.upos == "ADV"]
    negate = draft.stance.negated and (len(adverbs) < len(lead) or not _shows_negation(draft))
    return f"{spell(adverbs)} {_tensed(lemma, past, plural, negate)}".strip()
