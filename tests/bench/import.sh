#!/bin/sh
# Importing a pgbench -l log of five million lines, beside mawk and DuckDB on the same file.
awk 'BEGIN { srand(1); for (i = 0; i < 5000000; i++) printf "%d %d %d 0 %d %d\n",
    i % 40, i / 40, 500 - 2000 * log(1 - rand()), 1752000000 + int(i / 16000), i % 16000 * 62 }' >log.77

sync
own="'$PGVERDICT' import -e x log.77"

sh "$BENCH/../race.sh" 7 "$own" "mawk '{t=\$5; l=\$3+0; n[t]++; s[t]+=l; if (l>m[t]) m[t]=l; h[l]++}' log.77" |
    awk '{ printf "import: %.2f s, %.1f times as fast as mawk in CPU time (target: 12)\n", $1, 1 / $3 }'
if command -v duckdb >/dev/null; then
    sh "$BENCH/../race.sh" 21 "$own" "duckdb -c \"
        CREATE TEMP TABLE t AS SELECT l, s FROM read_csv('log.77', delim=' ', header=false,
            auto_detect=false, columns={c:'int', n:'int', l:'int', f:'int', s:'bigint', u:'int'});
        SELECT s, count(*), avg(l), max(l) FROM t GROUP BY s;
        SELECT quantile_disc(l, [.5, .95, .99, .999]) FROM t\"" |
        awk '{ printf "import: %.1f times as fast as DuckDB in wall time (target: 10)\n", 1 / $2 }'
fi
