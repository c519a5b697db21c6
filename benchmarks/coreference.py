"""python -m benchmarks.coreference DATA: GAP, GUM and Re-DocRED, none of them trained on."""

import json
from collections import Counter
from collections.abc import Hashable, Sequence
from pathlib import Path

import click
from scipy.optimize import linear_sum_assignment

from benchmarks.carb import f1
from benchmarks.running import data_folder, print_table
from kgbuild import bundled
from kgbuild.names import name_key
from kgbuild.resolve.mentions import THIRD_PERSON
from kgbuild.resolve.scorer import Scorer
from training.coreference import corpora
from training.coreference.corpora import Annotated
from training.parser.corpora import HELD_OUT_REDOCRED

Clusters = list[set[Hashable]]


def gap_f1(documents: Sequence[Annotated], scorer: Scorer) -> float:
    counts: Counter[tuple[bool, bool]] = Counter()
    for document in documents:
        coreference = document.coreference(scorer)
        chains = coreference.chains()
        pronoun = next(
            (m for m in coreference.mentions if m.head.start_char == document.spans[0][0]), None
        )
        words = [w for m in chains[pronoun].mentions for w in (m.head, *m.name)] if pronoun else []
        for start, end, entity in document.spans[1:]:
            counts[entity == "Pronoun", any(start <= word.start_char < end for word in words)] += 1
    right = 2 * counts[True, True]
    return 100 * right / (right + counts[True, False] + counts[False, True])


def pronoun_links(documents: Sequence[Annotated], scorer: Scorer) -> tuple[float, float]:
    """A link is right if the pronoun's chosen antecedent is in its gold entity."""
    linked = right = referring = reached = 0
    for document in documents:
        coreference, gold = document.coreference(scorer), document.entities()
        chains, sizes = coreference.chains(), Counter(entity for *_, entity in document.spans)
        for mention in (m for m in coreference.mentions if m.form in THIRD_PERSON):
            entity, antecedent = gold.get(mention.head), chains.antecedents.get(mention)
            refers = entity is not None and sizes[entity] > 1
            referring += refers
            if antecedent:
                linked += 1
                reached += refers
                right += refers and entity in map(gold.get, (antecedent.head, *antecedent.name))
    return 100 * right / linked, 100 * reached / referring


def _recalls(keys: Clusters, responses: Clusters) -> tuple[float, float]:
    """Give the MUC and B-cubed recall of `keys`."""
    home = {mention: at for at, cluster in enumerate(responses) for mention in cluster}
    parts = [Counter(home.get(mention, mention) for mention in key) for key in keys]
    muc = sum(len(k) - len(p) for k, p in zip(keys, parts, strict=True)) / sum(
        len(k) - 1 for k in keys
    )
    cubed = sum(sum(n * n for at, n in p.items() if isinstance(at, int)) / p.total() for p in parts)
    return muc, cubed / sum(map(len, keys))


def conll(documents: Sequence[Annotated], scorer: Scorer) -> float:
    """The mean of MUC, B-cubed and CEAF-e, with mentions matched by head and no singletons."""
    keys: Clusters = []
    responses: Clusters = []
    aligned = 0.0
    for document in documents:
        gold = document.entities()
        theirs: Clusters = [{w for w in gold if gold[w] == entity} for entity in set(gold.values())]
        chains = document.coreference(scorer).chains().all()
        ours: Clusters = [
            {next((w for w in m.name if w in gold), m.head) for m in c.mentions} for c in chains
        ]
        theirs, ours = ([c for c in clusters if len(c) > 1] for clusters in (theirs, ours))
        overlap = [[2 * len(k & r) / (len(k) + len(r)) for r in ours] for k in theirs]
        aligned += sum(
            overlap[k][r]
            for k, r in zip(*linear_sum_assignment(overlap, maximize=True), strict=True)
        )
        keys += theirs
        responses += ours
    scores = [*map(f1, _recalls(responses, keys), _recalls(keys, responses))]
    return 100 * (sum(scores) + f1(aligned / len(responses), aligned / len(keys))) / 3


def name_merges(path: Path, scorer: Scorer) -> list[tuple[bool, bool]]:
    """Give each link between two gold names: whether they are spelt alike, and if it is right.

    A name that is only part of a gold name, as "Poland" is of "Marshal of Poland", has no answer.
    """
    merges = []
    for record in json.loads(path.read_text(encoding="utf-8"))[-HELD_OUT_REDOCRED:]:
        text, offsets = corpora.token_offsets(record["sents"])
        spans = [
            (
                offsets[m["sent_id"]][m["pos"][0]],
                offsets[m["sent_id"]][m["pos"][1]] - 1,
                str(entity),
            )
            for entity, mentions in enumerate(record["vertexSet"])
            for m in mentions
        ]
        document = corpora.annotated("redocred", text, spans, pretokenized=True)
        for pair in document.coreference(scorer).chains().antecedents.items():
            one, two = (
                {
                    key
                    for start, end, key in spans
                    if start <= m.head.start_char < end
                    and name_key(text[start:end]) == name_key(m.text)
                }
                for m in pair
            )
            if one and two:
                merges.append((name_key(pair[0].text) == name_key(pair[1].text), bool(one & two)))
    return merges


@click.command()
@data_folder
def main(data: Path) -> None:
    scorer = Scorer.load(bundled.COREFERENCE_MODEL)
    gum = list(corpora.gum(data / "gum/dev.conllu"))
    precision, coverage = pronoun_links(gum, scorer)
    merges = name_merges(data / "redocred/dev_revised.json", scorer)
    unlike = [right for alike, right in merges if not alike]
    rows = [
        ("GAP validation, F1", gap_f1(list(corpora.gap(data / "gap/gap-validation.tsv")), scorer)),
        ("GUM dev, linked third-person pronouns that are right", precision),
        ("GUM dev, referring third-person pronouns that are linked", coverage),
        ("GUM dev, CoNLL score", conll(gum, scorer)),
        (
            f"Re-DocRED, right name merges, of {len(merges)}",
            100 * sum(r for _, r in merges) / len(merges),
        ),
        (
            f"Re-DocRED, of the {len(unlike)} between different spellings",
            100 * sum(unlike) / len(unlike),
        ),
    ]
    print_table(("Measure", "%"), rows)


if __name__ == "__main__":
    main()
