# NEO4J_PASSWORD=... docker compose -f docker/compose.yaml run --rm kgbuild
# ingests the folder CORPUS (default: the sample corpus) and pushes it to Neo4j.
name: kgbuild

services:
  neo4j:
    image: neo4j:5.26
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD}
      NEO4J_dbms_usage__report_enabled: "false"
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 3s
      retries: 40

  kgbuild:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [ingest, corpus, --neo4j, "bolt://neo4j:7687"]
    environment:
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD}
    volumes:
      - graph:/data
      - ${CORPUS:-../corpus}:/data/corpus:ro
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  graph:
  neo4j:
