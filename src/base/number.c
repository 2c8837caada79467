#include "base/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

/*
 * With at most this many digits, both they and their power of ten are exact in a double, so one
 * division gives the correctly rounded number.
 */
enum { EXACT_DIGITS = 15 };

static const double powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/* g_ascii_isdigit() is slower, since it looks in a table in another library. */
static gboolean is_digit(char c)
{
    return c >= '0' && c <= '9';
}

const char *number_scan(const char *text, double *value)
{
    const char *p = text + (*text == '-' || *text == '+');
    guint64 digits = 0;
    size_t count = 0, decimals = 0;
    for (; is_digit(*p); p++, count++)
        digits = digits * 10 + (*p - '0');
    if (*p == '.' && (is_digit(p[1]) || count > 0))
        for (p++; is_digit(*p); p++, count++, decimals++)
            digits = digits * 10 + (*p - '0');
    if (count == 0)
        return NULL;
    if (count <= EXACT_DIGITS && *p != 'e' && *p != 'E') {
        *value = (*text == '-' ? -1 : 1) * ((double)digits / powers_of_ten[decimals]);
        return p;
    }
    char *end;
    *value = g_ascii_strtod(text, &end);
    return isfinite(*value) ? end : NULL;
}

gboolean number_parse(const char *text, double *value)
{
    const char *end = number_scan(text, value);
    return end && !*end;
}

gboolean number_parse_int(const char *text, int least, int most, int *value)
{
    double number;
    if (!number_parse(text, &number) || number != floor(number) || number < least || number > most)
        return FALSE;
    *value = (int)number;
    return TRUE;
}

/* This avoids printf, which would take a third of the time of a large comparison. */
static NumberText write_digits(gboolean is_negative, guint64 digits, int decimals)
{
    NumberText out;
    char *end = out.text + sizeof out.text - 1, *p = end;
    *p = '\0';
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0)
            *--p = '.';
        *--p = (char)('0' + digits % 10);
    }
    if (is_negative)
        *--p = '-';
    memmove(out.text, p, end - p + 1);
    return out;
}

#ifdef __SIZEOF_INT128__
/*
 * As number_exact(), for a size that "%g" writes without an exponent. Such a double is a 53-bit
 * integer over a power of two, and has room in 128 bits to be multiplied by ten for each decimal.
 * So its rounding is exact, and the digits read back if they are off by less than half its step.
 */
static NumberText write_shortest(double value)
{
    int exponent;
    __uint128_t fraction = (guint64)(frexp(fabs(value), &exponent) * 0x1p53);
    int shift = DBL_MANT_DIG - exponent;
    __uint128_t unit = (__uint128_t)1 << shift;
    /*
     * The search starts near the 15 digits that any double keeps. Shorter forms are found by
     * dropping trailing zeros.
     */
    int least = EXACT_DIGITS - 1 - (int)floor(exponent * G_LOG_2_BASE_10);
    int decimals = CLAMP(least, 0, EXACT_DIGITS);
    for (__uint128_t step = (guint64)powers_of_ten[decimals];; decimals++, step *= 10) {
        guint64 digits = (guint64)(fraction * step >> shift);
        __uint128_t below = fraction * step & (unit - 1), above = unit - below;
        if (2 * MIN(below, above) >= step)
            continue;
        digits += above < below || (above == below && digits % 2);
        for (; decimals > 0 && digits % 10 == 0; decimals--)
            digits /= 10;
        return write_digits(value < 0, digits, decimals);
    }
}
#endif

NumberText number_exact(double value)
{
    if (value == 0)
        return write_digits(signbit(value), 0, 0);
#ifdef __SIZEOF_INT128__
    /* Searching with printf would take half the time of writing a large comparison as JSON. */
    if (fabs(value) >= 1e-4 && fabs(value) < powers_of_ten[EXACT_DIGITS])
        return write_shortest(value);
#endif
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    NumberText out;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(out.text, sizeof out.text, formats[i], value);
        if (g_ascii_strtod(out.text, NULL) == value)
            break;
    }
    return out;
}

NumberText number_fixed(double value, int decimals)
{
    decimals = CLAMP(decimals, 0, EXACT_DIGITS);
    double scaled = round(fabs(value) * powers_of_ten[decimals]);
    if (scaled < 1e17)
        return write_digits(value < 0, (guint64)scaled, decimals);
    NumberText out;
    g_ascii_formatd(out.text, sizeof out.text, "%.4g", value);
    return out;
}

NumberText number_whole(gint64 value)
{
    return write_digits(value < 0, value < 0 ? -(guint64)value : (guint64)value, 0);
}

NumberText number_signed(double value, int decimals)
{
    NumberText out = {{value < 0 ? '-' : '+'}};
    g_strlcpy(out.text + 1, number_fixed(fabs(value), decimals).text, sizeof out.text - 1);
    return out;
}

int number_decimals(double value, int digits)
{
    if (value == 0 || !isfinite(value))
        return 0;
    int decimals = digits - 1 - (int)floor(log10(fabs(value)));
    return MAX(decimals, 0);
}

static NumberText with_unit(double value, const char *unit)
{
    NumberText out = number_fixed(value, value < 9.95 && value != floor(value));
    g_strlcat(out.text, unit, sizeof out.text);
    return out;
}

NumberText number_span(double seconds)
{
    if (seconds < 100)
        return with_unit(seconds, " s");
    if (seconds < 100 * 60)
        return with_unit(seconds / 60, " min");
    return with_unit(seconds / 3600, " h");
}

NumberText number_bytes(double bytes)
{
    static const char *const units[] = {" bytes", " kB", " MB", " GB", " TB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= 1024;
    return with_unit(bytes, units[unit]);
}
