#!/bin/sh
# What `make fuzz` runs. Usage: run.sh FUZZER SECONDS [TARGET...]
# Each target's corpus, log and findings stay beside FUZZER. FUZZ_SEEDS names more folders of seeds.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
out=$(cd "$(dirname "$1")" && pwd)
fuzzer=$out/$(basename "$1")
seconds=$2
shift 2
# shellcheck disable=SC2046 # the names are single words
[ $# -gt 0 ] || set -- $("$fuzzer")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
cd "$scratch"
mkdir packed
tar cf packed/tar -C "$top/sample-data/logs" 1/base_1.log 1/logging_1.log
gzip <packed/tar >packed/tar.gz

# The quarantine and the allocations' stacks are cut down for speed.
export G_SLICE=always-malloc UBSAN_OPTIONS=print_stacktrace=1
export ASAN_OPTIONS="quarantine_size_mb=32:malloc_context_size=8:${ASAN_OPTIONS-}"

# Interned strings are never freed, so each process lives a minute at most. They would also set off
# libFuzzer's slow search for leaks after most inputs; LeakSanitizer still looks at the exit.
fuzz() {
    for left in $(seq "$seconds" -60 1); do
        # shellcheck disable=SC2086 # FUZZ_SEEDS is a list of folders
        FUZZ_TARGET=$1 "$fuzzer" -max_total_time=$((left < 60 ? left : 60)) -max_len=2048 \
            -timeout=10 -entropic=0 -rss_limit_mb=1024 -detect_leaks=0 -print_final_stats=1 \
            -artifact_prefix="$out/found/$1/" "$out/corpus/$1" "$top/tests/fuzz/seeds" \
            "$top/tests/fuzz/found" "$top/sample-data" packed ${FUZZ_SEEDS-} || return
    done
}

status=0
for target; do
    mkdir -p "$out/corpus/$target" "$out/found/$target"
    log=$out/$target.log
    if fuzz "$target" >"$log" 2>&1; then
        awk -v target="$target" '/^stat::number_of_executed_units/ { runs += $2 }
            END { printf "ok   %s: %d inputs\n", target, runs }' "$log"
    else
        echo "FAIL $target: see $log"
        grep -E 'ERROR|CRITICAL|WARNING \*|runtime error|Test unit written' "$log" || true
        status=1
    fi
done
exit $status
