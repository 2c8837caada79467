#!/bin/sh
# Runs the GLib test programs, each test in a process of its own so that a failed assertion
# hides no other test, and ends with the line "N passed, N failed".
# A test may take $TEST_SECONDS, by default 300. $TEST_ONLY may name a /FILE or a /FILE/TEST.
# $TEST_EXCEPT may name several, with spaces between, that are left out.
# Usage: run.sh PGVERDICT TEST_PROGRAM...
set -eu

if [ "$1" = --one ]; then
    # This kills the test's whole process group, and what pgverdict started dies with it.
    limit=${TEST_SECONDS:-300} began=$(date +%s)
    if output=$(exec timeout -s KILL "$limit" "$2" -p "$3" 2>&1 </dev/null); then
        case $output in
        *'# SKIP'*) echo "skip $3:${output##*# SKIP}" | head -n 1 ;;
        *"ok 1 $3"*) echo "ok   $3" ;;
        *) echo "FAIL $3: did not run" ;;
        esac
    elif [ $(($(date +%s) - began)) -ge "$limit" ]; then
        echo "FAIL $3: did not end within $limit s"
    else
        printf 'FAIL %s\n%s\n' "$3" "$(echo "$output" | sed 's/^/     /')"
    fi
    exit 0
fi

PGVERDICT=$(cd "$(dirname "$1")" && pwd)/pgverdict
PGVERDICT_SOURCE=$(cd "$(dirname "$0")/.." && pwd)
export PGVERDICT PGVERDICT_SOURCE
shift

only=${TEST_ONLY:+/${TEST_ONLY#/}}
for program; do
    { "$program" -l || echo "$only/cannot-list-tests"; } | sed -n "s|^[# ]*/|$program /|p"
done | awk -v only="$only" '
    function is_in(name) { return index($2 "/", name "/") == 1 }
    BEGIN { split(ENVIRON["TEST_EXCEPT"], excepted) }
    { for (i in excepted) if (is_in(excepted[i])) next }
    is_in(only)' | xargs -r -n 2 -P "${TEST_JOBS:-2}" sh "$0" --one | awk '
    /^ok / { passed++; next }
    /^FAIL / { failed++ }
    /^skip / { skipped++ }
    { print; fflush() }
    END {
        if (skipped) printf "%d skipped\n", skipped
        printf "%d passed, %d failed\n", passed, failed
        exit failed > 0 || passed == 0
    }'
