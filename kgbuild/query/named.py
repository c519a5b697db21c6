"""The named queries of `cypher/`.

A file starts with comment lines: what it answers, then `// $name` for each text parameter that
must be given, or `// $name = DEFAULT` with the default as JSON.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from kgbuild import bundled
from kgbuild.errors import QueryError

_PARAMETER = re.compile(r"^// \$(\w+)(?: = (.*))?$", re.MULTILINE)


@dataclass(frozen=True)
class NamedQuery:
    summary: str
    defaults: dict[str, object]  # None where a value must be given
    cypher: str


def named_queries() -> dict[str, NamedQuery]:
    queries = {}
    for path in sorted(bundled.folder("cypher").glob("*.cypher")):
        text = path.read_text(encoding="utf-8")
        defaults = {name: json.loads(value or "null") for name, value in _PARAMETER.findall(text)}
        queries[path.stem] = NamedQuery(text.partition("\n")[0].removeprefix("// "), defaults, text)
    return queries


def look_up(query: str) -> NamedQuery:
    """Give the query of this name, or wrap Cypher text as one."""
    if not re.fullmatch(r"[\w-]+", query):
        return NamedQuery("", {}, query)
    queries = named_queries()
    if query not in queries:
        near = "".join(f"did you mean {name}? " for name in get_close_matches(query, queries, 1))
        raise QueryError(f"no query is named {query}; {near}`kgbuild query` lists them")
    return queries[query]


def with_defaults(query: NamedQuery, given: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in query.defaults.items() if value is not None} | dict(
        given
    )


def typed(query: NamedQuery, name: str, text: str) -> object:
    """Read a value from the command line: as text where the query wants text, else as JSON."""
    if name in query.defaults and isinstance(query.defaults[name], str | None):
        return text
    try:
        return json.loads(text)
    except ValueError:
        if name in query.defaults:
            raise QueryError(
                f"${name} takes a value like {query.defaults[name]}, not {text}"
            ) from None
        return text
