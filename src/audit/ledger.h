/* Which parts of a mail have been checked, so that the rest can be named. */
#pragma once

#include <glib.h>

/* A range of bytes in the mail's text. */
typedef struct {
    const char *start, *end;
} Stretch;

typedef struct Ledger Ledger;

/* Borrows TEXT. */
Ledger *ledger_new(const char *text);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* The number, from 1, of the line that PLACE points into. */
int ledger_line_of(const Ledger *ledger, const char *place);
Stretch ledger_line(const Ledger *ledger, int line);

/* Marks STRETCH as needing no further check: it was checked, or the rest was checked against it. */
void ledger_settle(Ledger *ledger, Stretch stretch);
void ledger_reopen(Ledger *ledger, Stretch stretch);

/* Elsewhere only numbers, verdicts and directions need a check. In STRETCH every word does. */
void ledger_want_all(Ledger *ledger, Stretch stretch);

/* The numbers of the lines with something that needs a check and had none, as ints. */
GArray *ledger_open_lines(const Ledger *ledger);
