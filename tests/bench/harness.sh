#!/bin/sh
# The harness's own cost at scale 1: for one node a side in turns, and for a publisher and a subscriber.
figure() { "$PGVERDICT" sql --format csv "$1" | tail -n 1; }

# A command notes the clock in each round, so all that lies between two rounds counts.
cat >single.yaml <<'YAML'
name: single
variants: {head: {}, patched: {}}
turns: 0.1
nodes: {db: {}}
setup: [{init: {scale: 1}}]
steps:
  - {sql: SELECT 1, time: one}
  - {command: date +%s.%N, value: clock}
YAML
"$PGVERDICT" run single.yaml --rounds 21 --quiet >/dev/null 2>&1
"$PGVERDICT" sql --format csv "SELECT (max(value) - lag(max(value)) OVER (ORDER BY round)) / 2
    FROM results WHERE metric = 'clock' GROUP BY round" | grep '^[0-9]' | sort -g | sed -n 10p >own

# The peer is what a careful script does: a fresh copy, synced and analysed, for each side of each round.
cat >script.yaml <<'YAML'
name: script
metrics: {side: {better: lower}}
nodes: {db: {}}
setup: [{init: {scale: 1}}]
steps:
  - {command: sh script.sh, value: side}
YAML
cat >script.sh <<'SCRIPT'
set -eu
cd "$scratch"
as_owner() { if [ "$(id -u)" = 0 ]; then runuser -u "$(stat -c %U "$PGDATA")" -- "$@"; else "$@"; fi; }
control() { as_owner "$bindir/pg_ctl" -s -w -l log -o "-h '' -k $PGHOST -p 5999" -D "$@"; }
as_owner "$bindir/pg_basebackup" --checkpoint=fast -D original
control original start
control original stop
for _ in $(seq 6); do
    date +%s.%N
    cp -Rp --reflink=auto original copy
    sync -f copy
    control copy start
    psql -p 5999 -qc 'ANALYZE pgbench_accounts' -c 'SELECT 1' >/dev/null
    control copy -m immediate stop
    rm -rf copy
done | awk 'NR > 1 { print $1 - last } { last = $1 }' | sort -g | sed -n 3p
SCRIPT
"$PGVERDICT" run script.yaml --rounds 1 --quiet >/dev/null
echo "$(cat own) $(figure "SELECT value FROM results WHERE metric = 'side'")" | awk '{
    printf "harness: %.2f s a side for a round of one node (target: 0.3), %.2f times a script with pg_ctl\n", $1, $1 / $2 }'

cat >pair.yaml <<'YAML'
name: pair
vars: {seconds: 1}
nodes: {pub: {settings: {wal_level: logical}}, sub: {}}
setup:
  - {init: {scale: 1}, node: [pub, sub]}
  - {sql: CREATE PUBLICATION p FOR ALL TABLES, node: pub}
  - node: sub
    sql: CREATE SUBSCRIPTION s CONNECTION '$(pub.conninfo)' PUBLICATION p WITH (copy_data = false)
steps:
  - command: 'cat /proc/$PPID/task/*/schedstat 2>/dev/null | awk "{s += \$1} END {print s + 0}"'
    value: before
  - {pgbench: {builtin: simple-update, clients: 2, seconds: $(seconds)}, node: pub}
  - command: 'cat /proc/$PPID/task/*/schedstat 2>/dev/null | awk "{s += \$1} END {print s + 0}"'
    value: after
YAML

"$PGVERDICT" run pair.yaml --rounds 6 --revision short >/dev/null 2>&1
overhead=$(figure "SELECT avg(seconds) - 1 FROM runs WHERE experiment = 'pair' AND round > 1")

# The peer does no more than any script must to give each run fresh files, and starts no server.
sed '/^steps:/,$d; s/^name: pair/name: files/' pair.yaml >files.yaml
cat >>files.yaml <<'YAML'
steps:
  - command: 'cd "$scratch" && cp -Rp "$PGDATA" a && cp -Rp "$PGDATA" b && sync && rm -rf a b'
    node: pub
    time: files
YAML
"$PGVERDICT" run files.yaml --rounds 5 >/dev/null 2>&1
echo "$overhead $(figure "SELECT avg(value) / 1000 FROM results WHERE metric = 'files'")" | awk '{
    printf "harness: %.2f s of overhead a run (target: 0.6), %.1f times cp, sync and rm\n", $1, $1 / $2 }'

"$PGVERDICT" run pair.yaml --rounds 1 --revision long --set seconds=10 >/dev/null 2>&1
echo "harness: $(figure "SELECT round(sum(iif(metric = 'after', value, -value)) / 1e8, 2) FROM results
    WHERE revision = 'long' AND metric IN ('before', 'after')")% of a core while pgbench runs (target: 1; Linux only)"
