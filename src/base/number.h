/* Numbers to and from text, whatever the locale. */
#pragma once

#include <glib.h>

/* Reads a finite decimal number at the start of TEXT. Returns its end, or NULL. */
const char *number_scan(const char *text, double *value);

/* Whether all of TEXT is a finite decimal number. */
gboolean number_parse(const char *text, double *value);

/* Whether all of TEXT is a whole number from LEAST to MOST. */
gboolean number_parse_int(const char *text, int least, int most, int *value);

/* Returned by value, so that `number_fixed(x, 1).text` needs no clean-up. */
typedef struct {
    char text[48];
} NumberText;

/* The shortest text that reads back as VALUE. */
NumberText number_exact(double value);

NumberText number_fixed(double value, int decimals);
NumberText number_whole(gint64 value);

/* With its sign: "+9.4". */
NumberText number_signed(double value, int decimals);

/* The decimals that show VALUE to DIGITS significant digits. */
int number_decimals(double value, int digits);

/* A time span for a person: "45 s", "12 min", "6.5 h". */
NumberText number_span(double seconds);

/* A size for a person: "340 MB". */
NumberText number_bytes(double bytes);
