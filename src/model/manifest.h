/*
 * How runs are described on disk. A run's folder is known by its manifest: the run as in
 * interchange.h, and under "files" its logs. What the runs of an execution have in common is in one
 * file beside their folders, which each manifest names. A manifest has only the jobs of its case,
 * so that it does not grow with the plan. Release 1.0.0 repeated everything in every manifest.
 */
#pragma once

#include "model/revision.h"

#define EXECUTION_FILE_PREFIX "pgverdict-execution-"

/* The name of a run's folder. LABELS may be NULL. */
char *manifest_folder_name(int sequence, const char *variant, const Labels *labels);

typedef struct ExecutionFile ExecutionFile;

/* Nothing is written in FOLDER until there is a run. */
ExecutionFile *execution_file_new(const char *folder);
void execution_file_free(ExecutionFile *file);

/* For the files and pins that a run has added to PLAN. */
gboolean execution_file_update(ExecutionFile *file, const StoredPlan *plan, GError **error);

/*
 * The revision of the runs that share the execution file at PATH, as in a manifest, but with only
 * "experiment", "revision" and "facts" to be relied on. NULL if no run beside it can be read.
 */
json_t *execution_file_identify(const char *path);

/* Has the runs that share the file at PATH belong to EXPERIMENT, whatever their manifests say. */
gboolean execution_file_rename(const char *path, const char *experiment, GError **error);

/* Gives those runs the date of REVISION, and adds its facts and those of its variants. */
gboolean execution_file_amend(const char *path, const Revision *revision, GError **error);

/*
 * Moves what is common from MANIFEST, a whole document with one run, to FILE, and writes the rest
 * in RUN_FOLDER. DEFAULTS are those of one of the run's servers, if it had any.
 */
gboolean manifest_write(json_t *manifest, const Labels *defaults, ExecutionFile *file,
                        const char *run_folder, GError **error);

/*
 * The manifest in RUN_FOLDER as it is written; NULL if it is not JSON. MEMBERS is NULL for a folder
 * on disk. For one inside an archive, it has a GString for each file's path.
 */
json_t *manifest_load(const char *run_folder, GHashTable *members);

/* Makes MANIFEST a whole document again, unless it is one. */
gboolean manifest_complete(json_t *manifest, const char *run_folder, GHashTable *members,
                           GError **error);

/* Replaces the manifest in RUN_FOLDER. */
gboolean manifest_save(const json_t *manifest, const char *run_folder, GError **error);
