/* Counts of instructions. A counted run has a Part for each node in each query or timed step. */
#pragma once

#include "model/results.h"

#define COUNT_METRIC "instructions"

/* In percent: how closely the counts of equal work agree, and the margin of their verdicts. */
#define COUNT_TOLERANCE 0.1
#define COUNT_MARGIN 0.5

/* Facts of such a part. */
#define PART_FUNCTIONS "functions"       /* as instructions_to_text() writes them */
#define PART_TIMED_METRIC "timed_metric" /* the metric that timed runs have for the same work */
#define PART_TIMED_NODE "timed_node"
#define PART_PER "per" /* "transaction", unless the count is of the whole step */

/* Some instructions, and as far as is known, the functions that executed them. */
typedef struct {
    double total;
    GHashTable *functions; /* from a name to a double, both of which it owns */
} Instructions;

Instructions *instructions_new(void);
void instructions_free(Instructions *instructions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Instructions, instructions_free)

/* FUNCTION may be NULL. */
void instructions_add(Instructions *instructions, const char *function, double count);
void instructions_add_scaled(Instructions *instructions, const Instructions *more, double factor);

double instructions_in(const Instructions *instructions, const char *function);

/* A line for each function that is large enough to matter: its count, a space and its name. */
char *instructions_to_text(const Instructions *instructions);

/* Skips lines in any other form. TEXT may be NULL. */
Instructions *instructions_from_text(const char *text);

/* Whether counts from LEAST to MOST are within COUNT_TOLERANCE, and so may be of equal work. */
gboolean counts_agree(double least, double most);
