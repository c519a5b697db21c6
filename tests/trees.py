"""Hand-built trees, so that retraining the parser cannot break a rule's test."""

from kgbuild.extraction.extractor import facts_of, in_context
from kgbuild.facts import Document, Fact
from kgbuild.syntax import Sentence, Word

_UPOS = {
    "NNP": "PROPN",
    "NN": "NOUN",
    "VB": "VERB",
    "MD": "AUX",
    "JJ": "ADJ",
    "RB": "ADV",
    "WRB": "ADV",
}
_UPOS |= {
    "PR": "PRON",
    "WP": "PRON",
    "DT": "DET",
    "IN": "ADP",
    "RP": "ADP",
    "TO": "PART",
    "POS": "PART",
}
_UPOS |= {"CC": "CCONJ", "CD": "NUM", "EX": "PRON", "$": "SYM", ".": "PUNCT"}
_KINDS = {"person": "person", "organisation": "organization", "place": "place"}


def tree(spec, start=0):
    """Read words as form[:lemma]/XPOS/head/deprel[/kind]. A proper noun's kind is its name type."""
    words = []
    for item in spec.split():
        spelt, xpos, head, deprel, *kind = item.split("/")
        form, _, lemma = spelt.partition(":")
        upos = next(upos for prefix, upos in _UPOS.items() if xpos.startswith(prefix))
        upos = "AUX" if deprel in ("cop", "aux", "aux:pass") else upos
        lemma = lemma or (form if upos == "PROPN" else form.lower())
        feats = "Number=Plur" if xpos in ("NNS", "NNPS") else "_"
        word = Word(form, start, start + len(form), lemma, upos, xpos, feats, int(head) - 1, deprel)
        if kind:
            word.kind = _KINDS.get(kind[0], kind[0])
        if kind and upos == "PROPN" and kind[0] in _KINDS:
            goes_on = (
                words
                and words[-1].name_type == kind[0]
                and (deprel == "flat" or words[-1].deprel == "compound")
            )
            word.name = f"{'I' if goes_on else 'B'}-{kind[0]}"
        words.append(word)
        start = word.end_char + 1
    return Sentence(words)


def trees(*specs):
    sentences = []
    for spec in specs:
        sentences.append(tree(spec, sentences[-1].end_char + 1 if sentences else 0))
    return sentences


def facts(*specs):
    sentences = trees(*specs)
    document = Document("test", " ".join(w.form for sentence in sentences for w in sentence.words))
    return [fact for found in facts_of(document, list(in_context(sentences))) for fact in found]


def show(fact):
    def part(argument):
        return (
            f"#{argument.predicate.lemma}"
            if isinstance(argument, Fact)
            else argument.text
            if argument
            else "_"
        )

    facets = "".join(f" <{facet.connector or '_'}; {part(facet.detail)}>" for facet in fact.facets)
    source = fact.cue and f"{fact.cue}: {part(fact.attributed_to)}"
    marks = ", ".join(filter(None, ("negated" * fact.negated, fact.modality, source)))
    return (
        f"({part(fact.subject)}; {fact.predicate.lemma}; {part(fact.object)}){facets}"
        + f" [{marks}]" * bool(marks)
    )
