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

# Logs that someone has already.
show import -e statement-logging sample-data/logs --pattern '{clients}/{variant}_{run}.log'
show compare -e statement-logging

# Two servers that replicate. Here the "patch" is a subscription option.
show run table-sets --set clients=2 --set sets=2 --set subscriber_scale=1 --set seconds=2 \
    --set shared_buffers=64MB --set 'patch_options=, synchronous_commit = on' --rounds 3 --metric tps

# A real loss, from the experiment file to the mail.
show run sample-data/demo.yaml --metric tps
show plot heatmap -e replanning
show report -e replanning -o "$folder/report"
printf '\n$ cat %s/report/replanning.md\n\n' "$folder"
cat "$folder/report/replanning.md"
