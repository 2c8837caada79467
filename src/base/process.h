/* Child processes, started from an argument vector and never through a shell. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* The account that a child runs under. */
typedef struct {
    uid_t uid;
    gid_t gid;
} ProcessUser;

typedef struct {
    const char *const *argv;
    const char *const *environment; /* NULL: ours */
    const char *folder;             /* NULL: ours */
    const ProcessUser *user;        /* NULL: ours */
    const char *cpus;               /* a list such as "0-3,8"; NULL: any */
    int input, output, errors;      /* descriptors; 0 for /dev/null */
    int orphan_signal;              /* sent to the child if we die; 0 for SIGKILL */
    int timeout;                    /* the seconds that process_capture() waits; 0 for no limit */
} ProcessSpec;

/* Starts the child in a session of its own, out of reach of Ctrl-C. Returns its id, or -1. */
pid_t process_start(const ProcessSpec *spec, GError **error);

/* How a child ended, from its wait status: "exited with status 2". */
char *process_describe_end(int status);

/*
 * Runs a short-lived child to its end, and returns what it printed, followed by a NUL. Fails, with
 * the end of its error output, unless it exits with 0. LENGTH may be NULL.
 */
char *process_capture(const ProcessSpec *spec, gsize *length, GError **error);

/* The last COUNT lines of TEXT that are not empty. */
char *process_last_lines(const char *text, guint count);
