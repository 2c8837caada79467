#!/bin/sh
# Runs foreign.yaml on database bench of server a, named in several ways, while all else that libpq
# heeds points to server b.
# shellcheck disable=SC2154 # the variables come from two_servers.yaml
set -eux
for node in a b; do
    eval "printf '[%s]\nhost=%s\nport=%s\nuser=postgres\ndbname=bench\n' $node \$${node}_host \$${node}_port"
done >services
export PGSERVICEFILE="$PWD/services" PGHOST="$b_host" PGPORT="$b_port" PGUSER=postgres

check() {
    pgverdict run foreign.yaml --set "address=$1" --variant "patched=$bindir"
    psql service=a -c 'DROP TABLE pgbench_accounts, by_command'
}
PGSERVICE=b check "$a_conninfo dbname=bench keepalives_idle=77"
PGDATABASE=postgres check service=a
PGPORT=$a_port PGDATABASE=postgres check bench
for other in 'service=b' 'service=b dbname=postgres' 'service=a dbname=postgres'; do
    test "$(psql "$other" -Atc "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'")" = 0
done
