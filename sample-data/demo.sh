#!/bin/sh
# What `make demo` shows. Usage: demo.sh PGVERDICT FOLDER
set -eu
program=$1
folder=$2
rm -rf "$folder"
mkdir -p "$folder"
export PGVERDICT_DB="$folder/demo.db"

show() {
    printf '\n$ pgverdict %s\n\n' "$*"
    "$program" "$@"
}

cat <<'TEXT'

== 1. Judge results that you already have

These are the runs that Nisha Moond posted to pgsql-hackers, of a replication
patch on two nodes. The logs of pgbench or psql can be read in the same way.
TEXT
show compare sample-data/mails/distributed-writes.csv

cat <<'TEXT'

== 2. Measure a change on real servers, in about a minute

The "patch" here is a setting that makes PostgreSQL plan every execution anew.
So the answer is known: clients that prepare their statements must lose, and
those that send simple queries must not. The two servers take short turns, and
a case stops once it is decided. "no-regression" means that a loss of 2% is
ruled out. Where the machine is too noisy for that, it says "inconclusive".
TEXT
show run sample-data/demo.yaml --budget 50s

cat <<'TEXT'

== 3. Write the mail for pgsql-hackers
TEXT
show report -e replanning -o "$folder/report"
printf '\n$ cat %s/report/replanning.md\n\n' "$folder"
cat "$folder/report/replanning.md"

cat <<TEXT

== Next

The same as a page with charts:  $folder/report/replanning.html
A patch of your own:             $program review v1-*.patch --git ~/postgres
TEXT
