"""A graph folder, and all that can be done with it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Unpack

from kgbuild.api.settings import Place, Settings, content_of, options_from
from kgbuild.errors import QueryError
from kgbuild.query import entities, finding, named, paths
from kgbuild.query.entities import Entity
from kgbuild.query.finding import Filter
from kgbuild.query.results import Facts
from kgbuild.query.table import Table
from kgbuild.store.database import is_graph
from kgbuild.store.store import open_store

if TYPE_CHECKING:
    import networkx
    import rdflib

    from kgbuild.ingest import Progress, Report
    from kgbuild.store.replica import Changes


class Graph:
    """Holds nothing open: each call sees the graph as it then is, from any thread."""

    def __init__(self, path: Place = "graph.kg") -> None:
        self.folder = Path(path)

    def __repr__(self) -> str:
        return f"Graph({str(self.folder)!r})"

    def ingest(
        self,
        *paths: Place | Iterable[Place],
        jobs: int | None = None,
        prune: bool = False,
        cluster: str | None = None,
        text_field: str | None = None,
        day_first: bool | None = None,
        progress: Progress = lambda share, stored: None,
        **settings: Unpack[Settings],
    ) -> Report:
        """Add new and changed documents. Files that cannot be read are in `failures`."""
        from kgbuild.ingest import Ingest
        from kgbuild.read import files
        from kgbuild.read.records import Reading
        from kgbuild.store import index

        places = [
            Path(p)
            for item in paths
            for p in ([item] if isinstance(item, str | PathLike) else item)
        ]
        options, listing = options_from(settings), files.find(places, may_be_empty=prune)
        with (
            open_store(self.folder, write=True, create=True) as store,
            index.updating(store) as spool,
        ):
            run = Ingest(store, spool, options, Reading(text_field, day_first), progress)
            return run.run(listing, jobs, cluster, places if prune else [])

    def remove(self, *sources: Place) -> int:
        """Take out documents by file, folder, "file#record" or id, and say how many."""
        from kgbuild.ingest import remove
        from kgbuild.store import index

        with open_store(self.folder, write=True) as store, index.updating(store):
            return remove(store, [str(source) for source in sources])

    def aliases(self) -> str:
        """Give the text of the aliases file that is in force."""
        with open_store(self.folder) as store:
            return store.meta("aliases")

    def set_aliases(self, file: Place | None) -> None:
        """Put an aliases file in place of the last one. None undoes all aliases."""
        from kgbuild.read.decoding import decode
        from kgbuild.store import index

        text = "" if file is None else decode(content_of(file), str(file))
        with open_store(self.folder, write=True) as store, index.updating(store):
            store.set_aliases(text, str(file))

    def stats(self) -> dict[str, int]:
        with open_store(self.folder) as store:
            return store.counts()

    def query(
        self,
        cypher: str,
        /,
        parameters: Mapping[str, object] | None = None,
        neo4j: str | None = None,
        **more: object,
    ) -> Table:
        """Run read-only Cypher or a named query, here or on the Neo4j server at `neo4j`."""
        from kgbuild.query import cypher as embedded

        found = named.look_up(cypher)
        values = named.with_defaults(found, {**(parameters or {}), **more})
        embedded.check_parameters(found.cypher, values)
        if neo4j:
            from kgbuild.query import remote

            return remote.run(neo4j, found.cypher, values)
        return embedded.run(self.folder, found.cypher, values)

    def sparql(self, query: str) -> Table:
        """Run SPARQL 1.2 on the graph's RDF. The prefixes of a Turtle export are declared."""
        from kgbuild.query import sparql

        with open_store(self.folder) as store:
            return sparql.run(store, query)

    def entities(self, type: str | None = None, limit: int = 50) -> list[Entity]:
        """Give the entities with most facts."""
        with open_store(self.folder) as store:
            return entities.listed(store, type, limit)

    def duplicates(self, limit: int = 50) -> list[tuple[Entity, Entity, str]]:
        """Suggest pairs of entities that may be one, each with a reason."""
        with open_store(self.folder) as store:
            return entities.duplicates(store, limit)

    def find(self, name: str) -> list[Entity]:
        """Give each entity that has this name or alias, in any case; the likeliest first."""
        with open_store(self.folder) as store:
            return entities.named(store, name)

    def about(
        self, name: str, limit: int = 20, asserted: bool = False, min_confidence: float = 0
    ) -> Facts:
        """Give the facts that tell most about the likeliest entity of this name."""
        with open_store(self.folder) as store:
            entity = entities.named(store, name)[0]
            wanted = Filter(asserted=asserted, min_confidence=min_confidence)
            found = finding.about(store, [entity.id], wanted, finding.SPARE * limit)
            return Facts(islice(finding.distinct(found), limit))

    def search(
        self, words: str, limit: int = 20, asserted: bool = False, min_confidence: float = 0
    ) -> Facts:
        """Give the facts that hold all these words, in any inflection."""
        with open_store(self.folder) as store:
            return Facts(
                finding.search(
                    store, words, Filter(asserted=asserted, min_confidence=min_confidence), limit
                )
            )

    def path(self, start: str, end: str, concepts: bool = False, asserted: bool = False) -> Facts:
        """Give a shortest chain of facts between two entities, or none."""
        with open_store(self.folder) as store:
            one, two = (entities.named(store, name)[0] for name in (start, end))
            if one.id == two.id:
                raise QueryError(f"{start} and {end} are one entity, {one.name}")
            return paths.path(store, one.id, two.id, concepts, asserted)

    def context(self, names: str | Iterable[str], max_chars: int = 6000, limit: int = 30) -> str:
        """Give the best facts around some entities as cited text. Unknown names are skipped."""
        with open_store(self.folder) as store:
            found = (
                entities.exact(store, name)
                for name in ([names] if isinstance(names, str) else names)
            )
            ids = list(dict.fromkeys(matches[0].id for matches in found if matches))
            return finding.context(store, ids, max_chars, limit)

    def export(
        self,
        file: Place,
        format: str | None = None,
        dialect: Literal["rdf12", "star", "plain"] | None = None,
        base: str | None = None,
    ) -> None:
        """Write the graph in the format that the file's extension names."""
        from kgbuild.export.files import export

        with open_store(self.folder) as store:
            export(store, Path(file), format, dialect, base)

    def check_push(self, uri: str) -> None:
        """Raise now whatever would keep `push` from starting. The graph need not exist yet."""
        from kgbuild.store import neo4j

        graph = None
        if is_graph(self.folder):
            with open_store(self.folder) as store:
                graph = store.meta("graph")
        neo4j.check(uri, graph)

    def push(self, uri: str, replace: bool = False) -> Changes:
        """Send what has changed to Neo4j."""
        from kgbuild.store import neo4j

        with open_store(self.folder) as store:
            return neo4j.push(store, uri, replace)

    def to_networkx(self) -> networkx.MultiDiGraph[str]:
        from kgbuild.export.networks import to_networkx

        with open_store(self.folder) as store:
            return to_networkx(store)

    def to_rdflib(self, base: str | None = None) -> rdflib.Graph:
        """Give the plain RDF 1.1 dialect, which is the only one that rdflib holds."""
        from kgbuild.export.networks import to_rdflib

        with open_store(self.folder) as store:
            return to_rdflib(store, base)
