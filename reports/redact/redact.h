/*
 * Keeps secrets, hosts, users and home folders out of whatever is made to be posted, and changes
 * nothing else. A Redactor first learns the private values of some results, and then hides them in
 * any text, with whatever that text itself marks as private.
 */
#pragma once

#include "model/results.h"
#include "model/table.h"

typedef struct Redactor Redactor;

/* A new Redactor already knows this host and user, and the secrets in the environment. */
Redactor *redactor_new(void);
void redactor_free(Redactor *redactor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Redactor, redactor_free)

void redactor_learn_results(Redactor *redactor, const Results *results);
void redactor_learn_text(Redactor *redactor, const char *text);

/* TEXT need not be valid UTF-8. Each private value has a stand-in of its own, such as hidden-2. */
char *redact_text(Redactor *redactor, const char *text);

/* The same for the VALUE of a label, a variable or a setting, which its NAME may make private. */
char *redact_value(Redactor *redactor, const char *name, const char *value);

/* NAME without the VARIANT: that --setting may put before it. */
const char *redact_plain_name(const char *name);

/* Redacts TABLE in place. A cell is treated as the value of a label named by its column's title. */
void redact_table(Redactor *redactor, Table *table);

/* These two return NULL if a secret would be left in the text. */
char *redact_log(Redactor *redactor, const char *text);
char *redact_experiment_file(Redactor *redactor, const char *text);

/* One private value in a text. */
typedef struct {
    const char *spelling; /* as the text has it */
    const char *name;     /* such as "password" */
    const char *stand_in;
} Redaction;

#define REDACTED_HOME "~"

/* As redact_value(), but with what REPLACE returns for each. NAME may be NULL. */
typedef const char *(*RedactReplace)(const Redaction *redaction, gpointer data);
char *redact_with(Redactor *redactor, const char *name, const char *text, RedactReplace replace,
                  gpointer data);
