/* For outputs that are kept and written apart, and must still be what one pass would give. */
#pragma once

#include "reports/redact/redact.h"

/* A private value that only a text marks gets the next stand-in when it is first met. */
typedef struct {
    GHashTable *named; /* the values that had a stand-in */
    guint stand_ins;
} RedactorMark;

RedactorMark redactor_mark(const Redactor *redactor);
void redactor_mark_clear(RedactorMark *mark);

/* Takes back the stand-ins given since MARK. */
void redactor_rewind(Redactor *redactor, const RedactorMark *mark);

/*
 * Two redactors hide the same in a text if these two append the same for both. What they append is
 * private, and only fit to be hashed. The first leaves out this machine and its environment, which
 * a CI changes for every job; the second tells of those where they occur in TEXT.
 */
void redactor_describe_learnt(const Redactor *redactor, GString *out);
void redactor_describe_hits(const Redactor *redactor, const char *text, GString *out);
