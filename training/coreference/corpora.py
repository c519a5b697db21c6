"""Read GUM, LitBank and GAP as texts with the spans of their gold mentions."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from kgbuild import pipeline
from kgbuild.extraction.extractor import in_context
from kgbuild.extraction.quotations import Quotation
from kgbuild.facts import Document
from kgbuild.options import Options
from kgbuild.read.conllu import read_trees, split_documents
from kgbuild.resolve.coreference import Coreference
from kgbuild.resolve.scorer import Scorer
from kgbuild.syntax import Sentence, Word
from training.parser.corpora import mention_spans

Span = tuple[int, int, str]  # characters, and the entity


@dataclass(frozen=True)
class Annotated:
    corpus: str
    sentences: list[tuple[Sentence, list[Quotation]]]
    spans: list[Span]

    def coreference(self, scorer: Scorer) -> Coreference:
        coreference = Coreference(scorer)
        coreference.add(self.sentences)
        return coreference

    def words_in(self, start: int, end: int) -> list[Word]:
        sentences = (s for s, _ in self.sentences if s.start_char < end and start < s.end_char)
        return [
            w
            for sentence in sentences
            for w in sentence.words
            if start < w.end_char and w.start_char < end
        ]

    def entities(self) -> dict[Word, str]:
        """Give the entity of each word that heads a gold mention. The shortest mention wins."""
        found = {}
        for start, end, entity in sorted(self.spans, key=lambda span: span[0] - span[1]):
            words = self.words_in(start, end)
            if heads := [w for w in words if w.parent not in words and w.upos != "PUNCT"]:
                found[next((w for w in heads if w.upos in ("NOUN", "PROPN", "PRON")), heads[0])] = (
                    entity
                )
        return found


def annotated(corpus: str, text: str, spans: list[Span], pretokenized: bool = False) -> Annotated:
    sentences = pipeline.parse(Document("", text), Options(pretokenized))
    return Annotated(corpus, list(in_context(sentences)), spans)


def gum(path: Path) -> Iterator[Annotated]:
    for _, _, part in split_documents(path.read_text(encoding="utf-8")):
        text, sentences = read_trees(part, path.name)
        words = [word for sentence in sentences for word in sentence.words]
        miscs = re.findall(r"^\d+\t.*\t(.*)$", part, re.MULTILINE)
        spans = [
            (words[s].start_char, words[e - 1].end_char, key)
            for s, e, key, _ in mention_spans(miscs)
        ]
        yield annotated("gum", text, spans)


def token_offsets(sentences: list[list[str]]) -> tuple[str, list[list[int]]]:
    """Give pretokenized text, and where each sentence's tokens start, with one more for its end."""
    offsets, start = [], 0
    for tokens in sentences:
        offsets.append(list(accumulate((len(token) + 1 for token in tokens), initial=start)))
        start = offsets[-1][-1]
    return "\n".join(" ".join(tokens) for tokens in sentences), offsets


def litbank(folder: Path) -> Iterator[Annotated]:
    for path in sorted(folder.glob("*.ann")):
        lines = path.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
        text, offsets = token_offsets([line.split(" ") for line in lines])
        rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
        entity = {row[1]: row[2] for row in rows if row[0] == "COREF"}
        spans = [
            (
                offsets[int(r[2])][int(r[3])],
                offsets[int(r[4])][int(r[5]) + 1] - 1,
                entity.get(r[1], r[1]),
            )
            for r in rows
            if r[0] == "MENTION"
        ]
        yield annotated("litbank", text, spans, pretokenized=True)


def gap(path: Path) -> Iterator[Annotated]:
    """The spans are the pronoun, A and B. Only the pronoun and its own name share an entity."""
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            spans = []
            for key in ("Pronoun", "A", "B"):
                start = int(row[f"{key}-offset"])
                same = row.get(f"{key}-coref", "TRUE") == "TRUE"
                spans.append((start, start + len(row[key]), "Pronoun" if same else key))
            yield annotated("gap", row["Text"], spans)
