/*
 * A site rewrites only some of its pages each night. These functions give a page the same stand-ins
 * whichever other pages are written, and tell when what is private has changed.
 */
#pragma once

#include "reports/redact/redact.h"

/*
 * A point in the numbering of stand-ins. A value gets the next number when it is first met, so
 * without going back to a mark, a page's numbers would depend on the pages before it.
 */
typedef struct {
    GHashTable *named; /* the values that had a stand-in */
    guint stand_ins;
} RedactorMark;

RedactorMark redactor_mark(const Redactor *redactor);
void redactor_mark_clear(RedactorMark *mark);

/* Takes back the stand-ins given since MARK. */
void redactor_rewind(Redactor *redactor, const RedactorMark *mark);

/*
 * These describe a redactor for hashing; what they append is itself private. If both descriptions
 * are equal for two redactors, those hide the same in TEXT. The first leaves out this machine and
 * its environment, which a CI changes for every job. The second covers those, but only where they
 * occur in TEXT.
 */
void redactor_describe_learnt(const Redactor *redactor, GString *out);
void redactor_describe_hits(const Redactor *redactor, const char *text, GString *out);
