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

show import -e statement-logging sample-data/logs --pattern '{clients}/{variant}_{run}.log'
show compare -e statement-logging
show import -e distributed-writes sample-data/mails/distributed-writes.csv
show compare -e distributed-writes --where node=node1
show report -e distributed-writes -o "$folder/report"
printf '\nThe report is %s/report/distributed-writes.md.\n' "$folder"
