"""Read each source of labelled facets as instances."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from kgbuild import bundled, pipeline
from kgbuild.facts import Document
from kgbuild.label.classifier import Instance, instance_of
from kgbuild.label.examples import bundled_examples, site_at, site_in
from kgbuild.label.features import Site
from kgbuild.options import Options
from kgbuild.read.conllu import split_documents
from kgbuild.syntax import Sentence
from training.facets.glosses import GlossLabeller
from training.facets.wordnet import WordNet
from training.tables import json_lines, tsv_rows

LABELLED = Path(__file__).with_name("labelled.tsv")
wordnet_option = click.option(
    "--wordnet",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="/usr/share/wordnet",
    show_default=True,
    help="WordNet 3's database files, as in Debian's wordnet-base.",
)


class Labelled(NamedTuple):
    site: Site
    instance: Instance
    label: str
    also_right: tuple[str, ...] = ()
    of_verb: bool = True  # it is an `obl` or an `advcl`, as facets are


def parse(text: str, pretokenized: bool = False) -> list[Sentence]:
    return list(pipeline.parse(Document("", text), Options(pretokenized)))


def supersenses(path: Path) -> Iterator[Labelled]:
    """STREUSLE or PASTRIE. Only the words and the detail's head are gold; the tree is ours."""
    rows = [row for row in json_lines(path) if row["adpositions"]]
    text = "\n".join(" ".join("".join(token.split()) for token in row["tokens"]) for row in rows)
    for row, sentence in zip(rows, parse(text, pretokenized=True), strict=True):
        for item in row["adpositions"]:
            if item["mapped_label"] and item["phrase_head"] and sentence.vectors is not None:
                site = site_at(sentence.words[item["phrase_head"] - 1])
                markers = [sentence.words[number - 1] for number in item["token_ids"]]
                if not set(markers) & set(site.markers):
                    site = site._replace(connector=item["connector"].lower(), markers=markers)
                of_verb = item["phrase_deprel"].split(":")[0] in ("obl", "advcl")
                instance = instance_of(site, sentence.vectors)
                yield Labelled(
                    site, instance, item["mapped_label"], tuple(item["also_ok"]), of_verb
                )


def articles(data: Path) -> dict[str, str]:
    files = (data / name / "docs.jsonl" for name in ("text_wikinews", "text_wikipedia"))
    texts = {article["id"]: article["text"] for file in files for article in json_lines(file)}
    for name, _, part in split_documents((data / "ewt/train.conllu").read_text(encoding="utf-8")):
        texts[str(name)] = "\n\n".join(re.findall(r"^# text = (.*)", part, re.MULTILINE))
    return texts


def model_labelled(data: Path, path: Path = LABELLED) -> Iterator[Labelled]:
    texts = articles(data)
    by_article = defaultdict(list)
    for row in tsv_rows(path):
        by_article[row["article"]].append(row)
    for article, rows in by_article.items():
        reach = max(int(row["detail"]) for row in rows) + 400
        places = {
            w.start_char: (w, s.vectors) for s in parse(texts[article][:reach]) for w in s.words
        }
        for row in rows:
            word, vectors = places.get(int(row["detail"]), (None, None))
            if word and vectors is not None:
                site = site_at(word)
                site = site._replace(connector=row["connector"] or None, detail=word)
                yield Labelled(site, instance_of(site, vectors), row["label"])


def written() -> Iterator[Labelled]:
    for label, text, start, end, _ in bundled_examples():
        if found := site_in(parse(text), start, end):
            yield Labelled(found[0], instance_of(*found), label)


def gloss_labeller(wordnet: Path) -> GlossLabeller:
    labels = tomllib.loads((bundled.folder("schemas") / "facets.toml").read_text(encoding="utf-8"))
    nouns = {label: about["nouns"].split() for label, about in labels.items()}
    return GlossLabeller(nouns, WordNet(wordnet))


def dictionary(data: Path, labeller: GlossLabeller) -> Iterator[Labelled]:
    """Give the examples of each sense whose gloss overlaps a label; the others are guesses.

    WikDict has no examples, so its gloss only helps a word that has one sense in both.
    """
    senses = [s for s in json_lines(data / "dict_wiktionary/senses.jsonl") if not s["marked"]]
    short = defaultdict(list)
    for sense in json_lines(data / "dict_wikdict/senses.jsonl"):
        short[sense["word"]].append(sense["gloss"])
    for sense in (sense for sense in senses if sense["examples"]):
        alone = sum(other["word"] == sense["word"] for other in senses) == 1
        others = short[sense["word"]] if alone and len(short[sense["word"]]) == 1 else []
        label, overlaps = labeller.label(" ".join([sense["gloss"], *others]))
        for example in sense["examples"] if label and overlaps else ():
            for sentence in parse(re.sub(r"\s+", " ", example)):
                markers = [
                    w
                    for w in sentence.words
                    if w.lower == sense["word"] and w.deprel in ("case", "mark")
                ]
                if len(markers) == 1 and markers[0].parent and sentence.vectors is not None:
                    site = site_at(markers[0].parent)
                    yield Labelled(site, instance_of(site, sentence.vectors), label or "")


def training_sources(data: Path, wordnet: Path) -> dict[str, list[Labelled]]:
    return {
        "streusle": list(supersenses(data / "streusle/train.jsonl")),
        "model-labelled": list(model_labelled(data)),
        "written": list(written()),
        "dictionary": list(dictionary(data, gloss_labeller(wordnet))),
    }
