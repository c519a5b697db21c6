"""Errors meant for users. Each says where, what, and what to do next."""


class KgbuildError(Exception):
    """The root of every error that kgbuild raises on purpose."""


class InputError(KgbuildError):
    """A document cannot be read."""


class StoreError(KgbuildError):
    """A graph folder cannot be opened or written."""


class Neo4jError(KgbuildError):
    """A Neo4j server cannot be reached, or refuses the graph."""


class QueryError(KgbuildError):
    """A query is wrong, or tries to write."""


class ExportError(KgbuildError):
    """An export cannot be written."""
