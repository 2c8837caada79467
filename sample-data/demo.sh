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

# Two real servers. Here the "patch" is only a subscription option.
show run table-sets --set clients=2 --set sets=2 --set subscriber_scale=1 --set seconds=3 \
    --set shared_buffers=64MB --set 'patch_options=, synchronous_commit = on' --rounds 3 --metric tps
printf '\nThe report is %s/report/distributed-writes.md.\n' "$folder"
