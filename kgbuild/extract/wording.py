"""Word a draft as a short sentence that keeps its qualifiers."""

from kgbuild.candidates import Link
from kgbuild.extract.clauses import SUBJECTS
from kgbuild.extract.connectors import clause_markers
from kgbuild.extract.drafts import Argument, Draft
from kgbuild.extract.embedding import tensed_verb
from kgbuild.extract.lexicon import ADVERBS, COMPLEMENTS, CONNECTORS, NOUNS
from kgbuild.extract.predicates import is_past, is_plural, verb_group
from kgbuild.extract.relatives import antecedent
from kgbuild.extract.stance import own_stance
from kgbuild.facts import Phrase
from kgbuild.inflection import finite
from kgbuild.syntax import spell

_BELIEFS = (
    "suspect",
    "believe",
    "think",
    "fear",
    "expect",
    "estimate",
    "predict",
    "claim",
    "allege",
)


def sentence_of(draft: Draft) -> str:
    stance = draft.stance
    text = _clause(draft, depth=0)
    if stance.modality and not _shows_modality(draft):
        text += f" ({stance.modality})"
    speaker = _words(draft.speaker) if draft.speaker else None
    if stance.cue in COMPLEMENTS["denying"] and stance.spelt_out:
        return f"{speaker or 'it was'} denied that {text}"
    if draft.speaker and stance.cue in _BELIEFS and not stance.negated:
        past = is_past(draft.speaker.head)
        return f"{text}, {speaker} {finite(stance.cue, past, is_plural(draft.speaker))}"
    if speaker:
        return (
            text
            if f"according to {speaker}".lower() in text.lower()
            else f"{text}, according to {speaker}"
        )
    if stance.cue and stance.cue != own_stance(draft.candidate).cue:
        return f"{text} ({stance.cue if stance.cue in ADVERBS['reporting'] else 'reported'})"
    return text


def _shows_modality(draft: Draft) -> bool:
    candidate, modality = draft.candidate, draft.stance.modality
    if candidate.implied or modality == "questioned":
        return False
    if modality == "hypothetical":
        conditions = (link.connector in CONNECTORS["condition"] for link, _ in draft.facets)
        return any(conditions) or any(word.lemma == "would" for word in candidate.predicate)
    return len(candidate.chain) > 1 or any(
        word.xpos == "MD" or word.lower in ADVERBS["possible"] for word in candidate.predicate
    )


def _clause(draft: Draft, depth: int) -> str:
    candidate = draft.candidate
    top = candidate.chain[0] if candidate.chain else candidate.head
    subject = _argument(draft.subject, depth)
    verbs = verb_group(draft)
    if depth and candidate.chain and not tensed_verb(top):  # "to sell", "after selling"
        verbs = spell(candidate.predicate)
        subject = subject if top.child(*SUBJECTS) else ""
    elif depth and candidate.implied:
        verbs = "to be"
    dummy = top.child("expl")
    if dummy and dummy.lower == "there":
        return _join("there", verbs, subject, *_complements(draft, depth))
    if dummy and isinstance(draft.subject, Draft):
        return _join("it", verbs, *_complements(draft, depth), subject)
    return _join(subject, verbs, *_complements(draft, depth))


def _complements(draft: Draft, depth: int) -> list[str]:
    """Keep the text's order, but move what stands before the verb to the end."""
    candidate = draft.candidate
    verb = candidate.predicate[0].index if candidate.predicate else -1
    parts = []
    if draft.object and candidate.object:
        at = candidate.object.word.index
        late = isinstance(draft.object, Draft) and at < verb
        parts.append((late, max(at, verb), _object(draft.object, depth)))
    if draft.agent and candidate.agent:
        parts.append(
            (False, candidate.agent.detail.word.index, f"by {_argument(draft.agent, depth)}")
        )
    previous = None
    for link, detail in draft.facets:
        if isinstance(detail, Phrase) or _is_essential(link, depth):
            at = link.detail.word.index
            words = _facet(link, detail, depth)
            if previous is link:
                words = "and " + words
            parts.append((at < verb, at, words))
            previous = link
    return [words for *_, words in sorted(parts, key=lambda part: part[:2])]


def _is_essential(link: Link, depth: int) -> bool:
    """Keep the sentence short: other clauses have sentences of their own."""
    needed = (
        link.detail.word.deprel in ("xcomp", "ccomp") or link.connector in CONNECTORS["condition"]
    )
    return needed or (depth == 0 and link.connector is not None)


def _object(argument: Argument, depth: int) -> str:
    if isinstance(argument, Phrase) or not argument.candidate.chain:
        return _argument(argument, depth)
    top = argument.candidate.chain[0]
    marks = spell(clause_markers(top) or clause_markers(top.first_conjunct))
    governor = top.first_conjunct.parent
    small = top.first_conjunct.deprel == "xcomp" and governor and governor.child("obj")
    return _join(
        _argument(argument.subject, depth) if small else "", marks, _argument(argument, depth)
    )


def _facet(link: Link, detail: Argument, depth: int) -> str:
    connector = spell(link.words)
    if link.words and link.words[0].index == 0:
        connector = connector[0].lower() + connector[1:]
    elif link.connector in ("where", "when") and isinstance(detail, Phrase):
        connector = "on" if detail.head.lemma in NOUNS["days"] else "in"
    words = _argument(detail, depth)
    if (
        isinstance(detail, Phrase)
        and detail.words[0].index == 0
        and detail.words[0].upos != "PROPN"
    ):
        words = words[0].lower() + words[1:]
    return _join(connector, words)


def _argument(argument: Argument | None, depth: int) -> str:
    if argument is None:
        return ""
    return _words(argument) if isinstance(argument, Phrase) else _clause(argument, depth + 1)


def _words(phrase: Phrase) -> str:
    first = phrase.words[0]
    if first.lower == "whose" and (owner := antecedent(first)):
        name = [owner.word, *owner.word.dependents("flat")]
        return f"{spell(name)}'s {spell(phrase.words[1:])}"
    return spell(phrase.words)


def _join(*parts: str) -> str:
    return " ".join(filter(None, parts))
