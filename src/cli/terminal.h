/* Results go to stdout, everything else to stderr. Control characters reach neither. */
#pragma once

#include <glib.h>

gboolean terminal_print(const GString *text, GError **error);

/* After printing to `stdout` itself: whether all of it has arrived. */
gboolean terminal_flush(GError **error);

/* Prints BYTES unchanged, unless stdout is a terminal. */
gboolean terminal_print_bytes(GBytes *bytes, GError **error);

void terminal_error(const GError *error);
void terminal_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
void terminal_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A line that the next message overwrites, and only on a terminal. TEXT is cut to fit ENDING in. */
void terminal_show_line(const char *text, const char *ending);

/* The same, in place of any pulse. NULL clears the line. */
void terminal_progress(const char *text);

/* Whether progress lines are shown. */
gboolean terminal_is_watched(void);

gboolean terminal_has_colour(void);

/* The width for paragraphs on stdout. */
int terminal_width(void);
