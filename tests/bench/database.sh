#!/bin/sh
# Comparing one experiment alone, and beside a million and ten million other figures.
if ! command -v sqlite3 >/dev/null; then
    echo "database: skipped, since it needs the sqlite3 program"
    exit 0
fi

# A real import of 100,000 figures: 100 revisions of 200 runs with five figures each.
awk 'BEGIN {
    srand(1)
    split("tps latency latency_p95 latency_p99 catchup", metrics)
    print "revision,pairs,variant,run,metric,value"
    for (i = 0; i < 100000; i++)
        printf "r%d,%d,%s,%d,%s,%.6f\n", i / 1000, 1 + int(i / 50) % 20,
            int(i / 25) % 2 ? "patched" : "head", 1 + int(i / 5) % 5, metrics[1 + i % 5],
            1000 + 50 * rand()
}' >seed.csv
"$PGVERDICT" import --db million.db -e seed seed.csv >/dev/null 2>&1

# Usage: copy_seed DATABASE FIRST LAST. Each copy is an experiment with rows of its own in every
# table and index, as an import would leave it, in a fraction of the time.
copy_seed() {
    sqlite3 -bail "$1" >/dev/null <<SQL
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
BEGIN;
CREATE TEMP TABLE copy AS
    WITH RECURSIVE n(i) AS (SELECT $2 UNION ALL SELECT i + 1 FROM n WHERE i < $3)
    SELECT i, i * 100000 AS shift FROM n;
INSERT INTO experiment (id, name) SELECT 1 + shift, 'copy' || i FROM copy;
INSERT INTO experiment_metric (experiment_id, metric_id, better, is_primary)
    SELECT 1 + shift, metric_id, better, is_primary
    FROM copy CROSS JOIN experiment_metric WHERE experiment_id = 1;
INSERT INTO revision (id, experiment_id, name, date)
    SELECT id + shift, 1 + shift, name, date FROM copy CROSS JOIN revision WHERE id <= 100;
INSERT INTO variant (id, revision_id, name)
    SELECT id + shift, revision_id + shift, name FROM copy CROSS JOIN variant WHERE id <= 200;
INSERT INTO source (id, revision_id, name, context, format, size, hash, opening_hash)
    SELECT id + shift, revision_id + shift, name, context, format, size, hash, opening_hash
    FROM copy CROSS JOIN source WHERE id <= 100;
INSERT INTO run (id, variant_id, uuid, label_set_id, number, signature)
    SELECT id + shift, variant_id + shift, uuid, label_set_id, number, i || signature
    FROM copy CROSS JOIN run WHERE id <= 20000;
INSERT INTO origin (run_id, source_id, line)
    SELECT run_id + shift, source_id + shift, line FROM copy CROSS JOIN origin WHERE run_id <= 20000;
INSERT INTO figure (run_id, node, metric_id, value, source_id, line)
    SELECT run_id + shift, node, metric_id, value, source_id + shift, line
    FROM copy CROSS JOIN figure WHERE run_id <= 20000;
COMMIT;
SQL
}
copy_seed million.db 1 9
cp million.db ten-million.db
copy_seed ten-million.db 10 99
[ "$(sqlite3 million.db 'SELECT count(*) FROM results')" = 1000000 ]
[ "$(sqlite3 ten-million.db 'SELECT count(*) FROM figure')" = 10000000 ]

for size in alone million ten-million; do
    "$PGVERDICT" import --db $size.db -e sweep@one \
        "$BENCH/../../sample-data/mails/distributed-writes.csv" >/dev/null 2>&1
    "$PGVERDICT" compare --db $size.db -e sweep --format csv >$size.csv
    cmp alone.csv $size.csv
done

# In turns, so that a busy minute slows all three alike.
for turn in 1 2 3 4 5 6 7 8 9 10; do
    hyperfine -N --warmup 2 --runs 15 --export-csv times-$turn.csv -n '{size}' \
        -L size alone,million,ten-million "'$PGVERDICT' compare --db {size}.db -e sweep" \
        >/dev/null 2>&1
done
awk -F, 'FNR > 1 { sum[$1] += $4 / 10 } END {
    printf "database: %.1f ms to compare one experiment alone\n", 1000 * sum["alone"]
    printf "database: %.2f times that beside a million figures (target: at most 1.5)\n",
        sum["million"] / sum["alone"]
    printf "database: %.2f times that beside ten million (target: at most 2)\n",
        sum["ten-million"] / sum["alone"]
}' times-*.csv
