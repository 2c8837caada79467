#!/bin/sh
# Records the logs in logs/ the way testers do by hand: what does log_statement = all cost?
# Usage, as an ordinary user: record.sh BINDIR FOLDER
set -eu
bin=$1
out=$2
PGHOST=$(mktemp -d)
export PGHOST PGDATABASE=postgres
trap '"$bin/pg_ctl" -D "$PGHOST/data" -m immediate stop >/dev/null; rm -rf "$PGHOST"' EXIT

"$bin/initdb" -N -D "$PGHOST/data" >/dev/null
"$bin/pg_ctl" -D "$PGHOST/data" -l "$PGHOST/log" -o "-k $PGHOST -h ''" start >/dev/null
"$bin/pgbench" -i -q -s 2 2>/dev/null

for run in 1 2 3 4 5; do
    for clients in 1 4; do
        mkdir -p "$out/$clients"
        for variant in base logging; do
            [ $variant = base ] && statements=none || statements=all
            PGOPTIONS="-c log_statement=$statements" "$bin/pgbench" -n -S -r -P 1 -T 3 \
                -c $clients >"$out/$clients/${variant}_$run.log" 2>&1
        done
    done
done
