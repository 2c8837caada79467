/* The inside of a Redactor, shared by learn.c, which fills it, and redact.c, which uses it. */
#pragma once

#include "model/results.h"
#include "reports/redact/needles.h"
#include "reports/redact/syntax.h"

/*
 * Where a value is hidden, besides the places that mark it as private. Hiding an ordinary word
 * everywhere would garble the text, and the gaps would give the word away.
 */
typedef enum {
    REACH_NOWHERE,
    REACH_ADDRESSES, /* as a folder of a path, or beside an @ */
    REACH_STRINGS,   /* as all of a quoted string */
    REACH_WORDS,
    REACH_ANYWHERE,
} Reach;

typedef struct {
    const char *name;
    const char *stand_in; /* NULL until it needs one */
    Reach reach;
    gboolean may_be_printed; /* it is a secret, and a program may print it where nothing marks it */
} Private;

typedef struct Redactor {
    GHashTable *privates; /* from the needles_gist() of a value to its Private */
    Needles *needles;
    GHashTable *pairs;            /* from an interned "NAME=VALUE" to its Private */
    GHashTable *secret_variables; /* that are used where a secret goes, whatever they are called */
    GHashTable *taken;            /* names that the results use, which can be no stand-in */
    guint stand_ins;
    gboolean has_printable_secret;
} Redactor;

/* Finds VALUE or adds it, and widens its reach to REACH. */
Private *redactor_note(Redactor *redactor, const char *name, const char *value, Reach reach);

/* The next of hidden, hidden-2 and so on, unless PRIVATE has one. */
const char *redactor_stand_in(Redactor *redactor, Private *private);

void redactor_learn_machine(Redactor *redactor);

/*
 * The folder of an experiment's runs may end in a hash of its name, which could confirm a guess at
 * what is hidden of that name. Call this once the secrets are known, to hide such a folder whole.
 */
void redactor_learn_experiment_folders(Redactor *redactor, const Results *results);
