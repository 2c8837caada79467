/* Takes what is private out of a site's pages, in the same way whichever of them are written. */
#pragma once

#include "reports/document/document.h"
#include "reports/redact/repeat.h"

typedef struct {
    Redactor *redactor; /* borrowed */
    RedactorMark mark;
    GHashTable *clean; /* from a column's title, or "", to the texts that have nothing to hide */
} Scrubber;

/* REDACTOR must have learnt all that it will. */
Scrubber *scrubber_new(Redactor *redactor);
void scrubber_free(Scrubber *scrubber);

/* Numbers the stand-ins of the next page as if it were the first. */
void scrubber_start_page(Scrubber *scrubber);

/* TEXT itself if nothing in it is private, and otherwise an interned one. */
const char *scrub_text(Scrubber *scrubber, const char *text);

/* As document_redact(), but quick for the texts that many pages share. */
void scrub_document(Scrubber *scrubber, Document *document);

/* VALUE, of the label NAME or of none, with stand-ins that have no number and so never change. */
char *scrub_for_name(Scrubber *scrubber, const char *name, const char *value);
