/* Where workloads are kept: in the program, and in the user's folders. */
#pragma once

#include "plan/options.h"

/* Strings are interned. */
typedef struct {
    const char *name; /* SET/NAME, after its folder and its file */
    const char *path; /* absolute; NULL for one that is built in */
    gboolean is_experiment;
} WorkloadFile;

/* The name that stands for all the sets. */
#define WHOLE_LIBRARY "library"

/* The set that a review measures whatever the patch. */
#define BASIC_SET "basics"

/*
 * The WorkloadFiles of the program and of the folders that OPTIONS name, which may be NULL, by
 * name. One of the user's takes the place of a built-in one.
 */
GPtrArray *workload_files_list(const PlanOptions *options, GError **error);

/* Fills in FILE for the absolute PATH. Fails if no name can be made of that. */
gboolean workload_file_at(const char *path, WorkloadFile *file, GError **error);

/* Whether PATTERN is its name, a glob for that, the name of its set, or WHOLE_LIBRARY. */
gboolean workload_file_matches(const WorkloadFile *file, const char *pattern);

/* What to call it in a message. Interned. */
const char *workload_file_title(const WorkloadFile *file);

char *workload_file_read(const WorkloadFile *file, GError **error);

/* The interned name of each set that FILES have. */
GPtrArray *workload_files_sets(const GPtrArray *files);
