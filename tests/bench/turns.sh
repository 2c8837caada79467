#!/bin/sh
# What turns save, on real servers. The patched side does its work twice in 1 transaction of 19,
# which is a loss of 5% however fast the machine is; the control is the baseline again.
cat >turns.yaml <<'YAML'
variants: {head: {vars: {twice: 0}}, patched: {vars: {twice: 1}}}
cases:
  - {load: read, vars: {work: "SELECT abalance FROM pgbench_accounts WHERE aid = :aid;"}}
  - {load: write, vars: {work: "UPDATE pgbench_accounts SET abalance = abalance + 1 WHERE aid = :aid;"}}
nodes: {db: {}}
setup: [{init: {scale: 2}}]
steps:
  - pgbench:
      clients: 2
      seconds: 8
      protocol: prepared
      script: |
        \set aid random(1, 200000)
        $(work)
        \if random(1, 19) <= $(twice)
        \set aid random(1, 200000)
        $(work)
        \endif
YAML
for turns in 0 "${TURN_SECONDS:-1}"; do
    "$PGVERDICT" run turns.yaml --control --rounds "${ROUNDS:-12}" --turns "$turns" \
        --revision "$turns" >/dev/null 2>&1
    "$PGVERDICT" plan -e "turns@$turns" --format csv | tail -n +2 | sed "s/^/$turns,/" >>plans.csv
    echo "turns: with --turns $turns (the true changes are -5% and 0%)"
    "$PGVERDICT" compare -e "turns@$turns"
done
"$PGVERDICT" sql --format csv "SELECT revision, avg(seconds) FROM runs GROUP BY revision" >seconds.csv

# The time for a given interval goes with the variance of a round, times its length.
awk -F, '
    NR == FNR { seconds[$1] = $2; next }
    { cost[$4, $1 > 0] += $6 * $6 * seconds[$1]; loads[$4] }
    END {
        for (load in loads) {
            ratio = cost[load, 0] / cost[load, 1]
            product += log(ratio) / 2
            printf "turns: %.1f times less machine time for %s\n", ratio, load
        }
        printf "turns: %.1f times less, as a geometric mean (target: 4)\n", exp(product)
    }' seconds.csv plans.csv
