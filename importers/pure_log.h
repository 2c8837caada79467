/* Tells at a glance that a text is one program's output and no more, as nearly all are. */
#pragma once

#include "importers/importer.h"
#include "importers/text/blocks.h"

/* Whether TEXT is only PROGRAM's output. */
gboolean pure_log_is(const Importer *program, const char *text, const ImportOptions *options);

/* Whether the paragraph from line FIRST to LAST looks like PROGRAM's output by itself. */
gboolean pure_log_has_paragraph(const Importer *program, const Blocks *blocks, int first, int last,
                                const ImportOptions *options);

/* Whether WORDS are those that end a query's result, such as "(3 rows)". */
gboolean pure_log_is_row_count(const char *words);
