#!/bin/sh
# Import the CSV files beside this script into a new database of a stopped Neo4j 5 server.
#
#   sh load-neo4j.sh [DATABASE [NEO4J-ADMIN OPTION...]]
#
# neo4j-admin refuses a database that exists. Afterwards, `kgbuild push` adds the indexes.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
database=${1:-neo4j}
[ $# -eq 0 ] || shift
for label in Document Sentence Fact Entity; do
    set -- "$@" "--nodes=Kgbuild:$label=$here/nodes-$label.csv"
done
for file in "$here"/edges-*.csv; do
    set -- "$@" "--relationships=$file"
done
exec "${NEO4J_ADMIN:-neo4j-admin}" database import full "$database" "$@" \
    "--nodes=$here/nodes-KgbuildGraph.csv" --multiline-fields=true --array-delimiter=U+001F
