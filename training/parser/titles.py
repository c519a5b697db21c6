"""Put names with titles into gold trees. News is full of them, and the treebanks have few."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from training.parser.corpora import Gold

_OFFICES = """President, Vice President, Prime Minister, Foreign Minister, Health Minister,
    Senator, Governor, Mayor, Chancellor, Ambassador, Director, Chief Executive, Attorney General,
    Judge, Defense Secretary, Deputy Director, Chairman, Commissioner, Captain, Professor, Speaker,
    Premier, Secretary of State, Secretary of Defense, Minister of Health, Minister for Justice,
    King, Queen, Chief of Staff, Chief of Police, Director of Operations, Head of Research,
    Archbishop of York, Governor of Texas, Mayor of London, President of Kenya, spokesman,
    spokeswoman, spokesperson, coach, striker, goalkeeper, singer, actor, actress, author,
    journalist, lawyer, economist, leader, founder, chairman, director, manager, drummer,
    candidate, prosecutor, police chief, film director, opposition leader, party leader, defence
    lawyer, fashion designer, team captain, news anchor"""
_BODIES = "U.S., US, UK, UN, EU, CIA, FBI, NASA, NATO, Senate, House, Labour, Apple, Chelsea, Ohio"
_ADJECTIVES = "former, Former, acting, British, French, Russian, Iraqi, Australian, Republican"
_PROPER = "PROPN NNP Number=Sing"

Phrase = list[Gold]  # heads count from 1 within the phrase, and its own head has 0


def _pick(options: str, rng: random.Random) -> list[str]:
    return rng.choice(options.split(",")).split()


class Titles:
    def __init__(self, name_sentences: Sequence[list[Gold]]) -> None:
        found: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for sentence in name_sentences:
            for start, word in enumerate(sentence):
                if word.name and word.name[0] == "B":
                    end = start + 1
                    while end < len(sentence) and sentence[end].name == "I" + word.name[1:]:
                        end += 1
                    forms = tuple(w.form for w in sentence[start:end])
                    if 2 <= len(forms) <= 3 and all(f.isalpha() and f.istitle() for f in forms):
                        found[word.name[2:]].add(forms)
        self._names = {kind: sorted(names) for kind, names in found.items()}

    def vary(self, sentence: list[Gold], rng: random.Random) -> list[Gold]:
        """Now and then, swap "he", "her" or a two-word name for a titled person or a company."""
        for at, word in enumerate(sentence):
            below = [other for other in sentence if other.head == at + 1]
            is_name = word.upos == "PROPN" and any(other.deprel == "flat" for other in below)
            personal = word.form.lower() in ("he", "she", "him") and not below
            argument = (word.deprel or "").split(":")[0] in ("nsubj", "obj", "iobj", "obl", "conj")
            if (
                not argument
                or not (personal or is_name)
                or rng.random() > (0.15 if personal else 0.4)
            ):
                continue
            if personal:
                company = rng.random() < 0.3
                return _spliced(
                    sentence, at, at + 1, self._company(rng) if company else self._person(rng)
                )
            flats = [other for other in below if other.deprel == "flat"]
            bare = not any(o.deprel in ("nmod:desc", "compound", "det", "amod") for o in below)
            if bare and flats == sentence[at + 1 : at + 2] and sentence[at + 1].upos == "PROPN":
                return _spliced(sentence, at, at + 2, self._person(rng))
        return sentence

    def _company(self, rng: random.Random) -> Phrase:
        forms = rng.choice(self._names["organisation"])
        words = [
            Gold(f, head=len(forms), deprel="compound", tag=_PROPER, name="I-organisation")
            for f in forms
        ]
        words[0].name, words[-1].head, words[-1].kind = "B-organisation", 0, "organization"
        return words

    def _person(self, rng: random.Random) -> Phrase:
        office = _pick(_OFFICES, rng)
        adjective = _pick(_ADJECTIVES, rng) if rng.random() < 0.25 else []
        body = _pick(_BODIES, rng) if len(office) < 3 and rng.random() < 0.3 else []
        forms = [*adjective, *body, *office]
        head = len(forms) - (2 if len(office) == 3 else 0)
        tag = _PROPER if office[0][0].isupper() else "NOUN NN Number=Sing"
        title = [Gold(form, head=head, deprel="compound", tag=tag, name="O") for form in forms]
        for at, word in enumerate(title):
            if at < len(adjective) or word.form in ("Prime", "Foreign"):
                word.deprel, word.tag = "amod", "ADJ JJ Degree=Pos" if at < len(adjective) else None
            if at < len(adjective) + len(body):
                word.name, word.tag = None, word.tag if at < len(adjective) else _PROPER
        if len(office) == 3:
            title[-2] = Gold(office[1], head=len(forms), deprel="case", tag="ADP IN _", name="O")
            title[-1].deprel, title[-1].name = "nmod", None
        title[head - 1].head, title[head - 1].deprel = len(forms) + 1, "nmod:desc"
        first, *rest = rng.choice(self._names["person"])
        return [
            *title,
            Gold(first, head=0, tag=_PROPER, name="B-person", kind="person"),
            *(
                Gold(f, head=len(forms) + 1, deprel="flat", tag=_PROPER, name="I-person")
                for f in rest
            ),
        ]


def _spliced(sentence: list[Gold], start: int, end: int, phrase: Phrase) -> list[Gold]:
    """Put a phrase in place of `sentence[start:end]`, whose first word is its head."""
    top = start + 1 + next(at for at, word in enumerate(phrase) if word.head == 0)

    def moved(head: int | None) -> int | None:
        if head is None or head <= start:
            return head
        return top if head <= end else head + len(phrase) - (end - start)

    old = sentence[start]
    inserted = [
        replace(w, head=start + w.head)
        if w.head
        else replace(w, head=moved(old.head), deprel=old.deprel)
        for w in phrase
    ]
    if start == 0:
        inserted[0].form = inserted[0].form[0].upper() + inserted[0].form[1:]
    inserted[0].glued = old.glued
    kept = [replace(word, head=moved(word.head)) for word in sentence]
    return [*kept[:start], *inserted, *kept[end:]]
