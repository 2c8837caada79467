/* Go's benchmark format. Such files are long, so names and units are looked up once. */
#include "base/number.h"
#include "base/regex.h"
#include "base/text.h"
#include "importers/common/program.h"
#include "importers/common/scan.h"
#include "importers/importer.h"
#include "model/measure.h"

#include <string.h>

#define LATE_RESULT "(?:^[ \\t>]*\\d+[ \\t]|\\d\\t)[ \\t]*([\\d.e+]+ ns/op.*)"

typedef struct Case {
    const Labels *labels;
    struct Case *next; /* the case that followed this one last time, and usually does again */
    char name[];
} Case;

typedef struct {
    Sink *sink;
    const Labels *package;
    GHashTable *cases; /* name to Case, within the package */
    Case *last;
    const Metric *time;
    GString *name;       /* of the last benchmark */
    gboolean is_waiting; /* that benchmark's result has not come yet */
} Go;

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return strstr(start, "Benchmark") &&
           regex_matches(
               start, "(?m)^[ \\t>]*Benchmark\\S*\\s+\\d+[ \\t]+[\\d.e+]+ \\S+/\\S|" LATE_RESULT);
}

static gboolean is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* Ends the next word of *TEXT in place, and moves past it. */
static char *next_word(char **text)
{
    char *at = *text;
    while (is_blank(*at))
        at++;
    char *word = at;
    while (*at && !is_blank(*at))
        at++;
    *text = at + (*at != 0);
    *at = 0;
    return word;
}

/* Moves past the next word of *TEXT, if that is a number. */
static gboolean next_number(char **text, double *value)
{
    while (is_blank(**text))
        ++*text;
    const char *end = **text ? number_scan(*text, value) : NULL;
    if (!end || (*end && !is_blank(*end)))
        return FALSE;
    *text += end - *text;
    return TRUE;
}

static const Labels *case_labels(Go *go, const char *name)
{
    Case *found = go->last ? go->last->next : NULL;
    if (!found || strcmp(found->name, name) != 0)
        found = g_hash_table_lookup(go->cases, name);
    if (!found) {
        gsize size = strlen(name) + 1;
        found = g_malloc0(sizeof(Case) + size);
        found->labels = labels_with(go->package, "benchmark", name);
        g_hash_table_insert(go->cases, memcpy(found->name, name, size), found);
    }
    if (go->last)
        go->last->next = found;
    go->last = found;
    return found->labels;
}

static gboolean add_figure(Go *go, Run *run, double value, const char *unit, int line,
                           GError **error)
{
    if (strcmp(unit, "ns/op") == 0) {
        if (!go->time)
            go->time = sink_metric(go->sink, HEADLINE_DURATION("time"));
        return sink_figure(go->sink, run, go->time, value / 1e6, line, error);
    }
    unit = text_intern_string(unit);
    Metric metric = {.name = unit, .unit = unit, .better = BETTER_NEITHER};
    if (measure_of(unit).better)
        metric.better = measure_of(unit).better;
    else if (text_equal(unit, "B/op") || text_equal(unit, "allocs/op"))
        metric.better = BETTER_LOWER;
    return sink_figure(go->sink, run, sink_metric(go->sink, metric), value, line, error);
}

/* TEXT is what follows the number of iterations. */
static gboolean read_figures(Go *go, char *text, int line, gboolean is_cut, GError **error)
{
    Run *run = NULL;
    double value;
    while (next_number(&text, &value)) {
        const char *unit = next_word(&text);
        if (!*unit ||
            (is_cut && !*text && !g_str_has_suffix(unit, "/op") && !g_str_has_suffix(unit, "/s")))
            break;
        if (!run)
            run = sink_run(go->sink, line, case_labels(go, go->name->str), NULL, error);
        if (!run || !add_figure(go, run, value, unit, line, error))
            return FALSE;
    }
    if (run)
        go->is_waiting = FALSE;
    else if (is_cut)
        program_notice_cut(go->sink, line);
    else
        results_notice(go->sink->results, "%s:%d: this line has no result, and is left out",
                       go->sink->source->name, line);
    return TRUE;
}

