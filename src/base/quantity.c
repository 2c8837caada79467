#include "base/quantity.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

enum { LONGEST_NUMBER = 400 };

static const char NOT_A_NUMBER[] = "it is neither a number nor a duration";

double quantity_time_unit(const char *unit)
{
    static const struct {
        double ms;
        const char *names[9];
    } units[] = {
        {1e-6, {"ns", "nsec", "nsecs", "nanosecond", "nanoseconds"}},
        {1e-3, {"us", "µs", "μs", "usec", "usecs", "microsecond", "microseconds"}},
        {1, {"ms", "msec", "msecs", "millis", "millisecond", "milliseconds"}},
        {1e3, {"s", "sec", "secs", "second", "seconds"}},
        {6e4, {"m", "min", "mins", "minute", "minutes"}},
        {3.6e6, {"h", "hr", "hrs", "hour", "hours"}},
        {8.64e7, {"d", "day", "days"}},
    };
    if (text_equal(unit, "M")) /* millions */
        return 0;
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (text_find_word(unit, units[i].names) >= 0)
            return units[i].ms;
    return 0;
}

static double bytes_in(const char *unit)
{
    static const char *const units[][4] = {{"B", "byte", "bytes"}, {"kB", "KB", "KiB"},
                                           {"MB", "MiB"},          {"GB", "GiB"},
                                           {"TB", "TiB"},          {"PB", "PiB"}};
    /* Case matters: "Mb" may be bits. */
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_strv_contains(units[i], unit))
            return (double)(G_GUINT64_CONSTANT(1) << (10 * i));
    return 0;
}

double quantity_size_ratio(const char *from, const char *to)
{
    return bytes_in(to) > 0 ? bytes_in(from) / bytes_in(to) : 0;
}

static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (g_ascii_isdigit(text[count]))
        count++;
    return count;
}

MarkEvidence quantity_mark_evidence(const char *text)
{
    const char *start = text;
    while (*start && !g_ascii_isdigit(*start))
        start++;
    const char *mark = start;
    while (*mark && *mark != '.' && *mark != ',')
        mark++;
    if (!*mark || !g_ascii_isdigit(mark[1]) || !g_ascii_isdigit(mark[-1]))
        return MARK_NO_EVIDENCE;

    MarkEvidence same = *mark == '.' ? MARK_POINT : MARK_COMMA;
    MarkEvidence other = *mark == '.' ? MARK_COMMA : MARK_POINT;
    const char *next = mark + 1 + count_digits(mark + 1);
    if ((*next == '.' || *next == ',') && g_ascii_isdigit(next[1]))
        return other;
    size_t whole = count_digits(start);
    gboolean could_group = next - mark == 4 && start + whole == mark && whole <= 3 &&
                           *start != '0' && *next != 'e' && *next != 'E';
    if (!could_group)
        return same;
    return *mark == '.' ? MARK_MAYBE_POINT : MARK_MAYBE_COMMA;
}

/* The length of the thousands separator at TEXT, if a group of digits follows it. */
static size_t separator_length(const char *text, char mark)
{
    size_t length = 0;
    if (text_after(text, "’"))
        length = strlen("’");
    else if (*text && *text != mark && strchr(".,' _", *text))
        length = 1;
    if (length == 0)
        return 0;
    size_t digits = count_digits(text + length);
    /* Indian numbers have groups of two, as in 1,23,456. */
    gboolean lakhs =
        *text == ',' && digits == 2 && text[3] == ',' && separator_length(text + 3, mark);
    return digits == 3 || lakhs ? length : 0;
}

/* Reads one unsigned number, with any thousands separators. Returns its end, or NULL. */
static const char *scan_typed(const char *text, char mark, double *value)
{
    char plain[LONGEST_NUMBER + 16];
    size_t length = 0, leading = count_digits(text);
    gboolean may_group = leading >= 1 && leading <= 3 && *text != '0';
    for (; length < LONGEST_NUMBER; text++) {
        if (g_ascii_isdigit(*text)) {
            plain[length++] = *text;
        } else if (*text == mark && !memchr(plain, '.', length)) {
            plain[length++] = '.';
            may_group = FALSE;
        } else if (may_group && separator_length(text, mark)) {
            text += separator_length(text, mark) - 1;
        } else {
            break;
        }
    }
    if (*text == 'e' || *text == 'E') {
        size_t sign = text[1] == '-' || text[1] == '+', digits = count_digits(text + 1 + sign);
        if (digits >= 1 && digits <= 3) {
            memcpy(plain + length, text, 1 + sign + digits);
            length += 1 + sign + digits;
            text += 1 + sign + digits;
        }
    }
    plain[length] = '\0';
    return number_parse(plain, value) ? text : NULL;
}

