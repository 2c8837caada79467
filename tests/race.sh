#!/bin/sh
# Usage: race.sh ROUNDS OWN PEER. Runs two commands in turn, so that a slow spell hits both, and prints
# the medians of OWN's wall time in seconds, and of its ratio to PEER's in wall time and in CPU time.
set -eu
for _ in $(seq "$1"); do
    hyperfine -N --runs 1 --prepare 'rm -f pgverdict.db' --export-csv race.csv \
        -n own "$2" -n peer "$3" >race.log 2>&1 || { cat race.log >&2; exit 1; }
    awk -F, 'NR == 2 { wall = $2; cpu = $5 + $6 } NR == 3 { print wall, wall / $2, cpu / ($5 + $6) }' race.csv
done >race.txt
for column in 1 2 3; do
    cut -d ' ' -f $column race.txt | sort -g | sed -n "$((($1 + 1) / 2))p"
done | paste -s -
