#!/bin/sh
# Importing a pgbench -l log of five million lines, beside mawk and DuckDB on the same file.
awk 'BEGIN { srand(1); for (i = 0; i < 5000000; i++) printf "%d %d %d 0 %d %d\n",
    i % 40, i / 40, 500 - 2000 * log(1 - rand()), 1752000000 + int(i / 16000), i % 16000 * 62 }' >log.77

# Prints the wall and CPU seconds that a command takes, averaged over COUNT times.
measure() {
    # shellcheck disable=SC2016
    command time -p sh -c 'n=$1; shift; while [ $((n -= 1)) -ge 0 ]; do
        rm -f pgverdict.db; "$@" >/dev/null 2>&1; done' sh "$@" 2>&1 |
        awk -v n="$1" '$1 == "real" { wall = $2 } $1 == "user" || $1 == "sys" { cpu += $2 }
            END { print wall / n, cpu / n }'
}

own=$(measure 10 "$PGVERDICT" import -e x log.77)
echo "$own" | awk '{ printf "import: %.2f s for five million lines\n", $1 }'
if command -v mawk >/dev/null; then
    # shellcheck disable=SC2016
    echo "$own $(measure 1 mawk '{t=$5; l=$3+0; n[t]++; s[t]+=l; if (l>m[t]) m[t]=l; h[l]++}' log.77)" |
        awk '{ printf "import: %.1f times as fast as mawk, in CPU time (target: 12)\n", $4 / $2 }'
fi
if command -v duckdb >/dev/null; then
    echo "$own $(measure 1 duckdb -c "
        CREATE TEMP TABLE t AS SELECT l, s FROM read_csv('log.77', delim=' ', header=false,
            auto_detect=false, columns={c:'int', n:'int', l:'int', f:'int', s:'bigint', u:'int'});
        SELECT s, count(*), avg(l), max(l) FROM t GROUP BY s;
        SELECT quantile_disc(l, [.5, .95, .99, .999]) FROM t")" |
        awk '{ printf "import: %.1f times as fast as DuckDB, in wall time (target: 5)\n", $3 / $1 }'
fi