/* Go prints the name first, so a benchmark's own output comes between that and its result. */
static gboolean read_late_result(Go *go, char *text, int line, gboolean is_cut, GError **error)
{
    g_auto(GStrv) result = regex_groups(text, "(?m)" LATE_RESULT);
    if (!result)
        return TRUE;
    return read_figures(go, result[1], line, is_cut, error);
}

static gboolean read_result(Go *go, char *text, int line, gboolean is_cut, GError **error)
{
    char *name = text + strlen("Benchmark"), *name_end = name + strcspn(name, " \t");
    if (g_ascii_islower(*name))
        return TRUE;
    char *count = (char *)text_skip_spaces(name_end), *after = count;
    while (g_ascii_isdigit(*after))
        after++;
    gboolean has_count = after > count && (!*after || g_ascii_isspace(*after));
    /* Other output may start with the word too, but Go follows a name with a tab. */
    gboolean is_result = has_count && g_ascii_isdigit(*text_skip_spaces(after));
    text = name_end + (*name_end != 0);
    if (go->is_waiting && !is_result && *name_end && name_end[strspn(name_end, " ")] != '\t')
        return read_late_result(go, text, line, is_cut, error);
    go->name->len = 0;
    text_append_span(go->name, name, name_end - name);
    go->is_waiting = TRUE;
    if (has_count)
        return read_figures(go, after, line, is_cut, error);
    if (!is_cut)
        return read_late_result(go, text, line, FALSE, error);
    program_notice_cut(go->sink, line);
    return TRUE;
}

static gboolean read_failure(Go *go, char *text, int line, GError **error)
{
    const char *name = next_word(&text);
    go->is_waiting = FALSE;
    Run *run = sink_run(go->sink, line, case_labels(go, name), NULL, error);
    if (run)
        sink_fail(go->sink, run, "the benchmark failed");
    return run != NULL;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    g_autoptr(GHashTable) cases = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GString) name = g_string_new(NULL);
    Go go = {.sink = sink, .cases = cases, .name = name};
    gboolean is_ok = TRUE;
    for (char *text; is_ok && (text = reader_line(reader));) {
        int line = reader_line_number(reader);
        if (*text != 'B')
            text += strspn(text, " \t>");
        const char *failure = strchr(text, ':') ? strstr(text, "--- FAIL") : NULL, *rest;
        if (!failure && strncmp(text, "Benchmark", strlen("Benchmark")) == 0) {
            guint seen = sink->runs_seen;
            is_ok = read_result(&go, text, line, reader_line_is_cut(reader), error);
            if (sink->runs_seen > seen)
                reader_claim_line(reader);
        } else if ((rest = text_after_first(text, "--- FAIL: Benchmark"))) {
            is_ok = read_failure(&go, text + (rest - text), line, error);
        } else if ((rest = text_after(text, "pkg: "))) {
            go.package = labels_with(NULL, "pkg", scan_trimmed(rest));
            g_hash_table_remove_all(cases);
            go.last = NULL;
        } else if (go.is_waiting) {
            is_ok = read_late_result(&go, text, line, reader_line_is_cut(reader), error);
        }
    }
    return is_ok;
}

const Importer go_importer = {
    .name = "go",
    .probe = probe,
    .parse = parse,
    .is_program = TRUE,
    .converts_headline = TRUE,
    .other_lines = "^(?:(?-i:Benchmark[^a-z ])|(?:goos|goarch|pkg|cpu): |ok\\s|PASS$|(?:---|===) "
                   "(?-i:[A-Z]{3,5})\\b[: ] *(?:Bench|Test)|\\S+\\.go:\\d)"};
