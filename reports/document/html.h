/* Writes a document as one page that needs no other file. */
#pragma once

#include "reports/document/document.h"

/* NAME is for the browser's tab, where the document has no title. */
void html_write(GString *out, const Document *document, const char *name);
