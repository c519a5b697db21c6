"""python spacy_peers.py NAME FILE...: a peer's triples, in kgbuild's flat format.

This runs in the peers' own environment. With --lines, each line is one sentence.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

Row = tuple[str, float, str, str, str]


def textacy(texts: list[str], whole: bool, without: list[str]) -> Iterator[Row]:
    import spacy
    from textacy.extract import subject_verb_object_triples

    for document in spacy.load("en_core_web_sm", exclude=without).pipe(texts, batch_size=16):
        for triple in subject_verb_object_triples(document):
            subject, verb, object_ = (" ".join(word.text for word in part) for part in triple)
            yield document.text if whole else "", 1, verb, subject, object_


def triplet_extract(texts: list[str], whole: bool) -> Iterator[Row]:
    from triplet_extract import OpenIEExtractor

    extractor = OpenIEExtractor()
    for text in texts:
        for found in extractor.extract_triplet_objects(text):
            yield (
                text if whole else "",
                found.confidence,
                found.relation,
                found.subject,
                found.object,
            )


name, *arguments = sys.argv[1:]
by_line = "--lines" in arguments
contents = [Path(file).read_text(encoding="utf-8") for file in arguments if file != "--lines"]
inputs = contents[0].splitlines() if by_line else contents
if name == "triplet-extract":
    rows = triplet_extract(inputs, by_line)
else:
    rows = textacy(inputs, by_line, without=["ner"] * (name == "textacy-no-ner"))
for row in rows:
    print(*(" ".join(str(cell).split()) for cell in row), sep="\t")
