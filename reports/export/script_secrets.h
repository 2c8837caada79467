/*
 * An exported script takes each private value from its environment. While the script is written, a
 * mark holds the value's place, since the text around it has yet to be quoted.
 */
#pragma once

#include "reports/redact/redact.h"

#define SCRIPT_SECRET "HIDDEN_" /* followed by a number from 1 */

/* How the text around a value is quoted, inside the script's own word. */
typedef enum { IN_PLAIN_TEXT, IN_WORD, IN_SETTING } ScriptQuoting;

typedef struct {
    Redactor *redactor;
    GPtrArray *needed;             /* for each variable, what the experiment calls the value */
    GPtrArray *spellings;          /* for each variable, the value */
    const char *opening, *closing; /* the texts that start and end a mark */
    ScriptQuoting quoting;
} ScriptSecrets;

ScriptSecrets *script_secrets_new(const Results *results);
void script_secrets_free(ScriptSecrets *secrets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScriptSecrets, script_secrets_free)

/* The value of PAIR, with marks for what is private. Its key may be NULL. */
char *script_secrets_hide(ScriptSecrets *secrets, Label pair, ScriptQuoting quoting);

/* script_secrets_hide() in the form that a Shell's `hide` takes. */
char *script_secrets_hide_word(const char *text, gpointer secrets);

/*
 * Appends a check that the variables are set, and then CODE with the variables in place of its
 * marks.
 */
void script_secrets_append(GString *out, const ScriptSecrets *secrets, const char *code);
