/* Sizes past which input is refused. Each is far above real use; docs/limits.md lists them. */
#pragma once

enum {
    MEBIBYTE = 1024 * 1024,
    LIMIT_LINE_BYTES = 16 * MEBIBYTE,
    LIMIT_KEPT_SOURCE_BYTES = 16 * MEBIBYTE, /* a larger one is read, but not kept */
    LIMIT_DOCUMENT_BYTES = 256 * MEBIBYTE,   /* for formats that are read whole */
    LIMIT_FOLDER_DEPTH = 64,
    LIMIT_TABLE_COLUMNS = 1000,
    LIMIT_LOG_SECONDS = 14 * 24 * 3600, /* from the first line of a pgbench log to the last */
    LIMIT_NESTING = 64,
    LIMIT_EXPERIMENT_BYTES = 1 * MEBIBYTE,
    LIMIT_YAML_NODES = 100000, /* with aliases expanded */
    LIMIT_NODES = 100,
    LIMIT_CASES = 10000,
    LIMIT_STEPS = 500000, /* over all cases and variants, with repeats unrolled */
    LIMIT_RUNS = 1000000,
};
