/* Runs a program to its end, within a deadline, keeping what it prints. */
#pragma once

#include "base/process.h"
#include "process/deadline.h"
#include "process/strays.h"

typedef struct {
    ProcessSpec spec;
    const char *name;        /* for messages */
    const char *output_path; /* or NULL */
    const char *errors_path; /* NULL: with the output */
    GString *last_line;      /* or NULL; is set to the last of its output */
    Strays *strays;          /* or NULL; adopts what the child leaves running */
    /*
     * May be NULL. It is called while the child runs, and returns the microseconds until its next
     * call.
     */
    gint64 (*tick)(pid_t pid, gpointer data);
    gpointer data;
} Child;

/*
 * Fails, with the child's last lines, unless it exits with 0. Without `strays`, what is left of its
 * process group runs until the janitor finishes.
 */
gboolean child_run(Child *child, Janitor *janitor, const Deadline *deadline, GError **error);
