"""Join the names of one document by rule. A name that could mean two things joins neither."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kgbuild.extraction.phrases import first_word
from kgbuild.names import name_key
from kgbuild.resolve.chains import Chains
from kgbuild.resolve.identity import key_words, usual_name
from kgbuild.resolve.lexicon import COUNTRIES, GENERATIONS, INSTITUTIONS, KNOWN, NOT_COMPANIES
from kgbuild.resolve.mentions import Mention, name_words, qualifier
from kgbuild.syntax import spell

_SMALL_WORDS = frozenset({"of", "and", "for", "the", "on", "in", "de", "la"})
MAX_RIVALS = 30  # with more names than this on one word, a short form is surely ambiguous


@dataclass(slots=True, eq=False)
class Name:
    """The mentions with one spelling."""

    words: list[str]
    mentions: list[Mention]
    gender: str | None

    @property
    def type(self) -> str:
        types = [mention.type for mention in self.mentions[:9]]
        return max(types, key=types.count)


def full_name(mention: Mention) -> str:
    """Give a name in its usual form, with what tells a place from its namesakes."""
    if region := qualifier(mention):
        return _qualified(mention.text, spell(name_words(region)))
    return mention.text if mention.type == "person" else usual_name(mention.text)


def _qualified(place: str, region: str) -> str:
    key = name_key(usual_name(region))
    in_country = key in COUNTRIES or name_key(place) in (*COUNTRIES, key)
    return usual_name(place if in_country else f"{place}, {region}")


def join_names(
    mentions: list[Mention], chains: Chains, gender_of: Callable[[Mention], str | None]
) -> None:
    spellings: dict[tuple[str | None, ...], Name] = {}
    for mention in (m for m in mentions if m.form == "name"):
        words = key_words(full_name(mention)) or [mention.head.lower]
        gender = mention.gender if len(words) == 1 else None  # "Mr Lee" is not "Mrs Lee"
        spellings.setdefault((gender, *words), Name(words, [], gender)).mentions.append(mention)
    names = sorted(spellings.values(), key=lambda name: -len(name.words))
    by_word: dict[str, list[Name]] = defaultdict(list)
    by_head = {mention.head: mention for mention in mentions}
    for name in names:
        first = name.mentions[0]
        for mention in name.mentions[1:]:
            chains.link(mention, first)
        name.gender = chains[first].gender or (gender_of(first) if len(name.words) > 1 else None)
        rivals = by_word[name.words[0]]
        fuller = (
            [other for other in rivals if _shortens(name, other)]
            if len(rivals) <= MAX_RIVALS
            else []
        )
        fuller = [other for other in fuller if other.type == name.type] or fuller
        if len({id(chains[other.mentions[0]]) for other in fuller}) == 1:
            chains.link(first, fuller[0].mentions[0])
            for mention in name.mentions:  # the full name shows better what it is
                mention.type = fuller[0].type
        for word in {*name.words, *_acronyms(name)}:
            by_word[word].append(name)
    for mention in (m for m in mentions if m.form == "name"):
        other = by_head.get(mention.head.parent) if mention.head.parent else None
        if other and other.form == "name" and _is_defined_as(mention, other):
            chains.link(mention, other)


def _acronyms(name: Name) -> Iterator[str]:
    words = name_key(name.mentions[0].text).split()
    if len(words) > 1:
        yield "".join(word[0] for word in words)
        yield "".join(word[0] for word in words if word not in _SMALL_WORDS)


def _shortens(short: Name, full: Name) -> bool:
    if (
        len(short.words) == 1
        and short.mentions[0].text.isupper()
        and short.words[0] in _acronyms(full)
    ):
        return len(short.words[0]) > 1 and short.type != "person" != full.type
    if full.type == "person":
        return _shortens_person(short, full)
    if short.words != full.words[: len(short.words)]:
        return False
    if short.type == full.type == "place":  # "Paris" after "Paris, Texas"
        return name_key(full.mentions[0].text).split() == short.words
    return full.type == "organisation" and _shortens_organisation(short, full)


def _shortens_organisation(short: Name, full: Name) -> bool:
    """Alone, an unknown first word is easily taken for a surname or a town."""
    some = short.mentions[:9]
    if short.type == "person" and (
        len(short.words) > 1 or any(m.head.child("nmod:desc") for m in some)
    ):
        return False
    if short.type == "place" and (
        any(m.head.has("case", ("in", "near")) for m in some)
        or all(m.head.deprel != "nsubj" for m in some)
    ):
        return False
    distinctive = not set(short.words) <= INSTITUTIONS and " ".join(short.words) not in (
        *KNOWN,
        *COUNTRIES,
    )
    # A name is given in full first. The other way round, the longer one is a branch or a namesake.
    introduced = full.mentions[0].head.start_char < some[0].head.start_char
    rest = set(full.words[len(short.words) :])
    return distinctive and introduced and len(rest) <= 2 and not rest & (NOT_COMPANIES | COUNTRIES)


def _shortens_person(short: Name, full: Name) -> bool:
    if short.type != "person" and not any(m.head.kind == "person" for m in short.mentions[:9]):
        return False
    if short.gender and full.gender and short.gender != full.gender:
        return False
    generation = [word for word in short.words if word in GENERATIONS]
    core = [word for word in full.words if word not in GENERATIONS or word in generation]
    if len(short.words) == 1:
        return short.words[0] in (core[0], core[-1]) and (len(core) > 1 or not short.gender)
    if len(core) < len(full.words) or short.words[-1] != core[-1]:
        return False
    rest = iter(core)
    return all(word in rest for word in short.words)


def _is_defined_as(short: Mention, full: Mention) -> bool:
    """Find "Prawo i Sprawiedliwość (PiS)": capitals in brackets, from the name's own letters."""
    text = short.text
    if first_word(short.head).form != "(" or len(short.name) > 1 or sum(map(str.isupper, text)) < 2:
        return False
    letters = iter(name_key(full.text))
    return full.type != "person" and all(letter in letters for letter in name_key(text))
