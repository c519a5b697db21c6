"""Word a draft as a short sentence that keeps its qualifiers."""

import re

from kgbuild.candidates import Link
from kgbuild.extraction.clauses import SUBJECTS
from kgbuild.extraction.connectors import opening
from kgbuild.extraction.drafts import Argument, Draft
from kgbuild.extraction.embedding import tensed_verb
from kgbuild.extraction.lexicon import ADVERBS, COMPLEMENTS, CONNECTORS, NOUNS, VERBS
from kgbuild.extraction.openings import inner_to, leading, opener, question
from kgbuild.extraction.predicates import is_past, is_plural, verb_group
from kgbuild.extraction.relatives import antecedent
from kgbuild.extraction.stance import own_stance
from kgbuild.facts import Phrase
from kgbuild.inflection import finite
from kgbuild.syntax import Word, spell

_GLUED = re.compile(r":\s|['’](?:s|d|m|ll|re|ve)\b")  # these follow a word with no space
_OPEN_QUOTATION = re.compile(r'(?<!\S)(["“])\w[^"“”]*$')
_NOMINATIVES = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}


def sentence_of(draft: Draft, verbs: str) -> str:
    stance = draft.stance
    text = _clause(draft, verbs, depth=0)
    if stance.modality and not _shows_modality(draft):
        text += f" ({stance.modality})"
    if stance.cue in COMPLEMENTS["denying"] and stance.spelt_out:
        return f"{_words(draft.speaker) if draft.speaker else 'it was'} denied that {text}"
    if draft.speaker and stance.cue:
        return _attributed(text, draft.speaker, stance.cue)
    if stance.cue and stance.cue != own_stance(draft.candidate).cue:
        return f"{text} ({stance.cue if stance.cue in ADVERBS['reporting'] else 'reported'})"
    return text


def _attributed(text: str, speaker: Phrase, cue: str) -> str:
    who = _inner_words(speaker)
    if f"according to {who}".lower() in text.lower():
        return text
    believed = cue in VERBS["belief"]
    if not believed and (speaker.head.upos != "PRON" or cue == "according to"):
        return f"{text}, according to {who}"
    verb = finite(cue if believed else "say", is_past(speaker.head), is_plural(speaker))
    return f"{text}, {who} {verb}"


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


def _clause(draft: Draft, verbs: str, depth: int) -> str:
    candidate = draft.candidate
    top = candidate.chain[0] if candidate.chain else candidate.head
    subject = _subject(draft, depth)
    if depth and candidate.chain and not tensed_verb(top):  # "to sell", "after selling"
        verbs = spell(candidate.predicate)
        subject = subject if top.child(*SUBJECTS) or top.first_conjunct.child(*SUBJECTS) else ""
        verbs = f"to {verbs}" if inner_to(top) else verbs
    elif depth and candidate.implied:
        verbs = ""
    elif not subject and opening(top) == "to":
        verbs = f"to {spell(candidate.predicate)}"
    if subject == "I":
        verbs = re.sub(r"^are\b", "am", verbs)
    if candidate.rule == "result" and subject:
        subject += ", which"
    dummy = top.child("expl")
    if dummy and dummy.lower == "there":
        return _join("there", verbs, subject, *_complements(draft, depth))
    if dummy and isinstance(draft.subject, Draft):
        marks = "".join(map(opener, draft.subject.candidate.chain[:1]))
        return _join("it", verbs, *_complements(draft, depth), marks, subject)
    return _join(subject, verbs, *_complements(draft, depth))


