/* A command, and the arguments that it was given. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "model/labels.h"

typedef enum {
    EXIT_DONE = 0,
    EXIT_VERDICT = 1,   /* a verdict named in --fail-on occurred */
    EXIT_BAD_INPUT = 2, /* wrong usage, or unusable input */
    EXIT_FAILED = 3,    /* a run, a build or the system failed */
} ExitStatus;

typedef struct {
    const char *name;  /* NULL ends a list */
    char letter;       /* or 0 */
    const char *value; /* what it takes, ending in "..." for several words; NULL for a flag */
    const char *help;
    gboolean repeats;
} Option;

typedef struct {
    const char *title; /* NULL ends a list */
    const Option *options;
} OptionGroup;

typedef struct Args Args;

typedef struct {
    const char *name;
    const char *summary;
    const char *usage;       /* what follows the name; a line for each form */
    const char *description; /* paragraphs, a line each */
    const char *examples;    /* a line each */
    const OptionGroup *groups;
    /* If it sets ERROR, the kind of error decides the exit status. */
    ExitStatus (*run)(const Args *args, GError **error);
} Command;

/* Ends with NULL. */
extern const Command *const commands[];

/* The Options of all its groups. */
GPtrArray *command_options(const Command *command);

/* Parses the words after the command's name, of which ARGV is a NULL-terminated list. */
Args *args_parse(const Command *command, char **argv, GError **error);
void args_free(Args *args);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Args, args_free)

/* Values are interned. An option that the command does not have is simply never given. */
const char *args_get(const Args *args, const char *name);
gboolean args_has(const Args *args, const char *name);

/* Each value of a repeated option; never NULL. Owned by ARGS, as are the next two. */
GPtrArray *args_all(const Args *args, const char *name);

/* The same, with each value split at its commas. */
GPtrArray *args_list(const Args *args, const char *name);

/* The same for one value whose parts may repeat or be empty. */
GPtrArray *args_fields(const Args *args, const char *name);

/* The words that are not options. */
GPtrArray *args_operands(const Args *args);

/* These leave *VALUE alone if the option was not given. A number may end in a percent sign. */
gboolean args_number(const Args *args, const char *name, double least, double most, double *value,
                     GError **error);
gboolean args_int(const Args *args, const char *name, int least, int most, int *value,
                  GError **error);
gboolean args_seconds(const Args *args, const char *name, double *value, GError **error);
gboolean args_date(const Args *args, const char *name, const char **date, GError **error);
gboolean args_choice(const Args *args, const char *name, const char *const *choices, int *index,
                     GError **error);

/* Fails unless there are from LEAST to MOST operands. WHAT names them, as in "a query". */
gboolean args_expect_operands(const Args *args, guint least, guint most, const char *what,
                              GError **error);

/* The length of NAME in a TEXT of the form [NAME=]FILE, or 0. */
int args_name_length(const char *text);

/* Splits TEXT, given to OPTION as KEY=VALUE. */
gboolean args_split_pair(const char *option, const char *text, const char **key, const char **value,
                         GError **error);

/* Adds to *LABELS each KEY=VALUE of a repeated option. */
gboolean args_labels(const Args *args, const char *name, const Labels **labels, GError **error);
