#!/bin/sh
# Each command at a usual size and at ten times that. SCALE=10 makes both ten times larger.
if ! env time -f %M hyperfine --version >/dev/null 2>&1; then
    echo "scale: skipped, since it needs GNU time and hyperfine"
    exit 0
fi

# Usage: table REVISIONS CASES RUNS. Every third case is slower, from the middle revision on.
table() {
    awk -v revisions="$1" -v cases="$2" -v runs="$3" 'BEGIN {
        srand(1)
        print "revision,date,clients,variant,run,metric,value"
        for (r = 0; r < revisions; r++)
            for (c = 1; c <= cases; c++)
                for (i = 0; i < 2 * runs; i++)
                    printf "r%d,%d-%02d-%02d,%d,%s,%d,tps,%.4f\n", r, 1990 + r / 336,
                        1 + r / 28 % 12, 1 + r % 28, c, i % 2 ? "patched" : "head", 1 + i / 2,
                        (1000 + 30 * rand()) * (i % 2 && c % 3 == 1 && 2 * r >= revisions ? 0.9 : 1)
    }' >input.csv
}

# Usage: labelled COLUMNS COUNT SIDES. The first column has COUNT values, and the others name the side.
labelled() {
    awk -v columns="$1" -v count="$2" -v sides="$3" 'BEGIN {
        print columns ",run,metric,value"
        for (k = 0; k < count; k++)
            for (i = 0; i < 3 * sides; i++)
                printf "k%d,%s%s,%d,tps,%.4f\n", k, i % 2 ? "patched" : "head",
                    (sides > 2 ? "," int(i / 2) % 2 : ""), 1 + i / sides, 1000 + 30 * rand()
    }' >input.csv
}

logs() {
    mkdir logs
    awk -v count="$1" '{ text = text $0 "\n" } END {
        for (i = 0; i < count; i++) {
            file = sprintf("logs/%d_%s_%d.log", i / 10, i % 2 ? "patched" : "head", 1 + i % 10 / 2)
            copy = text
            sub(/\ntps = [0-9.]+/, sprintf("\ntps = %.6f", 1000 + 30 * rand()), copy)
            printf "%s", copy >file
            close(file)
        }
    }' "$BENCH/../../sample-data/logs/1/base_1.log"
}

mail() {
    awk -v tables="$1" 'BEGIN {
        for (t = 1; t <= tables; t++) {
            printf "Test %d: inserts\n\nThere is no regression.\n\nRun  head  patched\n", t
            for (i = 1; i <= 5; i++)
                printf "%d  %.3f  %.3f\n", i, 1000 + 30 * rand(), 1000 + 30 * rand()
            print "median  1015  1015\n"
        }
    }' >mail.txt
}

# Usage: measure WHAT ARGUMENT... Notes the CPU time of three tries, each on the same database.
measure() {
    what="$1 $2"
    shift
    for _ in 1 2 3; do
        rm -rf out pgverdict.db
        [ ! -f kept.db ] || cp kept.db pgverdict.db
        hyperfine -N --runs 1 --show-output --export-csv cost.csv -n own \
            "time -f %M -o memory $(printf "'%s' " "$PGVERDICT" "$@")" >output 2>errors ||
            { cat errors; exit 1; }
        echo "$what $size $(awk -F, 'NR == 2 { print $5 + $6 }' cost.csv) $(cat memory)" >>../figures
    done
}

# Usage: stored SHAPE REVISIONS CASES RUNS
stored() {
    rm -f kept.db
    table "$2" "$3" "$4"
    measure "$1" import -e x input.csv
    mv pgverdict.db kept.db
    measure "$1" compare -e x
    measure "$1" report -e x
    measure "$1" plot -e x -o out.svg
    measure "$1" history -e x
    measure "$1" export -e x --all-revisions --format json
    measure "$1-as-bundle" export -e x --all-revisions -o out.tar.gz
    measure "$1" list
    measure "$1" show -e x
    measure "$1" sql regressions
    measure "$1-of-verdicts" sql 'SELECT count(*) FROM verdicts'
    ids=$("$PGVERDICT" show -e x --format csv | grep -o '[0-9a-f-]\{36\}' | awk 'NR % 10 == 0')
    # shellcheck disable=SC2086
    measure "$1" exclude -e x --reason noise $ids
    measure "$1" remove -e x --yes
}

for size in 1 10; do
    mkdir $size
    cd $size || exit
    n=$((size * ${SCALE:-1}))
    logs $((200 * n))
    measure files import -e x logs --pattern '{clients}_{variant}_{run}.log'
    measure files compare logs --pattern '{clients}_{variant}_{run}.log'
    awk -v count=$((2000 * n)) 'BEGIN { for (i = 0; i < count; i++)
        printf "db=# select %d;\n n\n---\n 1\n(1 row)\n\nTime: %.3f ms\n", i % 20, 1 + rand() }' >psql.log
    measure statements import -e x psql.log
    mail $((20 * n))
    measure tables audit mail.txt
    printf '%s\n' 'variants: {head: {}, patched: {}}' "steps: [{command: 'true', time: t}]" \
        "cases: {n: [$(seq -s, $((100 * n)))]}" >plan.yaml
    measure cases run --dry-run plan.yaml
    rm -f kept.db
    labelled machine,variant $((1000 * n)) 2
    measure machines import -e x input.csv
    mv pgverdict.db kept.db
    measure machines report -e x
    labelled query,a,b $((1000 * n)) 4
    measure cases-with-by compare input.csv --by a,b
    stored cases 10 $((50 * n)) 5
    stored revisions $((100 * n)) 10 3
    stored runs 2 5 $((50 * n))
    cd ..
done

awk '{
    key = $2 ", by " $1
    if (!(key in seen)) order[seen[key] = ++count] = key
    if (!((key, $3) in time) || $4 < time[key, $3]) time[key, $3] = $4
    memory[key, $3] = $5
} END {
    for (i = 1; i <= count; i++) {
        key = order[i]
        printf "scale: %-32s %5.0f ms, then %4.1f times; %4.0f MiB, then %3.1f times (target: 12)\n",
            key, 1000 * time[key, 1], time[key, 10] / time[key, 1], memory[key, 1] / 1024,
            memory[key, 10] / memory[key, 1]
    }
}' figures
