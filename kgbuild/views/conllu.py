"""Sentences as CoNLL-U."""

from collections.abc import Iterable

from kgbuild.facts import Document
from kgbuild.syntax import Sentence, Word, spell


def conllu(document: Document, sentences: Iterable[Sentence]) -> str:
    lines = []
    for number, sentence in enumerate(sentences, 1):
        if number == 1:
            lines.append(f"# newdoc id = {' '.join(document.where.split())}")
        if sentence.opens_paragraph:
            lines.append("# newpar")
        lines += [f"# sent_id = {document.id}-{number}", f"# text = {spell(sentence.words)}"]
        lines += [*map(_row, sentence.words), ""]
    return "".join(line + "\n" for line in lines)


def _row(word: Word) -> str:
    following = word.sentence[word.index + 1 : word.index + 2]
    misc = [f"start_char={word.start_char}", f"end_char={word.end_char}"]
    if following and following[0].start_char == word.end_char:
        misc.insert(0, "SpaceAfter=No")
    if word.name != "O":
        misc.append(f"ner={word.name}")
    tags = (word.form, word.lemma, word.upos, word.xpos, word.feats)
    return "\t".join(
        (str(word.index + 1), *tags, str(word.head + 1), word.deprel, "_", "|".join(misc))
    )
