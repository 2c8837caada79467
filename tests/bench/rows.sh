#!/bin/sh
# The client's CPU time for a query of a suite that returns 300,000 rows, against the server's and psql's.
echo 'SELECT aid FROM pgbench_accounts' >narrow.sql
echo 'SELECT * FROM pgbench_accounts' >wide.sql
echo 'SELECT aid / 7::float8, bid FROM pgbench_accounts' >floats.sql
cat >own.sh <<'SCRIPT'
cat /proc/"$1"/task/*/schedstat | awk '{ sum += $1 } END { print sum / 1e6 }'
SCRIPT
cat >peer.sh <<'SCRIPT'
for _ in $(seq 10); do psql -XAtf "$1" >/dev/null; done
times >"$scratch/times"
awk -F '[ms ]+' 'NR == 2 { print 1000 * (60 * ($1 + $3) + $2 + $4) }' "$scratch/times"
SCRIPT
cat >rows.yaml <<'YAML'
name: rows
rounds: 1
metrics: {before: {better: lower}, after: {better: lower}, psql: {better: lower}}
cases: {shape: [narrow, wide, floats]}
nodes: {db: {}}
setup: [{init: {scale: 3}}]
steps:
  - {command: sh own.sh $PPID, value: before}
  - queries: {files: $(shape).sql, warmup: 1, repeat: 9}
  - {command: sh own.sh $PPID, value: after}
  - {command: sh peer.sh $shape.sql, value: psql}
YAML
"$PGVERDICT" run rows.yaml --quiet >/dev/null
"$PGVERDICT" sql --format csv "SELECT printf('rows: %s: the client takes %.2f times the CPU of the server (target: 0.5) and %.2f times that of psql',
        shape, own / server, own / psql)
    FROM (SELECT json_extract(labels, '$.shape') shape,
        sum(CASE metric WHEN 'after' THEN value WHEN 'before' THEN -value END) own,
        sum(iif(metric = 'server_cpu_time', 10 * value, 0)) server, sum(iif(metric = 'psql', value, 0)) psql
        FROM results GROUP BY 1)" | grep '^rows:'
