#!/bin/sh
# How often `run` reports a change among twenty timings of one command, when the sides are alike.
executions=${EXECUTIONS:-500}
cp "$BENCH/suite.yaml" "$BENCH/suite.awk" .

count_alarms() {
    alarms=0
    seed=0
    while [ "$seed" -lt "$executions" ]; do
        seed=$((seed + 1))
        status=0
        "$PGVERDICT" run suite.yaml --set seed="$seed" --fail-on regression,improvement "$@" \
            >log 2>&1 || status=$?
        if [ "$status" -gt 1 ]; then
            cat log >&2
            exit 1
        fi
        alarms=$((alarms + status))
        rm -rf pgverdict.db pgverdict-runs
    done
}

count_alarms --rounds 5
echo "suite: $alarms of $executions executions of 5 rounds report a change (target: 7%)"
count_alarms
echo "suite: $alarms of $executions executions of 3 to 10 rounds report a change (target: 7%)"