/* MM:SS.fff or HH:MM:SS.fff. */
static Quantity parse_clock(const char *text)
{
    Quantity result = {.is_duration = TRUE, .unit = ""};
    g_auto(GStrv) parts = g_strsplit(text, ":", 4);
    guint count = g_strv_length(parts);
    for (guint i = 0; i < count; i++) {
        double part;
        g_strdelimit(parts[i], ",", '.');
        if (count > 3 || !g_ascii_isdigit(*parts[i]) || !number_parse(parts[i], &part) ||
            (i > 0 && part >= 60))
            return (Quantity){.problem = NOT_A_NUMBER};
        result.value = result.value * 60 + part * 1000;
    }
    if (count == 2 && !strchr(parts[1], '.'))
        result.problem = "it could be hours or minutes; write HH:MM:SS, or a unit";
    return result;
}

/* One or more numbers, each with a unit of time smaller than the one before. */
static Quantity parse_duration(const char *text, char mark)
{
    Quantity result = {.is_duration = TRUE, .unit = ""};
    double previous_unit = G_MAXDOUBLE;
    /* psql repeats a long time in brackets. */
    while (*text && !(*text == '(' && strchr(text, ':') && g_str_has_suffix(text, ")"))) {
        double number;
        const char *end = scan_typed(text, mark, &number);
        if (!end)
            return (Quantity){.problem = NOT_A_NUMBER};
        end = text_skip_spaces(end);
        size_t length = strcspn(end, "0123456789 ,.(");
        g_autofree char *name = g_strndup(end, length);
        double unit = quantity_time_unit(name);
        if (unit == 0)
            return (Quantity){.problem = NOT_A_NUMBER};
        if (unit >= previous_unit)
            return (Quantity){.is_duration = TRUE,
                              .problem = "its units do not go from larger to smaller"};
        result.value += number * unit;
        previous_unit = unit;
        text = end + length + strspn(end + length, " ,");
    }
    return result;
}

/* The factor that TEXT starts with, as "k" or "million tps" do, or 0. *REST is what follows it. */
static double scan_multiple(const char *text, const char **rest)
{
    /* Case matters: "m" is minutes. */
    static const struct {
        const char *name;
        double factor;
    } multiples[] = {{"k", 1e3},       {"K", 1e3},   {"thousand", 1e3}, {"M", 1e6},
                     {"million", 1e6}, {"mio", 1e6}, {"billion", 1e9},  {"bn", 1e9}};
    for (size_t i = 0; i < G_N_ELEMENTS(multiples); i++) {
        const char *end = text_after(text, multiples[i].name);
        if (end && (!*end || *end == ' ')) {
            *rest = text_skip_spaces(end);
            return multiples[i].factor;
        }
    }
    return 0;
}

Quantity quantity_parse(const char *text, char mark)
{
    Quantity result = {.unit = ""};
    if (mark == '.' && number_parse(text, &result.value))
        return result;

    const char *digits = text_after(text, "−");
    double sign = digits || *text == '-' ? -1 : 1;
    if (!digits)
        digits = text + (*text == '-' || *text == '+');
    const char *end = scan_typed(digits, mark, &result.value);
    if (!end)
        return (Quantity){.problem = NOT_A_NUMBER};
    result.unit = text_skip_spaces(end);
    result.multiple = scan_multiple(result.unit, &result.unit);
    if (result.multiple > 0)
        result.value *= result.multiple;

    if (*end == ':') {
        result = parse_clock(digits);
    } else if (*result.unit) {
        Quantity duration = parse_duration(digits, mark);
        if (duration.is_duration)
            result = duration;
        else if (strpbrk(result.unit, "0123456789 .,()") || quantity_time_unit(result.unit) > 0 ||
                 !(g_ascii_isalpha(*result.unit) || *result.unit == '%'))
            result.problem = NOT_A_NUMBER;
    }
    result.value *= sign;
    if (!result.problem && !(result.value > -G_MAXDOUBLE && result.value < G_MAXDOUBLE))
        result.problem = NOT_A_NUMBER;
    return result;
}

gboolean quantity_parse_seconds(const char *text, double *seconds)
{
    Quantity quantity = quantity_parse(text, '.');
    if (quantity.problem || *quantity.unit || quantity.multiple > 0 || quantity.value < 0)
        return FALSE;
    *seconds = quantity.is_duration ? quantity.value / 1000 : quantity.value;
    return TRUE;
}
