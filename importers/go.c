/* Go's benchmark format. Such files are long, so names and units are looked up once. */
#include "base/number.h"
#include "base/text.h"
#include "importers/common/program.h"
#include "importers/common/scan.h"
#include "importers/importer.h"

#include <string.h>

typedef struct {
    Sink *sink;
    const Labels *package;
    GHashTable *cases; /* name to Labels, within the package */
    const Metric *time;
} Go;

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    static GRegex *regex;
    return strstr(start, "Benchmark") &&
           g_regex_match(
               text_regex(&regex, "(?m)^[ \\t>]*Benchmark\\S*\\s+\\d+[ \\t]+[\\d.e+]+ \\S+/\\S"),
               start, 0, NULL);
}

/* Ends the next word of *TEXT in place, and moves past it. */
static char *next_word(char **text)
{
    char *at = *text;
    while (*at == ' ' || *at == '\t')
        at++;
    char *word = at;
    while (*at && *at != ' ' && *at != '\t')
        at++;
    *text = at + (*at != 0);
    *at = 0;
    return word;
}

static const Labels *case_labels(Go *go, const char *name)
{
    const Labels *labels = g_hash_table_lookup(go->cases, name);
    if (!labels) {
        labels = labels_with(go->package, "benchmark", name);
        g_hash_table_insert(go->cases, g_strdup(name), (gpointer)labels);
    }
    return labels;
}

static gboolean add_figure(Go *go, Run *run, double value, const char *unit, int line,
                           GError **error)
{
    if (strcmp(unit, "ns/op") == 0) {
        if (!go->time)
            go->time = sink_metric(go->sink, HEADLINE_DURATION("time"));
        return sink_figure(go->sink, run, go->time, value / 1e6, line, error);
    }
    Better better = g_str_has_suffix(unit, "/s")                                ? BETTER_HIGHER
                    : text_equal(unit, "B/op") || text_equal(unit, "allocs/op") ? BETTER_LOWER
                                                                                : BETTER_NEITHER;
    unit = text_intern_string(unit);
    return sink_figure(go->sink, run, sink_metric(go->sink, (Metric){unit, unit, better}), value,
                       line, error);
}

static gboolean read_result(Go *go, char *text, int line, gboolean is_cut, GError **error)
{
    const char *name = next_word(&text) + strlen("Benchmark");
    Run *run = NULL;
    double value;
    if (g_ascii_islower(*name))
        return TRUE;
    gboolean has_count = number_parse(next_word(&text), &value);
    while (has_count && number_parse(next_word(&text), &value)) {
        const char *unit = next_word(&text);
        if (!*unit ||
            (is_cut && !*text && !g_str_has_suffix(unit, "/op") && !g_str_has_suffix(unit, "/s")))
            break;
        run = run ? run : sink_run(go->sink, line, case_labels(go, name), NULL, error);
        if (!run || !add_figure(go, run, value, unit, line, error))
            return FALSE;
    }
    if (!run && is_cut)
        program_notice_cut(go->sink, line);
    else if (!run && has_count)
        results_notice(go->sink->results, "%s:%d: this line has no result, and is left out",
                       go->sink->source->name, line);
    return TRUE;
}

static gboolean read_failure(Go *go, char *text, int line, GError **error)
{
    const char *name = next_word(&text);
    Run *run = sink_run(go->sink, line, case_labels(go, name), NULL, error);
    if (run)
        sink_fail(go->sink, run, "the benchmark failed");
    return run != NULL;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    g_autoptr(GHashTable) cases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Go go = {sink, .cases = cases};
    gboolean is_ok = TRUE;
    for (char *text; is_ok && (text = reader_line(reader));) {
        const char *rest;
        int line = reader_line_number(reader);
        if (*text != 'B')
            text += strspn(text, " \t>");
        if (strncmp(text, "Benchmark", strlen("Benchmark")) == 0) {
            is_ok = read_result(&go, text, line, reader_line_is_cut(reader), error);
        } else if ((rest = text_after_first(text, "--- FAIL: Benchmark"))) {
            is_ok = read_failure(&go, text + (rest - text), line, error);
        } else if ((rest = text_after(text, "pkg: "))) {
            go.package = labels_with(NULL, "pkg", scan_trimmed(rest));
            g_hash_table_remove_all(cases);
        }
    }
    return is_ok;
}

const Importer go_importer = {"go", probe, parse};
