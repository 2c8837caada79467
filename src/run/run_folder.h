/* A run's folder as it fills. Several threads may add to it at once. */
#pragma once

#include "model/manifest.h"
#include "model/results.h"

typedef struct {
    char *folder;
    char *draft;      /* where the files go for now */
    Results *results; /* these two are for the main thread, which fills in what the run is */
    Run *run;

    GMutex lock; /* for what follows, which only run_folder.c touches */
    json_t *files;
    GHashTable *paths; /* those given out */
    GString *figures;
    GHashTable *own_metrics; /* the names in `figures` */
} RunFolderWriter;

/* FOLDER gets its name only when the run is complete. REVISION gives the facts, and is copied. */
RunFolderWriter *run_folder_new(const char *folder, const Revision *revision, const char *variant,
                                const Labels *labels, GError **error);
void run_folder_free(RunFolderWriter *writer);

/* Whether its instructions are being counted. */
gboolean run_folder_is_counted(const RunFolderWriter *writer);

/* A path for a new file, made from NAME and unique in the folder. WRITER owns it. */
const char *run_folder_new_path(RunFolderWriter *writer, const char *name);

typedef enum {
    ROLE_RESULTS,    /* must be imported */
    ROLE_COMMAND,    /* is imported if its format is known */
    ROLE_ATTACHMENT, /* is only kept */
} FileRole;

/* Lists a file of the folder in the manifest, if it is there and not empty. PREFIX may be NULL. */
void run_folder_add_file(RunFolderWriter *writer, const char *path, FileRole role, const char *node,
                         const char *prefix);

/* VALUE is text, which the importer of tables will parse. */
void run_folder_add_figure(RunFolderWriter *writer, const Metric *metric, const char *node,
                           const char *value);

/*
 * Adds a secondary figure, from the main thread once the steps are over. Returns FALSE, and adds
 * nothing, if VALUE is NaN or the experiment may itself have recorded something called NAME.
 */
gboolean run_folder_add_counter(RunFolderWriter *writer, const char *name, const char *unit,
                                const char *node, double value);

void run_folder_add_note(RunFolderWriter *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);

void run_folder_add_facts(RunFolderWriter *writer, const char *node, const char *kind,
                          const Labels *facts);

/* Adds COUNT to the run's FACTS_ERRORS. FIRST is the message of the first of them. */
void run_folder_add_errors(RunFolderWriter *writer, gint64 count, const char *first);

/* Brings EXECUTION up to date, writes the manifest, and gives the folder its name. */
gboolean run_folder_finish(RunFolderWriter *writer, ExecutionFile *execution, GError **error);
