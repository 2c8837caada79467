/* Runs a program to its end, within a deadline, keeping what it prints. */
#pragma once

#include "base/process.h"
#include "process/deadline.h"
#include "process/janitor.h"

typedef struct {
    ProcessSpec spec;
    const char *name;        /* for messages */
    const char *output_path; /* or NULL */
    const char *errors_path; /* NULL: with the output */
    const char *last_line;   /* of its output; interned, and set by child_run() */
} Child;

/* Fails, with its last lines, unless it exits with 0. Whatever it leaves running is killed later.
 */
gboolean child_run(Child *child, Janitor *janitor, const Deadline *deadline, GError **error);
