/* The formats that pgverdict reads. A new one is one file here and one line in importer.c. */
#pragma once

#include "base/reader.h"
#include "importers/common/sink.h"

typedef struct {
    const char *name;
    /* Whether text that begins with START, in whole lines, is in this format. */
    gboolean (*probe)(const char *start, const ImportOptions *options);
    gboolean (*parse)(Reader *reader, Sink *sink, GError **error);
    /* It finds a program's lines among any other text, and claims them from the reader. */
    gboolean is_program;
    const char *other_lines; /* a pattern for those of the program's lines that it does not read */
    /* The main figure is stored in another unit than it is printed in. */
    gboolean converts_headline;
    gboolean is_wrapper; /* the program runs another one, and reports after it */
} Importer;

/* Every importer, the one with the strictest probe first. Ends with NULL. */
extern const Importer *const importers[];

/* The importer for the text that READER is at, or NULL. Consumes nothing. */
const Importer *importer_recognise(Reader *reader, const ImportOptions *options);

/* The importer called NAME, or NULL. */
const Importer *importer_named(const char *name);
