#include "importers/common/server_log.h"

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "importers/common/grid.h"
#include "importers/common/scan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SEVERITIES "(?:LOG|INFO|NOTICE|WARNING|ERROR|FATAL|PANIC|DEBUG[1-5]?)"

/* csvlog's columns. */
enum {
    CSV_SEVERITY = 11,
    CSV_MESSAGE = 13,
    CSV_DETAIL = 14,
    CSV_CONTEXT = 18,
    LONGEST_ENTRY = 1 << 20
};

typedef enum { LOG_STDERR, LOG_CSV, LOG_JSON } LogFormat;

/* One message with the lines that go with it. Whatever the format, `text` reads as stderr does. */
typedef struct {
    Reader *reader;
    LogFormat format;
    GString *text;
    GString *raw; /* its first line, or in csvlog all of it */
    int line;
} Entries;

static LogFormat format_of(const char *start)
{
    static GRegex *regex;
    text_regex(&regex, "^\"?\\d{4}-\\d\\d-\\d\\d [^,\\n]*,[^\\n]*?,[0-9a-f]+\\.[0-9a-f]+,");
    g_autofree char *line = scan_next_line(&start);
    if (line && *line == '{' && strstr(line, "\"timestamp\""))
        return LOG_JSON;
    return line && g_regex_match(regex, line, 0, NULL) ? LOG_CSV : LOG_STDERR;
}

gboolean server_log_recognise(const char *start)
{
    static GRegex *regex;
    text_regex(&regex, "(?m)^.{0,200}\\b" SEVERITIES ":  ");
    g_autofree char *opening = g_utf8_make_valid(start, (gssize)strnlen(start, 16384));
    return format_of(start) != LOG_STDERR || g_regex_match(regex, opening, 0, NULL);
}

/* The tag of a line that adds to the entry before it, or NULL. */
static const char *follow_up_tag(const char *line, size_t length)
{
    static const char *const tags[] = {"DETAIL",    "HINT",  "CONTEXT",
                                       "STATEMENT", "QUERY", "LOCATION"};
    const char *colon = g_strstr_len(line, (gssize)MIN(length, 400), ":  ");
    for (size_t i = 0; colon && i < G_N_ELEMENTS(tags); i++)
        if ((size_t)(colon - line) >= strlen(tags[i]) &&
            text_after(colon - strlen(tags[i]), tags[i]))
            return tags[i];
    return NULL;
}

/* The statement is left out: it would match a pattern that was only meant for its message. */
static void read_stderr_entry(Entries *entries, const char *line)
{
    g_string_assign(entries->text, line);
    for (gboolean in_statement = FALSE;;) {
        const char *next = reader_peek(entries->reader, 1);
        const char *tag = *next == '\t' ? NULL : follow_up_tag(next, strcspn(next, "\n"));
        if (*next != '\t' && !tag)
            return;
        in_statement = tag ? text_equal(tag, "STATEMENT") : in_statement;
        line = reader_line(entries->reader);
        if (!in_statement && entries->text->len < LONGEST_ENTRY)
            g_string_append(g_string_append_c(entries->text, '\n'), line);
    }
}

static void set_text(Entries *entries, const char *severity, const char *message,
                     const char *detail, const char *context)
{
    g_string_printf(entries->text, "%s:  %s", severity ? severity : "", message ? message : "");
    if (!text_is_empty(detail))
        g_string_append_printf(entries->text, "\nDETAIL:  %s", detail);
    if (!text_is_empty(context))
        g_string_append_printf(entries->text, "\nCONTEXT:  %s", context);
}

static void read_csv_entry(Entries *entries, const char *line)
{
    for (gboolean in_quotes = FALSE;;) {
        for (; (line = strchr(line, '"')); line++)
            in_quotes = !in_quotes;
        if (!in_quotes)
            break;
        line = reader_line(entries->reader);
        if (!line)
            break;
        if (entries->raw->len < LONGEST_ENTRY)
            g_string_append(g_string_append_c(entries->raw, '\n'), line);
    }
    g_autoptr(Grid) grid = grid_parse(entries->raw->str, entries->raw->len, ',', 1);
    const Row *row = array_at(grid->rows, 0);
    g_string_truncate(entries->text, 0);
    if (row)
        set_text(entries, row_cell(row, CSV_SEVERITY), row_cell(row, CSV_MESSAGE),
                 row_cell(row, CSV_DETAIL), row_cell(row, CSV_CONTEXT));
}

