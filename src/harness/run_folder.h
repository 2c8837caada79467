/* A run's folder as it fills. Several threads may add to it at once. */
#pragma once

#include "model/results.h"

typedef struct Record Record;

/* FOLDER gets its name only when the run is complete. REVISION gives the facts, and is copied. */
Record *record_new(const char *folder, const Revision *revision, const char *variant,
                   GError **error);
void record_free(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)

/* For the main thread, which fills in what the run is. */
Results *record_results(Record *record);
Run *record_run(Record *record);

/* Where the files go for now. */
const char *record_folder(const Record *record);

/* The path for a new file called about NAME. */
const char *record_new_path(Record *record, const char *name);

typedef enum {
    ROLE_RESULTS,    /* must be imported */
    ROLE_COMMAND,    /* is imported if its format is known */
    ROLE_ATTACHMENT, /* is only kept */
} FileRole;

/* Lists a file of the folder in the manifest, if it is there and not empty. PREFIX may be NULL. */
void record_file(Record *record, const char *path, FileRole role, const char *node,
                 const char *prefix);

/* VALUE is as a table would have it. */
void record_figure(Record *record, const Metric *metric, const char *node, const char *value);

/*
 * Adds a secondary figure, from the main thread once the steps are over. Returns FALSE, and adds
 * nothing, if VALUE is NaN or the experiment may itself have recorded something called NAME.
 */
gboolean record_counter(Record *record, const char *name, const char *unit, const char *node,
                        double value);

void record_note(Record *record, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Writes the manifest, and gives the folder its name. */
gboolean record_finish(Record *record, GError **error);
