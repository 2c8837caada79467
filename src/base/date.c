#include "base/date.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const char *format_moment(GDateTime *moment)
{
    g_autoptr(GDateTime) utc = g_date_time_to_utc(moment);
    if (!utc)
        return NULL;
    g_autofree char *text = g_date_time_format(utc, "%C%y-%m-%dT%TZ"); /* %Y is not padded */
    return text_intern_string(text);
}

static int group_number(const GMatchInfo *match, const char *name)
{
    g_autofree char *text = g_match_info_fetch_named(match, name);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

static int month_by_name(const char *name)
{
    g_autofree char *start = g_strndup(name, 3);
    return 1 + text_find_word(start, WORDS("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug",
                                           "sep", "oct", "nov", "dec"));
}

/*
 * Reads the day at the start of TEXT as YYYY-MM-DD, and sets *REST to what follows it. The
 * libraries would misread: g_date_set_parse() guesses at 01/02/2025, and strptime() takes the 25
 * of 25/7/9 for the first century.
 */
static const char *parse_day(const char *text, const char **rest)
{
    static GRegex *regex;
    text_regex(&regex, "(?J)^(?:(?<y>\\d{4})[-/.](?<m>\\d\\d?)[-/.](?<d>\\d\\d?)"
                       "|(?<y>\\d{4})(?<m>\\d\\d)(?<d>\\d\\d)"
                       "|(?<d>\\d\\d?)\\.(?<m>\\d\\d?)\\.(?<y>\\d{4})"
                       "|(?<a>\\d\\d?)[-/](?<b>\\d\\d?)[-/](?<y>\\d{4})"
                       "|(?<d>\\d\\d?)[- ](?<name>[A-Za-z]{3,9})[- ](?<y>\\d{4})"
                       "|(?<name>[A-Za-z]{3,9})\\.? (?<d>\\d\\d?),? (?<y>\\d{4}))");
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    int year = group_number(match, "y"), month = group_number(match, "m");
    int day = group_number(match, "d"), a = group_number(match, "a"), b = group_number(match, "b");
    g_autofree char *name = g_match_info_fetch_named(match, "name");
    if (!text_is_empty(name)) {
        month = month_by_name(name);
    } else if (a > 12 || b > 12 || (a > 0 && a == b)) {
        day = MAX(a, b);
        month = MIN(a, b);
    }
    int end;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    *rest = text + end;
    if (month > 12 || !g_date_valid_dmy(day, month, year))
        return NULL;
    return text_intern("%04d-%02d-%02d", year, month, day);
}

const char *date_parse(const char *text)
{
    const char *rest, *day = g_utf8_validate(text, -1, NULL) ? parse_day(text, &rest) : NULL;
    if (!day || !*rest)
        return day;

    static GRegex *regex;
    text_regex(&regex, "(?i)^[T ]+(?<h>\\d\\d?):(?<m>\\d\\d)(?::(?<s>\\d\\d)(?:[.,]\\d+)?)? ?"
                       "(?<half>[AP]M)? ?(?:Z|UTC|GMT|(?<zone>[-+]\\d\\d(?::?\\d\\d)?))?$");
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, rest, 0, &match))
        return NULL;
    g_autofree char *zone = g_match_info_fetch_named(match, "zone");
    g_autofree char *half = g_match_info_fetch_named(match, "half");
    int hour = group_number(match, "h");
    if (!text_is_empty(half))
        hour = hour % 12 + (g_ascii_tolower(*half) == 'p' ? 12 : 0);
    g_autofree char *iso =
        g_strdup_printf("%sT%02d:%02d:%02d%s", day, hour, group_number(match, "m"),
                        group_number(match, "s"), text_is_empty(zone) ? "Z" : zone);
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(iso, NULL);
    return moment ? format_moment(moment) : NULL;
}

const char *date_now(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    return format_moment(now);
}

const char *date_day(const char *date)
{
    return text_intern_span(date, strlen("YYYY-MM-DD"));
}

gboolean date_is_within(const char *date, const char *since, const char *until)
{
    return (!since || strncmp(date, since, strlen(date)) >= 0) &&
           (!until || strncmp(date, until, strlen(until)) <= 0);
}
