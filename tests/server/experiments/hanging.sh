#!/bin/sh
# Runs hanging.yaml, sends it the signal $1 once it hangs, and waits until all of it has gone.
set -eu

pgverdict run hanging.yaml >log 2>&1 &
harness=$!
while [ ! -e hung ]; do
    kill -0 $harness
    sleep 0.05
done
kill -"$1" $harness
wait $harness || echo $? >status

is_alive() { ps -o stat= -p "$(cat "$1")" | awk '!/Z/ { alive = 1 } END { exit !alive }'; }
for _ in $(seq 600); do
    is_alive command || is_alive postmaster || [ -e "$(cat data_directory)" ] || exit 0
    sleep 0.05
done
exit 1
