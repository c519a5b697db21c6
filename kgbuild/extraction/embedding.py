"""What a governor says of the clause that hangs on it: "denied that", "if", "plans to"."""

from kgbuild.candidates import Candidate, Slot
from kgbuild.extraction.clauses import FINITE, SUBJECTS, auxiliaries, is_verb
from kgbuild.extraction.connectors import opening
from kgbuild.extraction.lexicon import COMPLEMENTS, CONNECTORS, NOUNS, VERBS, class_of, entry
from kgbuild.extraction.phrases import is_name, is_set_off
from kgbuild.extraction.speech import is_speech
from kgbuild.extraction.stance import PLAIN, Stance, modal
from kgbuild.extraction.subjects import is_ranked
from kgbuild.syntax import Word

_NEGATED = Stance(negated=True)


def presupposed(outer: Stance) -> Stance:
    """Give what is left for something taken for granted: the speaker, and a supposition."""
    supposed = outer.modality == "hypothetical" or (outer.negated and outer.cue is not None)
    return Stance(False, "hypothetical" if supposed else None, outer.speaker, outer.cue)


def dependent_on(governor: Stance) -> Stance:
    """Give the stance of something that happens only if its governor does."""
    modality = governor.modality or ("hypothetical" if governor.negated else None)
    return Stance(False, modality, governor.speaker, governor.cue)


def speaker_of(candidate: Candidate) -> Slot | None:
    if candidate.passive:
        return candidate.agent.detail if candidate.agent else None
    subject = candidate.subject
    return subject if subject and not subject.clause and subject.word.deprel != "expl" else None


def reported(verb: Candidate, stance: Stance) -> Stance:
    """Give the stance of what `verb` reports. Words that nobody said have no speaker."""
    lemma = entry(verb.head)
    denies = lemma in COMPLEMENTS["denying"]
    if stance.negated and denies:  # "did not deny"
        return modal("possible").within(presupposed(stance))
    if stance.negated and lemma in ("think", "believe", "expect", "suppose", "feel"):
        denies = True
    elif stance.negated or stance.modality in ("hypothetical", "questioned"):
        return dependent_on(stance)
    speaker = speaker_of(verb) or stance.speaker
    return Stance(denies, None, speaker, lemma, spelt_out=lemma in COMPLEMENTS["denying"])


def tensed_verb(top: Word) -> Word | None:
    first = (auxiliaries(top) or [top])[0]
    return first if first.xpos in FINITE else None


def complement(top: Word, governor: Candidate, stance: Stance, frame: Stance) -> Stance:
    """`stance` is the governor's in full, and `frame` what its surroundings alone give it."""
    head = governor.head
    key, finite = entry(head), tensed_verb(top) is not None
    effect = class_of(head, COMPLEMENTS)
    asks = opening(top) in ("whether", "if") or (key == "ask" and finite)
    if asks or effect == "questioned":
        return modal("questioned").within(presupposed(stance))
    if not finite and key in COMPLEMENTS["entailing"]:
        return dependent_on(stance)
    if effect == "factive":
        return presupposed(frame) if not stance.modality else dependent_on(stance)
    if effect == "false":
        return dependent_on(stance) if stance.negated else _NEGATED.within(stance)
    if effect == "entailing" and key in ("mean", "follow", "happen"):
        return dependent_on(stance)
    if effect in ("hypothetical", "necessary", "possible"):
        return modal(effect).within(presupposed(stance))
    if effect == "intended" and not (finite and key in ("tell", "warn", "teach", "advise")):
        return modal("intended").within(presupposed(stance))
    if is_verb(head) and (finite or is_speech(head) or key in VERBS["clause_object"]):
        if top.deprel.startswith("csubj") and not governor.passive:
            return dependent_on(stance)
        said = reported(governor, stance)
        return said._replace(modality=said.modality or "future") if key == "expect" else said
    wanted = is_verb(head) and opening(top) == "to"
    return modal("intended" if wanted else "possible").within(presupposed(stance))


