/*
 * Steps as lines of POSIX shell, for `export --format sh`. The functions that those lines call are
 * in reports/export/script_runtime.sh.
 */
#pragma once

#include "plan/steps/step.h"

/* Stand-ins for the values that only the running script knows. */
#define SHELL_SOCKETS "/pgverdict-sockets-of-the-script"
enum { SHELL_ROUND = 1987654321 };

enum { SHELL_USUAL_TIMEOUT = 7200 };

struct Shell {
    const Experiment *experiment;
    GString *out;
    int depth;
    gboolean is_measured, is_in_branch;
    gboolean has_queries; /* so its figures have a column for that label */
    int clocks;           /* the timed steps so far */
    GPtrArray *metrics;   /* the names of those that it records */
    char *(*hide)(const char *text, gpointer data); /* applied to each word of a call */
    gpointer hide_data;
    GError *refusal; /* the first */
};

void shell_line(Shell *shell, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A line of COMMAND, which is shell already, and WORDS, which stay text. */
void shell_call(Shell *shell, const char *command, const char *const *words);
void shell_call_array(Shell *shell, const char *command, const GPtrArray *words);

/* TEXT as one word, in which only the stand-ins above are replaced. */
char *shell_word(const char *text);

/*
 * Calls FUNCTION with the columns that name a figure of STEP, and then REST, which is shell. UNIT
 * is NULL for the declared one.
 */
void shell_record(Shell *shell, const Step *step, const char *function, const char *metric,
                  const char *unit, const char *rest);

/*
 * shell_start_clock() returns a number above 0. Given that, shell_stop_clock() records the `time`
 * of STEP; given 0, it records nothing.
 */
int shell_start_clock(Shell *shell);
void shell_stop_clock(Shell *shell, const Step *step, int clock);

/* Says that a script cannot repeat WHAT, which is written at PLACE. */
void shell_refuse(Shell *shell, const Yaml *place, const char *what);

/* STEP with all below it. */
void shell_write_step(Shell *shell, const Step *step);
