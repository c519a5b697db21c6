"""The word lists of `lexicon.toml`, as sets and look-up tables."""

import tomllib
from pathlib import Path

from kgbuild.names import name_key

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _words(name: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in _LISTS[name].split())


GENDERS = dict.fromkeys(_words("male"), "male") | dict.fromkeys(_words("female"), "female")
TITLES = _words("titles")
GENERATIONS = _words("generations")
COMPANY_FORMS = _words("company_forms")
INSTITUTIONS = _words("institutions")
COMPANIES = _words("companies")
NOT_COMPANIES = _words("not_companies") | INSTITUTIONS - {
    "the",
    "of",
    "and",
    "for",
    "energy",
    "air",
    "bank",
    "general",
}
WEATHER = _words("weather")
LIGHT_NOUNS = _words("light_nouns")
COUNTRIES = _words("countries")
KNOWN: dict[str, tuple[str, str]] = {  # a key's usual name, and its type
    name_key(form): (forms.split("|")[0], kind)
    for section, kind in (("places", "place"), ("organisations", "organisation"))
    for forms in _LISTS[section]
    for form in forms.split("|")
}
