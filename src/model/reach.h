/* Which of a patch's lines a run executed: what a coverage build knows, and what its runs store. */
#pragma once

#include "model/labels.h"

#define FLAVOUR_COVERAGE "coverage"
#define INSTRUMENT_REACH "reach"

/* The facts of such a run that describe the patch. A baseline has only the removed lines. */
#define FACTS_CHANGES "changes"
#define CHANGES_AGAINST "against"       /* the variant whose source it was compared with */
#define CHANGES_ADDED "added"           /* code lines of this variant */
#define CHANGES_REMOVED "removed"       /* code lines of the "against" variant */
#define CHANGES_UNTRACED "untraced"     /* the files with other changes, such as of a macro */
#define CHANGES_UNCOMPILED "uncompiled" /* the changed files that the build did not compile */

/* The code lines that were executed, by scope. A member of a suite has the scope "KEY NAME". */
#define FACTS_REACH "reach"
#define SCOPE_TIMED "timed"    /* all the timed stretches */
#define SCOPE_STEPS "steps"    /* all the steps; only if a figure may come from an untimed one */
#define SCOPE_METRIC "metric " /* followed by the name of a `time` */

/* How long the same scopes took, in seconds. */
#define FACTS_REACH_SECONDS "reach_seconds"

/*
 * The interned scope of a suite's MEMBER, and the reverse: the member's label, or NULL for another
 * kind of scope.
 */
const char *scope_of_member(Label member);
const Labels *scope_member_label(const char *scope);

/* A line of source that has code. Strings are interned. */
typedef struct {
    const char *path, *function;
    int number;
    guint64 executions;
} CodeLine;

/* Orders CodeLines by path, and then by number. */
int code_line_compare(gconstpointer a, gconstpointer b);

/* From sorted LINES, an interned text with a line "PATH\tFUNCTION\t12:5 13:5" for each function. */
const char *code_lines_write(const GArray *lines);

/* The sorted CodeLines of such a TEXT, which may be NULL. What is malformed is passed over. */
GArray *code_lines_read(const char *text);

/* Whether two such texts share a line, and whether the first has every line of the second. */
gboolean code_lines_overlap(const char *a, const char *b);
gboolean code_lines_include(const char *all, const char *some);

/*
 * Ties a line to the counter of a block of code that covers part of it. A header's line may be in
 * many object files.
 */
typedef struct {
    guint line, object, counter;
} Probe;

/* What the programs of a coverage build count, all in one file that they map into memory. */
typedef struct {
    char *path; /* of that file, which is an array of guint64 */
    guint counters;
    GArray *lines;         /* CodeLine, sorted */
    GArray *probes;        /* Probe, by line and then object */
    const Labels *changes; /* as FACTS_CHANGES */
} Coverage;

/* The CodeLines that were executed, if the counters grew by COUNTS. */
GArray *coverage_executed_lines(const Coverage *coverage, const guint64 *counts);
