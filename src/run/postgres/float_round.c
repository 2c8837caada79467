/*
 * strtod() takes longer than a server does to print the number, since it gets the last bit right.
 * That bit matters only next to a half-way point of the rounding, so strtod() is left those values,
 * and the rare ones with an exponent or a name.
 */
#include "run/postgres/float_round.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <string.h>

/* A guint64 holds these digits, and a double holds ten to their power exactly. */
enum { MOST_DIGITS = 19 };

/*
 * The quick reading rounds twice, first the digits and then their quotient. So it is off by under
 * two units in the last place.
 */
enum { DOUBTFUL_UNITS = 4 };

/* NaN unless TEXT is a plain decimal that is short enough. */
static double read_roughly(const char *text, int length)
{
    const char *end = text + length;
    gboolean is_negative = length > 0 && *text == '-', is_past_point = FALSE;
    guint64 digits = 0;
    double scale = 1;
    int count = 0;
    for (text += is_negative; text < end; text++) {
        if (*text == '.' && !is_past_point) {
            is_past_point = TRUE;
            continue;
        }
        if (*text < '0' || *text > '9' || ++count > MOST_DIGITS)
            return NAN;
        digits = 10 * digits + (*text - '0');
        scale *= is_past_point ? 10 : 1;
    }
    return (is_negative ? -(double)digits : (double)digits) / scale;
}

static double round_exactly(const char *text, int length, int bits)
{
    g_autofree char *ended = g_strndup(text, length);
    int exponent = 0;
    double fraction = frexp(g_ascii_strtod(ended, NULL), &exponent);
    return ldexp(round(ldexp(fraction, bits)), exponent - bits);
}

double float_round_text(const char *text, int length, int bits)
{
    double value = read_roughly(text, length);
    guint64 pattern, step = (guint64)1 << (DBL_MANT_DIG - bits);
    memcpy(&pattern, &value, sizeof pattern);
    pattern += step / 2;
    gboolean is_near_half = ((pattern + DOUBTFUL_UNITS) & (step - 1)) <= 2 * DOUBTFUL_UNITS;
    if (isnan(value) || is_near_half) {
        value = round_exactly(text, length, bits);
    } else {
        pattern &= ~(step - 1);
        memcpy(&value, &pattern, sizeof value);
    }
    /* Adding zero takes the sign off a negative one. */
    return value + 0.0;
}
