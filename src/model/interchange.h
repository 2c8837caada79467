/* Results as JSON, with nothing lost: the format of exports, bundles and run manifests. */
#pragma once

#include "model/results.h"

#include <stdio.h>

/* The key that marks the format, and holds its version. */
#define INTERCHANGE_KEY "pgverdict_format"

/* Each version has added members, so a document of any earlier one is read alike. */
enum { INTERCHANGE_VERSION = 4 };

/* Follows that key in a bundle, whose private text is hidden. */
#define INTERCHANGE_CLEARED_KEY "cleared"

/* Marks a manifest, and names the file that has the rest of it; see manifest.h. */
#define INTERCHANGE_REST_KEY "execution_file"

json_t *interchange_write(const Results *results);

/*
 * A filter returns what is printed in place of one piece. The head and a revision come without
 * their lists.
 */
typedef enum { PIECE_HEAD, PIECE_FACT_SET, PIECE_REVISION, PIECE_RUN } InterchangePiece;
typedef json_t *(*InterchangeFilter)(InterchangePiece piece, json_t *value, gpointer data);

/*
 * Prints the same document a piece at a time, in an order that also lets it be read a piece at a
 * time. The runs must be in the order of their revisions. FILTER may be NULL. The caller must check
 * OUT for write errors.
 */
gboolean interchange_print(FILE *out, const Results *results, InterchangeFilter filter,
                           gpointer data, GError **error);

/* Adds what DOCUMENT holds to RESULTS, as coming from SOURCE. */
gboolean interchange_read(Results *results, const json_t *document, const Source *source,
                          GError **error);

/* The same in steps, for a document that comes without some of its lists. */
typedef struct {
    Results *results;
    const Source *source;
    GPtrArray *sets;
    guint run_count;
} InterchangeReading;

InterchangeReading *interchange_reading_new(Results *results, const Source *source);
void interchange_reading_free(InterchangeReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InterchangeReading, interchange_reading_free)

void interchange_read_fact_set(InterchangeReading *reading, const json_t *set);

/*
 * These two may be called again for the same object once more of its members are read, provided
 * that its lists are left out.
 */
gboolean interchange_read_members(InterchangeReading *reading, const json_t *document,
                                  GError **error);
Revision *interchange_read_revision(InterchangeReading *reading, const json_t *object,
                                    GError **error);

gboolean interchange_read_run(InterchangeReading *reading, Revision *revision, const json_t *object,
                              guint index, GError **error);
