/* Writes a document as plain text: for a terminal, or as Markdown that reads well in a mail. */
#pragma once

#include "reports/document/document.h"

enum { MAIL_WIDTH = 72 };

typedef struct {
    gboolean markdown;
    int width; /* of paragraphs, and in Markdown of tables too */
    gboolean colour;
} PlainStyle;

void plain_write(GString *out, const Document *document, PlainStyle style);

/* For the files here that write parts of it. */
void plain_write_table(GString *out, const Table *table, PlainStyle style);
void plain_append_text(GString *out, const char *text, PlainStyle style);
