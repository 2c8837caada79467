#!/bin/sh
# Comparing 10,000 Go benchmarks of ten runs a side, beside a one-line sum in mawk.
generate() {
    mawk -v seed="$1" -v effect="$2" 'BEGIN {
        srand(seed)
        for (run = 0; run < 10; run++)
            for (k = 0; k < 10000; k++)
                printf "BenchmarkB%05d 1000 %.1f ns/op\n", k,
                    10 ^ (3 + k % 97 / 20) * (k % 10 ? 1 : effect) * (0.97 + 0.06 * rand())
    }'
}
generate 1 1 >old.txt
generate 2 1.1 >new.txt
sh "$BENCH/../race.sh" 31 "'$PGVERDICT' compare old.txt new.txt" \
    "mawk '{s[\$1]+=\$3} END {for (k in s) print k, s[k]}' old.txt new.txt" |
    mawk '{ printf "compare: %.0f ms, %.2f times a sum in mawk (target: 1.75)\n", 1000 * $1, $2 }'
