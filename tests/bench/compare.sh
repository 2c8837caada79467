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
hyperfine -N --warmup 1 --runs 10 --export-csv times.csv \
    -n pgverdict "'$PGVERDICT' compare old.txt new.txt" \
    -n mawk "mawk '{s[\$1]+=\$3} END {for (k in s) print k, s[k]}' old.txt new.txt" >/dev/null 2>&1
mawk -F, 'NR > 1 {median[$1] = $4} END {
    printf "compare: %.0f ms, %.1f times a sum in mawk (target: 3.5)\n",
        1000 * median["pgverdict"], median["pgverdict"] / median["mawk"]
}' times.csv
