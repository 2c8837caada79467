/*
 * Errors, worded as PostgreSQL words them: a lower-case message, then "detail:" and "hint:"
 * lines that are sentences. Every function here returns FALSE, so that a caller can write
 * `return error_input(...)`.
 */
#pragma once

#include <glib.h>

#define PGVERDICT_ERROR (g_quark_from_static_string("pgverdict"))

typedef enum {
    ERROR_INPUT,        /* wrong usage or unusable input */
    ERROR_UNRECOGNISED, /* input that holds no results, which a folder may well contain */
    ERROR_CONFLICT,     /* inputs that are sound, but do not go together */
    ERROR_SYSTEM,       /* a run, a build or the system failed */
} ErrorCode;

gboolean error_set(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

#define error_input(error, ...) (error_set(error, ERROR_INPUT, __VA_ARGS__), error_false())
#define error_system(error, ...) (error_set(error, ERROR_SYSTEM, __VA_ARGS__), error_false())

/* Bad input at FILE:LINE. A line of 0 is left out. */
gboolean error_at(GError **error, const char *file, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* `could not VERB "PATH": reason`, the reason being errno's. */
gboolean error_errno(GError **error, ErrorCode code, const char *verb, const char *path);

/* These add a line to an error that is already set. */
gboolean error_detail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean error_hint(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/*
 * Adds a hint with the string in CHOICES that WORD may be a typo for, or else with a list of them.
 */
gboolean error_suggest(GError **error, const char *word, const GPtrArray *choices);

/* Lets a static analyser see the result, which it cannot through a variadic call. */
static inline gboolean error_false(void)
{
    return FALSE;
}
