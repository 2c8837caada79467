#!/bin/sh
# Writes three runs a side of a suite of queries, as VARIANT_RUN.json.

# NAME MILLISECONDS PLAN RESULT ROWS
query() {
    printf '{"query": "%s", "milliseconds": [1, %s, 9000], "plan": "%s", ' "$1" "$2" "$3"
    printf '"plan_shape": "%s", "result": "%s", "rows": %s},\n' "$3" "$4" "$5"
}

for run in 1 2 3; do
    {
        echo '{"pgverdict_queries": 1, "queries": ['
        query same "10.0$run" Result a 1
        query replanned "20.0$run" 'Index Scan' a 1
        query wrong "30.0$run" Result a 7
        query unstable "40.0$run" Result a 1
        query broken "50.0$run" Result a 1
        echo '{"query": "bare", "milliseconds": [5], "plan": null, "result": null}]}'
    } >"head_$run.json"
    {
        echo '{"pgverdict_queries": 1, "queries": ['
        query same "10.0$run" Result a 1
        # shellcheck disable=SC2016
        query replanned "80.0$run" 'Seq Scan\n```\n<script>' a 1
        query wrong "30.0$run" Result b 6
        query unstable "40.0$run" "Result $run" "$run" 1
        echo '{"query": "broken", "error": "division by zero"},'
        echo '{"query": "bare", "milliseconds": [5]}]}'
    } >"patched_$run.json"
done