def _complements(draft: Draft, depth: int) -> list[str]:
    """Keep the text's order, but move what stands before the verb to the end."""
    candidate = draft.candidate
    verb = candidate.predicate[0].index if candidate.predicate else -1
    object_at = candidate.object.word.index if candidate.object else verb
    parts = []
    if draft.object:
        late = isinstance(draft.object, Draft) and object_at < verb
        parts.append((late, max(object_at, verb), _object(draft.object, not draft.quoted, depth)))
    if draft.agent and candidate.agent:
        parts.append(
            (False, candidate.agent.detail.word.index, f"by {_argument(draft.agent, depth)}")
        )
    previous, said = None, set()
    for link, detail in draft.facets:
        if isinstance(detail, Phrase) or _is_essential(link, depth):
            at = link.detail.word.index
            words = _facet(link, detail, depth)
            if words in said:  # the same clause for another of its subjects
                continue
            said.add(words)
            if previous is link or (previous and link.detail.word.deprel == "conj"):
                words = ("but " if link.detail.word.has("cc", ("but",)) else "and ") + words
            # "On Monday, she said that it left": at the end, the day would be the leaving's.
            early = at < verb and isinstance(detail, Phrase) and isinstance(draft.object, Draft)
            parts.append((at < verb and not early, object_at - 1 if early else at, words))
            previous = link
    return [words for *_, words in sorted(parts, key=lambda part: part[:2])]


def _is_essential(link: Link, depth: int) -> bool:
    """Keep the sentence short: other clauses have sentences of their own."""
    if link.detail.word.deprel in ("xcomp", "ccomp") or link.connector in CONNECTORS["condition"]:
        return True
    if depth:  # "was barred from standing"
        return link.connector in CONNECTORS["controlling"] and not link.detail.word.child(*SUBJECTS)
    return link.connector is not None


def _object(argument: Argument, outside: bool, depth: int) -> str:
    if isinstance(argument, Phrase) or not argument.candidate.chain:
        return _argument(argument, depth)
    top = argument.candidate.chain[0]
    words = _argument(argument, depth)
    if outside and argument.quoted:  # quotation marks promise the speaker's very words
        return f"“{words}”" if words.lower() in spell(top.sentence).lower() else f": {words}"
    governor = top.first_conjunct.parent
    small = top.first_conjunct.deprel == "xcomp" and governor and governor.child("obj")
    subject = _argument(argument.subject, depth) if small else ""
    return _join(subject, opener(top), words)


def _facet(link: Link, detail: Argument, depth: int) -> str:
    word = link.detail.word
    connector = spell(leading(link.words, word))
    if not link.words and word.deprel != "iobj":
        connector = link.connector or ""
    if connector and link.words and _opens_sentence(link.words[0]):
        connector = connector[0].lower() + connector[1:]
    elif link.connector in ("where", "when") and isinstance(detail, Phrase):
        connector = "on" if detail.head.lemma in NOUNS["days"] else "in"
    return _join(connector, _argument(detail, depth))


def _opens_sentence(word: Word) -> bool:
    return word.index == 0 or (word.index == 1 and word.sentence[0].upos == "PUNCT")


def _inner_words(phrase: Phrase) -> str:
    """Drop the capital that a phrase had only because it opened its sentence."""
    words, first = _words(phrase), phrase.words[0]
    plain = (
        _opens_sentence(first) and first.name == "O" and first.upos != "PROPN" and first.form != "I"
    )
    return words[0].lower() + words[1:] if plain and first.form.istitle() else words


def _argument(argument: Argument | None, depth: int) -> str:
    if argument is None:
        return ""
    if isinstance(argument, Phrase):
        return _inner_words(argument)
    if argument.candidate.chain and (asked := question(argument.candidate.chain[0])):
        return spell(asked)
    return _clause(argument, verb_group(argument, nested=True), depth + 1)


def _subject(draft: Draft, depth: int) -> str:
    subject = draft.subject
    if not isinstance(subject, Phrase) or (depth and not draft.quoted):
        return _argument(subject, depth)
    words = _words(subject)
    return words if depth else _NOMINATIVES.get(words, words)  # "helped me find it"


def _words(phrase: Phrase) -> str:
    first = phrase.words[0]
    if first.lower == "whose" and (owner := antecedent(first)):
        name = [owner.word, *owner.word.dependents("flat")]
        return f"{spell(name)}'s {spell(phrase.words[1:])}"
    return _closed(phrase.spelt)


def _closed(words: str) -> str:
    """Close a quotation whose mark stands beyond the phrase, after a full stop or a comma."""
    opened = _OPEN_QUOTATION.search(words)
    return words + ('"' if opened[1] == '"' else "”") if opened else words


def _join(*parts: str) -> str:
    joined = ""
    for part in filter(None, parts):
        joined += f" {part}" if joined and not _GLUED.match(part) else part
    return joined
