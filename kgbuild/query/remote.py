"""Run read-only Cypher on Neo4j, with answers in the same form as the embedded engine's."""

from collections.abc import Mapping
from typing import Any

from neo4j import ManagedTransaction
from neo4j.exceptions import AuthError, ClientError
from neo4j.graph import Node, Path, Relationship

from kgbuild.errors import QueryError
from kgbuild.query.table import Table
from kgbuild.store.bolt import open_session


def run(uri: str, query: str, parameters: Mapping[str, object]) -> Table:
    def read(transaction: ManagedTransaction) -> Table:
        result = transaction.run(query, dict(parameters))
        return Table(result.keys(), (map(_plain, record) for record in result))

    with open_session(uri) as session:
        try:
            return session.execute_read(read)
        except AuthError:
            raise
        except ClientError as error:
            raise QueryError(error.message) from None


def _plain(value: Any) -> Any:
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return _plain([value.start_node, *(part for step in steps for part in step)])
    if isinstance(value, Node | Relationship | dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value
