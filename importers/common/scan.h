/* Pieces of the lines that programs print. */
#pragma once

#include <glib.h>

/*
 * Reads a number that a program printed, after any spaces. A lone point or comma is the decimal
 * mark, since such programs do not group digits. Returns its end, or NULL; TEXT may be NULL.
 */
const char *scan_printed_number(const char *text, double *value);

/* LINE past the indentation and the marks of quoting that pasting adds. */
const char *scan_past_quoting(const char *line);

/* A copy of the line at *TEXT, which moves on to the next line. NULL at the end. */
char *scan_next_line(const char **text);

/* TEXT, interned, without surrounding spaces. */
const char *scan_trimmed(const char *text);

/* TEXT, interned. A long one is shortened, and a digest keeps it apart from those that begin alike.
 */
const char *scan_label(const char *text);

/* Compiles the PATTERN given to OPTION, which must have named groups. */
GRegex *scan_user_regex(const char *option, const char *pattern, GError **error);

/* The distinct names of the groups of REGEX, interned. */
GPtrArray *scan_group_names(const GRegex *regex);
