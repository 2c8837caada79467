#!/bin/sh
# What `make bench` runs. Usage: bench.sh PGVERDICT [BENCHMARK...]
# Each prints its figures beside their targets. Nothing here fails on a time.
set -eu
PGVERDICT=$(cd "$(dirname "$1")" && pwd)/pgverdict
BENCH=$(cd "$(dirname "$0")/bench" && pwd)
export PGVERDICT BENCH
shift
[ $# -gt 0 ] || set -- "$BENCH"/*.sh

for name; do
    folder=$(mktemp -d)
    chmod 755 "$folder"
    (cd "$folder" && sh -eu "$BENCH/$(basename "$name" .sh).sh")
    rm -rf "$folder"
done
