"""The ids at which documents meet."""

from kgbuild.facts import stable_id
from kgbuild.names import name_key
from kgbuild.resolve.lexicon import COMPANY_FORMS, KNOWN


def key_words(name: str) -> list[str]:
    """Give the words of a name's key, less any "Inc." or "Ltd"."""
    words = name_key(name).split()
    while len(words) > 1 and words[-1] in COMPANY_FORMS:
        words.pop()
    return words


def shared_id(name: str) -> str:
    return stable_id("name", *key_words(name))


def usual_name(name: str) -> str:
    key = name_key(name)
    is_word = len(key) <= 4 and not name.isupper()  # "Who" and "Un" are not the WHO and the UN
    return KNOWN[key][0] if key in KNOWN and not is_word else name