def adverbial(top: Word, governor: Candidate, stance: Stance, frame: Stance) -> Stance:
    connector, verb, key = opening(top), tensed_verb(top), entry(governor.head)
    subject = top.child(*SUBJECTS)
    inverted = verb and subject and verb.index < subject.index and not is_speech(top)
    if connector in CONNECTORS["condition"] or (inverted and not connector):  # "had he known"
        return modal("hypothetical").within(presupposed(frame))
    if connector in CONNECTORS["purpose"] or (connector == "so" and verb and verb.xpos == "MD"):
        if key in ("go on", "use") or top.has("advmod", ("only",)):
            return dependent_on(stance)
        return modal("intended").within(presupposed(frame))
    if connector == "like" and key in ("look", "sound", "seem", "feel", "appear", "be"):
        return modal("possible").within(presupposed(stance))
    if connector in CONNECTORS["excluding"]:
        return _NEGATED.within(dependent_on(stance))
    if connector == "before" and key in VERBS["cut_short"]:  # "died before finishing it"
        return modal("hypothetical").within(presupposed(frame))
    if verb:
        unreal = stance.modality is not None and connector in ("until", "before")
        if connector in CONNECTORS["time"] and (verb.xpos != "VBD" or unreal):
            return modal("hypothetical").within(presupposed(frame))
        return presupposed(frame)
    if (connector == "from" and key in VERBS["preventing"]) or key in (
        "acquit",
        "clear",
        "innocent",
    ):
        return dependent_on(stance) if stance.negated else _NEGATED.within(stance)
    if connector in ("of", "for", "with") and key in VERBS["accusing"]:
        return reported(governor, stance)
    if connector in ("after", "despite", "since") and not stance.modality:
        return presupposed(frame)
    if connector is None or connector in CONNECTORS["veridical"] or key in VERBS["confirming"]:
        return dependent_on(stance)
    if connector == "to" or key in ("admit", "confess"):
        return reported(governor, stance)
    return modal("possible").within(presupposed(frame))


def noun_complement(top: Word, noun: Word, stance: Stance) -> Stance:
    """Read "the claim that", "plans to", "the failure to" and "the goal is to"."""
    outer, connector = presupposed(stance), opening(top)
    effect = class_of(noun, COMPLEMENTS)
    if connector in ("whether", "if", "about whether", "of whether"):
        return modal("questioned").within(outer)
    if noun.lemma in ("failure", "refusal", "inability") or effect == "false":
        return _NEGATED.within(outer)
    if connector == "to":
        return dependent_on(stance) if is_ranked(noun) else modal("intended").within(outer)
    if noun.lemma in NOUNS["reports"] or effect == "denying":
        owner = noun.child("nmod:poss")
        speaker, denies = Slot(owner) if owner else outer.speaker, effect == "denying"
        return Stance(denies, None, speaker, noun.lemma, spelt_out=denies)
    if effect == "factive" and tensed_verb(top) and not noun.has("det", ("no", "any")):
        return dependent_on(stance) if noun.deprel.endswith("outer") else outer
    named = effect if effect in ("hypothetical", "intended", "necessary", "questioned") else None
    return modal(named or "possible").within(outer)


def noun_modifier(top: Word, noun: Word, stance: Stance) -> Stance:
    """Read a relative clause or a participle. It is only as real as the thing it describes."""
    source = PLAIN._replace(speaker=stance.speaker, cue=stance.cue)
    if is_name(noun) or is_set_off(top):
        return source
    open_ended = noun.has("det", ("any", "no", "every")) or noun.lower.startswith(
        ("anyone", "anybody", "anything", "whoever", "whatever", "nobody", "nothing", "none")
    )
    if open_ended:
        return modal("hypothetical").within(source)
    verb = tensed_verb(top)
    definite = noun.has("det", ("the", "this", "these", "that")) or noun.child("nmod:poss")
    if definite or (verb and verb.xpos == "VBD") or not (stance.negated or stance.modality):
        return source
    return modal("hypothetical").within(source)
