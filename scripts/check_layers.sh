#!/bin/sh
# Fails when an include points up or across the layers of docs/architecture.md,
# when a library is used outside the module that owns it, or when includes form a circle.
set -eu

find src importers reports -name '*.[ch]' -exec awk '
function module(path, parts) {
    split(path, parts, "/")
    return parts[1] == "src" ? parts[2] : parts[1]
}
function complain(why) {
    printf "%s:%d: %s\n", FILENAME, FNR, why
    failed = 1
}
BEGIN {
    count = split("manual 6 cli 5 schedule 4 audit 3 build 3 run 3 ingest 3 reports 3 analysis 2 plan 2 importers 2 " \
                  "store 2 model 1 process 1 stats 0 base 0", words)
    for (i = 1; i < count; i += 2) level[words[i]] = words[i + 1]
    count = split("gsl/ stats sqlite3.h store csv.h base,importers yaml.h plan " \
                  "archive base zlib.h base pcre2.h base libpq run gmime/ base,importers", words)
    for (i = 1; i < count; i += 2) owner[words[i]] = words[i + 1]
}
/^#include "/ {
    from = module(FILENAME)
    to = module(substr($2, 2))
    if (!(to in level)) complain("include by module, as in \"base/text.h\"")
    else if (to != from && level[to] >= level[from]) complain(from " may not include " to)
    else if (from == "run" && to == "store") complain("the harness knows no database")
    else if (from == "reports" && (to == "store" || to == "stats")) complain("reports only present")
}
/^#include </ {
    for (prefix in owner)
        if (index($2, "<" prefix) == 1 && !index("," owner[prefix] ",", "," module(FILENAME) ","))
            complain("only " owner[prefix] " may include " $2)
}
/g_intern_/ { complain("use text_intern_string(), since pointers from two tables are never equal") }
END { exit failed }
' {} +

# A source file and its header count as one. tsort names the members of each circle, and on BSD
# does not fail for them, so its complaints decide.
circles=$(find src importers reports -name '*.[ch]' -exec awk -F '"' '
function pair(path) {
    sub(/^src\//, "", path)
    sub(/\.[ch]$/, "", path)
    return path
}
/^#include "/ { print pair(FILENAME), pair($2) }
' {} + | tsort 2>&1 >/dev/null) || true
if [ -n "$circles" ]; then
    printf 'These files include each other in a circle:\n%s\n' "$circles"
    exit 1
fi
