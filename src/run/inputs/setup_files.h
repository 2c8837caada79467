/*
 * The files outside the servers that a set-up writes and the steps then read. All variants and
 * cases run in one folder, so the set-up of another may write the same file.
 */
#pragma once

#include "plan/job.h"

typedef struct SetupFiles SetupFiles;

/* Looks at the files that the steps of JOB name, before its set-up. BINDIR has its programs. */
SetupFiles *setup_files_new(const Job *job, const char *bindir);
void setup_files_free(SetupFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SetupFiles, setup_files_free)

/* Call this when the set-up has ended. It forgets the files that the set-up did not write. */
void setup_files_note_written(SetupFiles *files);

/* The path of one that is no longer as the set-up left it, or NULL. */
char *setup_files_find_changed(SetupFiles *files);
