#!/bin/sh
# Add an RDF export to a SPARQL store, by the Graph Store protocol.
#
#   sh load-sparql.sh graph.ttl http://localhost:3030/ds/data [CURL OPTION...]
#
# Triples go to the default graph, and TriG and N-Quads keep their named graphs. Nothing is
# deleted: clear the store first to drop facts that the graph no longer has.
set -eu
[ $# -ge 2 ] || { echo "usage: sh $0 FILE GRAPH-STORE-URL [CURL OPTION...]" >&2; exit 2; }
file=$1 url=$2
shift 2
case $file in
    *.ttl) type=text/turtle target='?default' ;;
    *.nt) type=application/n-triples target='?default' ;;
    *.jsonld) type=application/ld+json target='?default' ;;
    *.trig) type=application/trig target= ;;
    *.nq) type=application/n-quads target= ;;
    *) echo "$file: expected .ttl, .nt, .jsonld, .trig or .nq" >&2; exit 2 ;;
esac
case $url in *\?*) target= ;; esac
exec curl --silent --show-error --fail-with-body --globoff --request POST \
    --header "Content-Type: $type" --upload-file "$file" "$@" --url "$url$target"
