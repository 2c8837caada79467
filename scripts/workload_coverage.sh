#!/bin/sh
# Prints the share of PostgreSQL's lines that the timed parts of some workloads execute.
# Usage: workload_coverage.sh TREE PGVERDICT DETAILS WORKLOAD...
# TREE was configured with CFLAGS='-O0 --coverage', built, and installed with contrib.
# Nothing is written in it.
# DETAILS gets a line for each file, and for each function that has lines left.
# AREAS names other folders of src/backend.
set -eu

tree=$(cd "$1" && pwd -P) pgverdict=$2 details=$3
shift 3
if [ ! -f "$tree/src/backend/main/main.gcno" ]; then
    echo "error: $tree was not built by configure and make with --coverage" >&2
    exit 2
fi
for file; do
    [ -f "$file" ] || { echo "error: there is no workload $file" >&2 && exit 2; }
done
bin=$(sed -n 's/^prefix := //p' "$tree/src/Makefile.global")/bin
work=$(mktemp -d /var/tmp/workload-coverage.XXXXXX)

# Each process saves its counts below this prefix as it ends. Only those in $work/counts are read.
export GCOV_PREFIX="$work/clients"

as_server() {
    set -- env GCOV_PREFIX="$work/servers" "$@"
    if [ "$(id -u)" = 0 ]; then (cd / && runuser -u "${SUDO_USER:-postgres}" -- "$@"); else "$@"; fi
}
stop_server() {
    [ ! -f "$work/data/postmaster.pid" ] || as_server "$bin/pg_ctl" -s -D "$work/data" stop
}
start_server() {
    stop_server
    as_server "$bin/pg_ctl" -s -D "$work/data" -l "$work/log" start -o "-k $work -p 5432 -h '' \
        $(for setting in fsync=off autovacuum=off jit=off max_parallel_workers_per_gather=0 \
            max_parallel_maintenance_workers=0 max_locks_per_transaction=1024 $1; do
            printf ' -c %s' "$setting"
        done)"
}
trap 'stop_server; rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
[ "$(id -u)" != 0 ] || chown "${SUDO_USER:-postgres}" "$work"
as_server mkdir "$work/counts" "$work/servers"
as_server "$bin/initdb" -D "$work/data" -U postgres -A trust -E UTF8 --locale=C -N >/dev/null

# Loading start.so begins the count, and stop.so saves it. LOAD uses neither planner nor executor,
# and parallel workers load what their leader has, so they count from then on too.
cat >"$work/mark.c" <<END
#include "postgres.h"
#include <gcov.h>
#include "access/parallel.h"
#include "fmgr.h"
PG_MODULE_MAGIC;
void _PG_init(void) {
    setenv("GCOV_PREFIX", "$work/counts", 1);
    if (!IsParallelWorker()) ACTION();
}
END
for mark in start:reset stop:dump; do
    ${CC:-cc} -shared -fPIC -D_GNU_SOURCE -DACTION="__gcov_${mark#*:}" -o "$work/${mark%:*}.so" \
        -I"$("$bin/pg_config" --includedir-server)" "$work/mark.c" -lgcov
done

# The second execution counts, since the first also fills the caches.
run_sql() {
    awk -v work="$work" '
        BEGIN { print "DROP SCHEMA IF EXISTS workload CASCADE; CREATE SCHEMA workload;" }
        /^\\timing (on|off)/ { timing = $2 == "on"; next }
        timing { timed = timed $0 "\n" }
        { print }
        END { printf "LOAD $$%s/start$$;\n%sLOAD $$%s/stop$$;\n", work, timed, work }' "$1" |
        PGOPTIONS='-c search_path=workload,public -c client_min_messages=error' \
            "$bin/psql" -Xq -v ON_ERROR_STOP=1 -h "$work" -p 5432 -U postgres postgres >/dev/null
}

# The servers' prefix is a link that the first step turns to the counts, which leaves out the
# set-up. No finer line can be drawn, so these workloads get a figure of their own. A process that
# is killed saves nothing, so the checkpointer and a standby's replay are not counted.
run_yaml() {
    ln -sfn servers "$work/link"
    awk -v work="$work" -v bin="$bin" '
        BEGIN { printf "name: coverage\nrounds: 1\nvariants:\n  gcov: {bindir: %s, env: ", bin
                printf "{GCOV_PREFIX: %s/link}}\n", work }
        { print }
        /^steps:/ { printf "  - command: ln -sfn counts %s/link\n", work }' "$1" >"$work/steps.yaml"
    "$pgverdict" run "$work/steps.yaml" --db "$work/runs.db" >"$work/output" 2>&1 ||
        { tail "$work/output" >&2 && false; }
}

report() {
    for area in ${AREAS:-executor optimizer access utils/adt}; do
        echo "area $area"
        find "$tree/src/backend/$area" -name '*.gcno' | sort | while read -r notes; do
            counts=$work/counts${notes%/*}
            mkdir -p "$counts" && ln -sf "$notes" "$counts"
            echo "folder ${notes#"$tree/src/backend/"}"
            (cd "${notes%/*}" && ${GCOV:-gcov} --stdout -b "$counts/${notes##*/}" 2>/dev/null)
        done
    done | awk -F: -v details="$details" '
        function count(key, hit) {
            if (!lines[key]++) keys[++total] = key
            hits[key] += hit
        }
        /^area / { area = substr($0, 6) }
        /^folder / { folder = substr($0, 8); sub(/[^\/]*$/, "", folder) }
        /^function / { split($0, words, " "); name = words[2] }
        $2 == 0 && $3 == "Source" { sub(/.*\//, "", $4); file = folder $4 }
        $1 ~ /^ *([0-9]+\*?|#####)$/ && file !~ /\.h$/ {
            hit = $1 !~ /#/
            count(area, hit); count(file, hit); count(file " " name "()", hit)
        }
        END {
            for (i = 1; i <= total; i++) {
                key = keys[i]
                line = sprintf("%5.1f%% of %6d lines, %6d missed: %s", 100 * hits[key] / lines[key],
                               lines[key], lines[key] - hits[key], key)
                if (key !~ /\./) print line
                else if (key !~ / / || hits[key] < lines[key]) print line >details
            }
        }'
}

version=$(cat "$work/data/PG_VERSION") status=0
for kind in sql yaml; do
    for file; do
        [ "${file##*.}" = "$kind" ] || continue
        printf '%s|%s\n' "$(sed -n 's/^-- server: //p' "$file")" "$file"
    done | sort >"$work/list"
    [ -s "$work/list" ] || continue
    running=none
    while IFS='|' read -r settings file <&3; do
        requires=$(sed -n 's/^\(-- \)\{0,1\}requires: //p' "$file")
        [ "${requires:-0}" -le "$version" ] || continue
        [ "$kind" = yaml ] || [ "$settings" = "$running" ] || start_server "$settings"
        running=$settings
        if [ "$kind" = sql ]; then run_sql "$file"; else run_yaml "$file"; fi ||
            { echo "error: $file failed" >&2 && status=1; }
    done 3<"$work/list"
    case $kind in
    sql) echo "The timed parts of the .sql workloads:" ;;
    yaml) echo "With the steps of the .yaml workloads, timed or not, and pgverdict's readings:" ;;
    esac
    report
done
echo "Files and functions are in $details."
exit "$status"
