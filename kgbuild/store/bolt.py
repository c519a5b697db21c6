"""Connect to Neo4j. Credentials come from the environment, and no message repeats them."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

import neo4j
from neo4j import exceptions

from kgbuild.errors import Neo4jError

TIMEOUT_SECONDS = 4.0

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # it would print every retry


@contextmanager
def open_session(uri: str) -> Iterator[neo4j.Session]:
    if "@" in uri:
        raise Neo4jError(
            "leave the user and password out of the URI: set NEO4J_USERNAME and NEO4J_PASSWORD"
        )
    password = os.environ.get("NEO4J_PASSWORD")
    try:
        with neo4j.GraphDatabase.driver(
            uri,
            auth=(os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None,
            connection_timeout=TIMEOUT_SECONDS,
            connection_acquisition_timeout=TIMEOUT_SECONDS,
            max_transaction_retry_time=TIMEOUT_SECONDS,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        ) as driver:
            driver.verify_connectivity()
            with driver.session(database=os.environ.get("NEO4J_DATABASE") or None) as session:
                yield session
    except exceptions.AuthError:
        raise Neo4jError(
            f"{uri}: Neo4j refused the login; check NEO4J_USERNAME and NEO4J_PASSWORD"
        ) from None
    except exceptions.Neo4jError as error:
        raise Neo4jError(f"{uri}: {' '.join(str(error.message).split())}") from None
    except (exceptions.ConfigurationError, ValueError):
        raise Neo4jError(
            f"{uri}: this is not a Neo4j address, such as bolt://localhost:7687"
        ) from None
    except (exceptions.DriverError, OSError):
        raise Neo4jError(
            f"{uri}: Neo4j does not answer; check the address and the server, and "
            "run the command again"
        ) from None
