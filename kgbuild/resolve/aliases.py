"""A user's corrections to the entities. They apply to stored documents, with no parsing."""

import re
import tomllib
from dataclasses import dataclass, field
from typing import Any

from kgbuild.errors import InputError
from kgbuild.facts import stable_id
from kgbuild.graph.document import Json, arguments
from kgbuild.names import name_key
from kgbuild.resolve.identity import shared_id, usual_name

_IRI = re.compile(r"[A-Za-z][\w+.-]*:[^\s<>\"{}|\\^`]+")


@dataclass(frozen=True)
class Aliases:
    names: dict[str, str] = field(default_factory=dict)  # the name that each merged id takes
    iris: dict[str, str] = field(default_factory=dict)
    apart: tuple[frozenset[str], ...] = ()  # keys

    @classmethod
    def read(cls, text: str, where: str) -> "Aliases":
        try:
            tables = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{where}: this is not TOML: {error}") from None
        if unknown := tables.keys() - {"same", "different"}:
            raise InputError(f"{where}: expected [[same]] or [[different]], not {min(unknown)}")
        same, different = (_groups(tables, kind, where) for kind in ("same", "different"))
        aliases = cls(apart=tuple(frozenset(map(name_key, group["names"])) for group in different))
        for group in same:
            first = group["names"][0]
            if any(
                len(keys.intersection(map(name_key, group["names"]))) > 1 for keys in aliases.apart
            ):
                raise InputError(
                    f"{where}: the names of {first} are listed as both same and different"
                )
            for name in group["names"]:
                split = any(name_key(name) in keys for keys in aliases.apart)
                for key in {shared_id(name), shared_id(name if split else usual_name(name))}:
                    if aliases.names.setdefault(key, first) != first:
                        raise InputError(f"{where}: {name} is in two [[same]] groups; join them")
            if "iri" in group:
                aliases.iris[shared_id(first)] = group["iri"]
        return aliases

    def apply(self, document: Json) -> Json:
        """Correct a document in place."""
        for keys in self.apart:
            _separate(document, keys)
        if self.names:
            self._merge(document)
        return document

    def _merge(self, document: Json) -> None:
        moved: dict[str, str] = {}
        entities: dict[str, Json] = {}
        for entity in document["entities"]:
            if name := self.names.get(shared_id(entity["name"])):
                moved[entity["id"]] = shared_id(name)
                entity |= {"id": shared_id(name), "name": name, "shared": True, "related": []}
            kept = entities.setdefault(entity["id"], entity)
            kept["aliases"] = list(dict.fromkeys([*kept["aliases"], *entity["aliases"]]))
        document["entities"] = list(entities.values())
        related = (link for entity in entities.values() for link in entity["related"])
        for part in (*_parts(document), *related):
            part["entity"] = moved.get(part["entity"], part["entity"])


def _groups(tables: dict[str, Any], kind: str, where: str) -> list[dict[str, Any]]:
    groups = tables.get(kind, [])
    for group in groups if isinstance(groups, list) else [{}]:
        names = group.get("names") if isinstance(group, dict) else None
        if (
            not isinstance(names, list)
            or not names
            or not all(isinstance(n, str) and name_key(n) for n in names)
        ):
            raise InputError(f'{where}: each [[{kind}]] needs names = ["...", "..."]')
        if extra := group.keys() - ({"names", "iri"} if kind == "same" else {"names"}):
            raise InputError(f"{where}: [[{kind}]] takes no {min(extra)}")
        if "iri" in group and not _IRI.fullmatch(str(group["iri"])):
            raise InputError(f"{where}: {group['iri']} is not an IRI; give it in full")
    return list(groups)


def _parts(document: Json) -> list[Json]:
    held = (argument for fact in document["facts"] for argument in arguments(fact))
    return [*document["mentions"], *(argument for argument in held if "entity" in argument)]


def _separate(document: Json, keys: frozenset[str]) -> None:
    """Where one entity has several of these names, give all but one an entity of its own."""
    moves = {}
    for entity in list(document["entities"]):
        listed = {name_key(a): a for a in entity["aliases"] if name_key(a) in keys}
        for name in list(listed.values())[1:]:
            shared = entity["shared"] and (entity["type"] != "person" or " " in name)
            key = shared_id(name) if shared else stable_id(document["id"], name)
            entity["aliases"] = [a for a in entity["aliases"] if name_key(a) != name_key(name)]
            if all(other["id"] != key for other in document["entities"]):
                document["entities"].append(
                    entity | {"id": key, "name": name, "shared": shared, "aliases": [name]}
                )
            for mention in document["mentions"]:
                if mention["entity"] == entity["id"] and name_key(
                    mention["name"] or ""
                ) == name_key(name):
                    moves[mention["start_char"], mention["end_char"]] = key
    if not moves:
        return
    for part in _parts(document):
        part["entity"] = moves.get((part["start_char"], part["end_char"]), part["entity"])
    held = {f["id"]: {a.get("entity") for a in arguments(f)} - {None} for f in document["facts"]}
    for fact in document["facts"]:
        fact["coref"] = [
            link for link in fact["coref"] if held[fact["id"]] & held[link["antecedent"]]
        ]
