"""Read the treebanks and the name corpora into one kind of labelled sentence."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kgbuild.parse.encoding import plain
from kgbuild.parse.lemmas import edit_between

FEATURES = frozenset(
    {"Case", "Definite", "Degree", "Gender", "Mood", "NumType", "Number", "Person", "Polarity"}
    | {"Poss", "PronType", "Reflex", "Tense", "VerbForm", "Voice"}
)
HELD_OUT_REDOCRED = 100
_NAME_TYPES = {
    "person": "PER person musicalartist politician researcher scientist writer",
    "organisation": "ORG organization organisation band politicalparty university",
    "place": "LOC place location country",
    "other": "MISC album award book conference election event magazine poem song academicjournal",
}
NAME_TYPE = {label: kind for kind, labels in _NAME_TYPES.items() for label in labels.split()}
_MENTION_EDGE = re.compile(r"\((\d+)-([a-z]+)[^()]*(\))?|(\d+)\)")


@dataclass(slots=True)
class Gold:
    """A word and what its corpus knows of it. None is not labelled, and gives no loss."""

    form: str
    glued: bool = False
    lemma: str | None = None
    head: int | None = None
    deprel: str | None = None
    tag: str | None = None  # UPOS, XPOS and features, as one class
    edit: str | None = None
    name: str | None = None  # BIO
    kind: str | None = None  # GUM's type of the mention that this word heads

    @property
    def upos(self) -> str:
        return (self.tag or "_").split()[0]


Paragraph = list[list[Gold]]


def treebank(path: Path) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    content = path.read_text(encoding="utf-8")
    for block in content.strip().split("\n\n"):
        if "# newdoc" in block or "# newpar" in block:
            paragraphs.append([])
        rows = [line.split("\t") for line in block.split("\n") if line[0] != "#"]
        words = list(_words(rows))
        for start, end, _, kind in mention_spans([row[9] for row in rows if row[0].isdigit()]):
            _add_mention(words, start, end, kind)
        paragraphs[-1].append(words)
    return paragraphs


def _words(rows: list[list[str]]) -> Iterator[Gold]:
    glued, token_end, token_glued = False, 0, False
    for number, form, lemma, upos, xpos, feats, head, deprel, _, misc in rows:
        if "-" in number:
            token_end, token_glued = int(number.split("-")[1]), "SpaceAfter=No" in misc
        if not number.isdigit():
            continue
        kept = "|".join(f for f in feats.split("|") if f.split("=")[0] in FEATURES) or "_"
        clean = "Typo" not in feats and "Abbr" not in feats and lemma != "_"
        word = Gold(form, glued, lemma if clean else None, int(head), deprel)
        word.tag = f"{upos} {xpos} {kept}"
        word.edit = edit_between(plain(form), plain(lemma)) if clean else None
        if xpos[:2] in ("VB", "MD", "PR", "RB") or (xpos in ("NN", "NNS") and form.islower()):
            word.name = "O"
        yield word
        index = int(number)
        glued = index < token_end or (index == token_end and token_glued) or "SpaceAfter=No" in misc


def mention_spans(miscs: list[str]) -> Iterator[tuple[int, int, str, str]]:
    """Read GUM's brackets: each mention's start and end in words, its entity and its kind."""
    opened: dict[str, list[tuple[int, str]]] = {}
    for index, misc in enumerate(miscs):
        edges = next((item[7:] for item in misc.split("|") if item.startswith("Entity=")), "")
        for entity, kind, closed, closing in _MENTION_EDGE.findall(edges):
            if entity:
                opened.setdefault(entity, []).append((index, kind))
            if (closed or closing) and opened.get(entity or closing):
                start, kind = opened[entity or closing].pop()
                yield start, index + 1, entity or closing, kind


def _add_mention(words: list[Gold], start: int, end: int, kind: str) -> None:
    head = next(i for i in range(start, end) if not start < (words[i].head or 0) <= end)
    words[head].kind = kind
    if words[head].upos != "PROPN" or kind not in ("person", "organization", "place"):
        return
    flats = [i for i in range(head, end) if (words[i].head, words[i].deprel) == (head + 1, "flat")]
    whole_argument = end - start == 1 and words[head].deprel not in ("compound", "nmod")
    if whole_argument or (kind == "person" and flats == list(range(head + 1, end)) != []):
        for index in range(head, end):
            words[index].name = f"{'I' if index > head else 'B'}-{NAME_TYPE[kind]}"


def name_corpora(data: Path) -> list[list[Gold]]:
    files = [data / "wikigold/wikigold.conll.txt", *sorted(data.glob("crossner/*.conll"))]
    sentences = [sentence for path in files for sentence in _bio_file(path)]
    return [*sentences, *_redocred(data / "redocred/dev_revised.json")]


def _bio_file(path: Path) -> Iterator[list[Gold]]:
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        words, previous = [], "O"
        for form, label in (line.split() for line in block.strip().split("\n")):
            name: str | None = "O"
            if label != "O":
                edge = "I" if label[0] == "I" and label[2:] == previous[2:] else "B"
                kind = NAME_TYPE.get(label[2:])
                name = f"{edge}-{kind}" if kind else None
            words.append(Gold(form, name=name))
            previous = label
        if len(words) > 2:
            yield words


def _redocred(path: Path) -> Iterator[list[Gold]]:
    for document in json.loads(path.read_text(encoding="utf-8"))[:-HELD_OUT_REDOCRED]:
        sentences = [[Gold(f.strip() or "_", name="O") for f in s] for s in document["sents"]]
        for mention in (m for entity in document["vertexSet"] for m in entity):
            if kind := NAME_TYPE.get(mention["type"]):
                words = sentences[mention["sent_id"]][slice(*mention["pos"])]
                if words[0].form.lower() == "the":
                    words = words[1:]
                for index, word in enumerate(words):
                    word.name = f"{'I' if index else 'B'}-{kind}"
        yield from sentences
