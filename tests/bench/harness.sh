#!/bin/sh
# The harness's own cost, for a publisher and a subscriber at scale 1.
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
figure() { "$PGVERDICT" sql --format csv "$1" | tail -n 1; }

"$PGVERDICT" run pair.yaml --rounds 6 --revision short >/dev/null 2>&1
overhead=$(figure "SELECT avg(seconds) - 1 FROM runs WHERE round > 1")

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
