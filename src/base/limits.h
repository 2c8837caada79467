/* Sizes past which input is refused, each far above real use. See docs/reference/limits.md. */
#pragma once

enum {
    MEBIBYTE = 1024 * 1024,
    LIMIT_LINE_BYTES = 16 * MEBIBYTE,
    LIMIT_KEPT_SOURCE_BYTES = 16 * MEBIBYTE, /* a larger one is read, but not kept */
    LIMIT_MIXED_BYTES = 4 * MEBIBYTE, /* of text beside a log; past it, only headings count */
    /* A file's format must be recognisable within this many bytes from its start. */
    LIMIT_PROBED_BYTES = 16 * MEBIBYTE,
    LIMIT_PROBED_TABLE_BYTES = MEBIBYTE / 4, /* as above, for a typed table */
    LIMIT_TYPED_LINE_BYTES = 16 * 1024,      /* of a list, or of a table between spaces */
    LIMIT_DOCUMENT_BYTES = 100 * MEBIBYTE,   /* for formats that are read whole */
    /* Dense input grows most when parsed. These keep the reading within 1 GiB. */
    LIMIT_TABLE_LINES = 2000000,
    LIMIT_TABLE_CELLS = 10000000,
    LIMIT_PARSED_JSON_BYTES = 512 * MEBIBYTE,
    LIMIT_IMPORT_RUNS = 2000000, /* over all files, since an archive may have any number */
    LIMIT_IMPORT_FIGURES = 5000000,
    LIMIT_IMPORT_BYTES = 512 * MEBIBYTE,     /* of those runs and figures, with facts and series */
    LIMIT_KEPT_TEXT_BYTES = 256 * MEBIBYTE,  /* of the names and labels of one import or plan */
    LIMIT_PLAN_TEXT_BYTES = 1024 * MEBIBYTE, /* of all the text that checking a plan goes over */
    /* These are kept in lists that are searched from the start, so many would be slow. */
    LIMIT_VARIANTS = 1000,
    LIMIT_MACHINES = 10000,
    LIMIT_HEADINGS = 1000, /* in force at once; any more take the place of the last */
    LIMIT_RUN_FIGURES = 10000,
    /* As LIMIT_KEPT_SOURCE_BYTES, for pgbench -l, which writes many files at once. */
    LIMIT_KEPT_LOG_BYTES = 1 * MEBIBYTE,
    LIMIT_HELD_BYTES = 256 * MEBIBYTE, /* of the run folders inside archives */
    LIMIT_FOLDER_DEPTH = 64,
    LIMIT_ARCHIVE_DEPTH = 8, /* layers, of which a .tar.gz has two */
    LIMIT_EXPANSION = 200,   /* bytes out of all layers, for each byte of the file... */
    LIMIT_FREE_EXPANSION_BYTES = 128 * MEBIBYTE, /* ...beyond these */
    LIMIT_TABLE_COLUMNS = 1000,
    LIMIT_LOG_SECONDS = 14 * 24 * 3600, /* from the first line of a pgbench log to the last */
    LIMIT_NESTING = 64,
    LIMIT_EXPERIMENT_BYTES = 1 * MEBIBYTE,
    LIMIT_SQL_FILE_BYTES = 16 * MEBIBYTE,
    LIMIT_QUERY_BYTES = 1 * MEBIBYTE,
    LIMIT_YAML_NODES = 100000,    /* with aliases expanded */
    LIMIT_YAML_VALUE_BYTES = 256, /* a longer text counts as several nodes */
    LIMIT_NODES = 100,
    LIMIT_CASES = 10000,
    LIMIT_STEPS = 500000, /* over all cases and variants, with repeats unrolled */
    LIMIT_RUNS = 1000000,
};
