/* Sizes past which input is refused. Each is far above real use; docs/limits.md lists them. */
#pragma once

enum {
    MEBIBYTE = 1024 * 1024,
    LIMIT_LINE_BYTES = 16 * MEBIBYTE,
    LIMIT_KEPT_SOURCE_BYTES = 16 * MEBIBYTE, /* a larger one is read, but not kept */
    LIMIT_DOCUMENT_BYTES = 256 * MEBIBYTE,   /* for formats that are read whole */
    LIMIT_FOLDER_DEPTH = 64,
    LIMIT_TABLE_COLUMNS = 1000,
};