static void read_json_entry(Entries *entries, const char *line)
{
    g_autoptr(json_t) object = json_parse(line, strlen(line), 0, NULL);
    const char *keys[] = {"error_severity", "message", "detail", "context"}, *values[4];
    for (int i = 0; i < 4; i++)
        values[i] = json_string_value(json_object_get(object, keys[i]));
    set_text(entries, values[0], values[1], values[2], values[3]);
}

static gboolean next_entry(Entries *entries)
{
    const char *line = reader_line(entries->reader);
    if (!line)
        return FALSE;
    entries->line = reader_line_number(entries->reader);
    g_string_assign(entries->raw, line);
    if (entries->format == LOG_STDERR)
        read_stderr_entry(entries, line);
    else if (entries->format == LOG_CSV)
        read_csv_entry(entries, line);
    else
        read_json_entry(entries, line);
    return TRUE;
}

static void entries_clear(Entries *entries)
{
    g_string_free(entries->text, TRUE);
    g_string_free(entries->raw, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entries, entries_clear)

static Entries entries_of(Reader *reader)
{
    return (Entries){.reader = reader,
                     .format = format_of(reader_peek(reader, 1)),
                     .text = g_string_new(NULL),
                     .raw = g_string_new(NULL)};
}

static GRegex *compile(const char *pattern, GError **error)
{
    g_autoptr(GError) failure = NULL;
    GRegex *regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, &failure);
    if (!regex)
        error_input(error, "%s", failure->message);
    return regex;
}

gboolean server_log_count(Reader *reader, const char *pattern, double *count, GError **error)
{
    g_autoptr(GRegex) regex = compile(pattern, error);
    if (!regex)
        return FALSE;
    g_auto(Entries) entries = entries_of(reader);
    for (*count = 0; next_entry(&entries);)
        *count += g_regex_match(regex, entries.text->str, 0, NULL);
    return reader_check(reader, error);
}

/* In ms, from %m, %t or %n. A zone is taken into account where it is a number. */
static double entry_time(const Entries *entries)
{
    static GRegex *regex;
    text_regex(&regex, "^.{0,200}?(?:(\\d{4}-\\d\\d-\\d\\d)[ T](\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?) "
                       "?([-+]\\d\\d(?::?\\d\\d)?)?"
                       "|\\b(\\d{10}\\.\\d{3})\\b)");
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, entries->raw->str, 0, &match))
        return NAN;
    g_autofree char *epoch = g_match_info_fetch(match, 4),
                    *iso = g_match_info_expand_references(match, "\\1T\\2\\3", NULL);
    if (!text_is_empty(epoch))
        return round(1000 * g_ascii_strtod(epoch, NULL));
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(iso, utc);
    return time ? 1000.0 * g_date_time_to_unix(time) +
                      round(g_date_time_get_microsecond(time) / 1000.0)
                : NAN;
}

gboolean server_log_intervals(Reader *reader, const char *name, const char *from, const char *to,
                              GArray *intervals, int *open_line, GError **error)
{
    g_autoptr(GRegex) opening = compile(from, error);
    g_autoptr(GRegex) closing = opening ? compile(to, error) : NULL;
    if (!closing)
        return FALSE;
    g_auto(Entries) entries = entries_of(reader);
    double start = 0;
    for (*open_line = 0; next_entry(&entries);) {
        if (!g_regex_match(*open_line ? closing : opening, entries.text->str, 0, NULL))
            continue;
        double time = entry_time(&entries);
        if (isnan(time) || (*open_line && time < start)) {
            error_at(error, name, entries.line,
                     isnan(time) ? "the line has no time" : "the clock went backwards");
            return error_hint(error, "Put %%m in log_line_prefix, and set log_timezone to UTC.");
        }
        if (*open_line)
            g_array_append_vals(
                intervals, &(LogInterval){.milliseconds = time - start, .line = *open_line}, 1);
        *open_line = *open_line ? 0 : entries.line;
        start = time;
    }
    return reader_check(reader, error);
}
