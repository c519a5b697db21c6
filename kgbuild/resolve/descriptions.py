"""Link "the company" and "the country" by rule. The training corpora have too few of them."""

from collections.abc import Sequence

from kgbuild.names import name_key
from kgbuild.resolve.chains import Chains
from kgbuild.resolve.features import MAX_LOOK_BACK, is_anaphor
from kgbuild.resolve.identity import usual_name
from kgbuild.resolve.lexicon import COMPANIES, COUNTRIES, KNOWN, NOT_COMPANIES
from kgbuild.resolve.mentions import Mention
from kgbuild.syntax import Word

MAX_SENTENCES = 3


def described(at: int, mentions: Sequence[Mention], chains: Chains) -> Mention | None:
    """Give the last mention of the one name nearby that fits a description, if only one does."""
    anaphor = mentions[at]
    head = anaphor.head
    fits = (
        _is_country
        if head.lemma in ("country", "nation")
        else _is_company
        if head.lemma in COMPANIES
        else None
    )
    if fits is None or anaphor.plural or not is_anaphor(anaphor):
        return None
    found: dict[Mention, Mention] = {}
    for other in reversed(mentions[max(0, at - MAX_LOOK_BACK) : at]):
        if anaphor.sentence - other.sentence > (1 if found else MAX_SENTENCES):
            break
        name = chains[other].named
        if name and fits(name) and not _are_coarguments(head, other.head):
            found.setdefault(name, other)
    return next(iter(found.values())) if len(found) == 1 else None


def _are_coarguments(one: Word, two: Word) -> bool:
    """In "Acme sued the company", they are two things."""
    return one.parent is not None and one.parent is two.parent


def _is_country(name: Mention) -> bool:
    return name_key(usual_name(name.text)) in COUNTRIES


def _is_company(name: Mention) -> bool:
    key = name_key(name.text)
    return (
        name.type == "organisation" and key not in KNOWN and NOT_COMPANIES.isdisjoint(key.split())
    )
