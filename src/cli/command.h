/*
 * A command, and the arguments that it was given. An Args remembers the first complaint about an
 * argument. So a command reads all its options without checking each, and calls args_check() before
 * it uses any of them.
 */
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
    guint least_operands, most_operands;
    const char *operands; /* what is missing if there are too few, as in "a query" */
    /* If it sets ERROR, the kind of error decides the exit status. */
    ExitStatus (*run)(Args *args, GError **error);
} Command;

/* Ends with NULL. */
extern const Command *const commands[];

/* The Options of all COMMAND's groups. */
GPtrArray *command_options(const Command *command);

/* ARGV is the command's name and the words after it, and ends with NULL. */
Args *args_parse(const Command *command, char **argv, GError **error);
void args_free(Args *args);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Args, args_free)

/* Where to put a complaint: NULL if there is one already. */
GError **args_error(Args *args);

/* Fails with the first complaint, if there was any. */
gboolean args_check(Args *args, GError **error);

/* Values are interned. An option that the command does not have is simply never given. */
const char *args_get(Args *args, const char *name);
gboolean args_has(Args *args, const char *name);

/* Each value of a repeated option; never NULL. Owned by ARGS, as are the next two. */
GPtrArray *args_all(Args *args, const char *name);

/* The same, with each value split at its commas. */
GPtrArray *args_list(Args *args, const char *name);

/* The comma-separated parts of an option's one value, which may repeat or be empty. */
GPtrArray *args_fields(Args *args, const char *name);

/* The words that are not options. */
GPtrArray *args_operands(Args *args);

/* PATH as an absolute one, which ARGS owns, or NULL for NULL. */
const char *args_path(Args *args, const char *path);

/* These give USUAL, or NULL, for an option that is absent or wrong. A number may end in "%". */
double args_number(Args *args, const char *name, double least, double most, double usual);
int args_int(Args *args, const char *name, int least, int most, int usual);
double args_seconds(Args *args, const char *name, double usual);
double args_bytes(Args *args, const char *name, double usual);
const char *args_date(Args *args, const char *name);
int args_choice(Args *args, const char *name, const char *const *choices, int usual);

/* A Command's own bounds are checked before it runs. Call this if its options narrow them. */
void args_expect_operands(Args *args, guint least, guint most);

/* The length of NAME in a TEXT of the form [NAME=]FILE, or 0. */
int args_name_length(const char *text);

/* Splits TEXT, given to OPTION as KEY=VALUE. Both are empty if it is not of that form. */
Label args_pair(Args *args, const char *option, const char *text);

/* Each KEY=VALUE of a repeated option. */
const Labels *args_labels(Args *args, const char *name);
