"""Make entities of chains, and give each argument of each fact its entity."""

from collections.abc import Iterable, Sequence

from kgbuild.candidates import Slot
from kgbuild.extraction.connectors import markers, name
from kgbuild.extraction.phrases import in_one_name, is_name, phrase, without_titles
from kgbuild.facts import Document, Entity, Fact, Phrase, stable_id
from kgbuild.names import name_key
from kgbuild.resolve.chains import Chain, Chains
from kgbuild.resolve.identity import shared_id
from kgbuild.resolve.lexicon import GENERATIONS, INSTITUTIONS, KNOWN, LIGHT_NOUNS
from kgbuild.resolve.mentions import Mention
from kgbuild.resolve.naming import full_name
from kgbuild.syntax import Word

_KINDS = ("abstract", "substance", "animal", "plant", "object")
_SPECIFIC = ("det", "nummod", "nmod:poss", "nmod", "acl", "acl:relcl", "cop", "appos")


class Entities:
    """The entities of one document."""

    def __init__(self, document: Document, mentions: Sequence[Mention], chains: Chains) -> None:
        self._text, self._document = document.text, document.id
        self._chains = chains
        self._mentions = {word: m for m in mentions for word in (*m.name, m.head)}
        self._by_chain: dict[Chain, Entity] = {}
        self._behind: dict[Mention, str | None] = {}
        self._by_id: dict[str, Entity] = {}

    def of_all(self, facts: Sequence[Fact]) -> dict[Phrase, Entity]:
        """Give the entity of each argument, and of each other mention of a name or a chain."""
        parts = (part for fact in facts for part in fact.arguments if isinstance(part, Phrase))
        found = {part: self._of_phrase(part) for part in dict.fromkeys(parts)}
        for fact in (fact for fact in facts if fact.predicate.lemma == "be"):
            one, two = fact.subject, fact.object
            if isinstance(one, Phrase) and isinstance(two, Phrase) and found[one] is found[two]:
                description = one if is_name(two.head) and not is_name(one.head) else two
                found[description] = self._local(description)  # so that there is no self-loop
        covered = {part.head for part in found if not _is_joint(part)}
        for mention in dict.fromkeys(self._mentions.values()):
            chain = self._chains[mention]
            wanted = mention.form != "noun" or len(chain.mentions) > 1
            if wanted and covered.isdisjoint((mention.head, *mention.name)):
                found.setdefault(self._phrase(mention), self._of_chain(chain))
        return dict(sorted(found.items(), key=lambda item: (item[0].start_char, item[0].end_char)))

    def name_behind(self, part: Phrase) -> str | None:
        """Give the name that a mention is, or that its links lead back to."""
        mention = self._mentions.get(part.head)
        path = []
        while mention and mention.form != "name" and mention not in self._behind:
            path.append(mention)
            self._behind[mention] = None
            mention = self._chains.antecedents.get(mention)
        found = (mention.text or self._behind[mention]) if mention else None
        self._behind.update(dict.fromkeys(path, found))
        return found

    def _phrase(self, mention: Mention) -> Phrase:
        words = mention.name or phrase(without_titles(Slot(mention.head)))
        return Phrase.of(self._text, mention.head, words)

    def _of_phrase(self, part: Phrase) -> Entity:
        mention = self._mentions.get(part.head)
        if mention is None or _is_joint(part):
            return self._local(part)
        chain = self._chains[mention]
        alone = len(chain.mentions) == 1 and mention.form == "noun"
        return self._of_noun(part, mention) if alone else self._of_chain(chain)

    def _of_chain(self, chain: Chain) -> Entity:
        if chain not in self._by_chain:
            mentions = sorted(chain.mentions, key=lambda mention: mention.head.start_char)
            first = next((m for m in mentions if m.form == "noun"), mentions[0])
            names = [mention for mention in mentions if mention.form == "name"]
            entity = self._of_names(names) if names else self._of_noun(self._phrase(first), first)
            self._by_chain[chain] = entity
        return self._by_chain[chain]

    def _of_names(self, names: list[Mention]) -> Entity:
        forms = [full_name(mention) for mention in names]
        fullest = max(
            forms, key=lambda form: (name_key(form) in KNOWN, len(form.split()), not form.isupper())
        )
        types = [mention.type for mention in names]
        kind = KNOWN.get(name_key(fullest), (None, max(sorted(set(types)), key=types.count)))[1]
        aliases = tuple(dict.fromkeys([fullest, *(mention.text for mention in names)]))
        words = [word for word in name_key(fullest).split() if word not in GENERATIONS]
        generic = set(words) <= INSTITUTIONS and name_key(fullest) not in KNOWN
        if generic or (kind == "person" and len(words) < 2) or len("".join(words)) < 2:
            key = stable_id(self._document, names[0].head.start_char, fullest)
            return Entity(key, fullest, kind, False, aliases)
        return self._kept(Entity(shared_id(fullest), fullest, kind, True, aliases))

    def _of_noun(self, part: Phrase, mention: Mention) -> Entity:
        if mention.form == "noun" and _is_concept(part):
            words = part.spelt
            concept = (
                words.lower()
                if part.words[0].name == "O" and part.words[0].upos != "PROPN"
                else words
            )
            return self._kept(Entity(shared_id(concept), concept, "concept", True, (concept,)))
        return self._local(part)

    def _kept(self, entity: Entity) -> Entity:
        return self._by_id.setdefault(entity.id, entity)

    def _local(self, part: Phrase) -> Entity:
        head, words = part.head, part.spelt
        mention = self._mentions.get(head)
        counted = head.upos in ("NUM", "SYM")
        kind = (
            "date"
            if head.kind == "time"
            else "amount"
            if counted
            else mention.type
            if mention
            else "other"
        )
        key = stable_id(self._document, part.start_char, words)
        return self._by_id.get(key) or self._kept(
            Entity(key, words, kind, False, (words,), tuple(self._related(part)))
        )

    def _related(self, part: Phrase) -> Iterable[tuple[str, Entity]]:
        """Link "critics of X", "X's brother" and "X and Y" to X, which they are not."""
        found: dict[Entity, str] = {}
        for word in part.words:
            mention = self._mentions.get(word)
            if mention and mention.head is word and (word is not part.head or _is_joint(part)):
                chain = self._chains[mention]
                if chain.named:
                    found.setdefault(self._of_chain(chain), _connector(word, part.head))
        return [(connector, entity) for entity, connector in found.items()]


def _connector(word: Word, head: Word) -> str:
    if word.first_conjunct is head.first_conjunct:
        return "member"
    first = word.first_conjunct
    return "'s" if first.deprel == "nmod:poss" else name(markers(first, "case")) or "of"


def _is_joint(part: Phrase) -> bool:
    others, last = part.head.dependents("conj"), part.words[-1].index
    return bool(others) and any(c.index <= last and not in_one_name(part.head, c) for c in others)


def _is_concept(part: Phrase) -> bool:
    """Say whether a phrase is a bare kind noun, such as "cholera" or "bird flu"."""
    head = part.head
    if (
        head.xpos != "NN"
        or head.kind not in _KINDS
        or head.lemma in LIGHT_NOUNS
        or head.child(*_SPECIFIC)
    ):
        return False
    if head.deprel in ("conj", "appos") and head.first_conjunct.child("det", "nmod:poss"):
        return False
    idiomatic = (
        head.deprel == "obl"
        and head.kind == "abstract"
        and head.has("case", ("in", "on", "at", "under", "by"))
    )
    return (
        len(part.words) <= 3
        and not idiomatic
        and all(w.upos in ("NOUN", "ADJ", "PROPN") for w in part.words)
    )
