/* Any text, by the named groups of --regex. Each match is a run. */
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "importers/common/program.h"
#include "importers/common/scan.h"
#include "importers/common/values.h"
#include "importers/importer.h"

#include <string.h>

static gboolean probe(const char *start G_GNUC_UNUSED, const ImportOptions *options)
{
    return options->regex != NULL;
}

static gboolean is_figure(const char *name)
{
    return text_equal(name, "value") || metric_is_well_known(name);
}

/* What the group matched, interned, or NULL. */
static const char *group(const GMatchInfo *match, const char *name)
{
    g_autofree char *text = g_match_info_fetch_named(match, name);
    return text && *g_strstrip(text) ? text_intern_string(text) : NULL;
}

static gboolean place_group(Sink *sink, const char *name, const char *text, int line,
                            GError **error)
{
    Placement *place = &sink->place;
    if (text_equal(name, "run") || text_equal(name, "round")) {
        int *number = text_equal(name, "run") ? &place->number : &place->round;
        if (!number_parse_int(text, 0, G_MAXINT, number))
            return sink_error(sink, error, line, "%s \"%s\" is not a whole number", name,
                              text_excerpt(text));
        place->join_key =
            text_intern("%s run %d round %d", sink->source->name, place->number, place->round);
    } else if (text_equal(name, "variant")) {
        place->variant = text;
    } else if (text_equal(name, "node")) {
        place->node = text;
    } else if (text_equal(name, "machine")) {
        place->machine = text;
    } else if (text_equal(name, "revision")) {
        place->revision = text;
    } else if (!is_figure(name) && !text_equal(name, "metric") && !text_equal(name, "unit")) {
        place->labels = labels_with(place->labels, name, text);
    }
    return TRUE;
}

static gboolean read_match(const GMatchInfo *match, const GPtrArray *names, Sink *sink, char mark,
                           int line, GError **error)
{
    ARRAY_FOREACH(const char, name, names)
        if (group(match, name) && !place_group(sink, name, group(match, name), line, error))
            return FALSE;
    Run *run = NULL;
    ARRAY_FOREACH(const char, name, names) {
        const char *text = is_figure(name) ? group(match, name) : NULL;
        if (!text || value_is_missing(text))
            continue;
        gboolean is_value = text_equal(name, "value");
        gboolean takes_unit =
            is_value || metric_from_user(name, NULL, &(double){0}).better != BETTER_HIGHER;
        TypedValue value = {text, is_value ? group(match, "metric") : name,
                            takes_unit ? group(match, "unit") : name, .line = line};
        run = run ? run : sink_run(sink, line, NULL, NULL, error);
        if (!run || !value_record(sink, run, value, mark, error))
            return FALSE;
    }
    return TRUE;
}

/* Without a settled MARK, only shows it the figures. */
static gboolean read_matches(const GRegex *regex, const char *text, Sink *sink, DecimalMark *mark,
                             GError **error)
{
    g_autoptr(GPtrArray) names = scan_group_names(regex);
    g_autoptr(GMatchInfo) match = NULL;
    Placement place = sink->place;
    int line = 1, counted = 0, start;
    for (g_regex_match(regex, text, G_REGEX_MATCH_NOTEMPTY, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, NULL);
        for (; counted < start; counted++)
            line += text[counted] == '\n';
        ARRAY_FOREACH(const char, name, names)
            if (!mark->mark && is_figure(name) && group(match, name))
                decimal_mark_observe(mark, group(match, name), line);
        if (mark->mark && !read_match(match, names, sink, mark->mark, line, error))
            return FALSE;
        sink->place = place;
    }
    return TRUE;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    if (!sink->options->regex)
        return error_input(error, "the regex format needs --regex");
    g_autoptr(GRegex) regex = scan_user_regex("--regex", sink->options->regex, error);
    if (!regex)
        return FALSE;
    g_autoptr(GPtrArray) names = scan_group_names(regex);
    gboolean has_figure = FALSE;
    ARRAY_FOREACH(const char, name, names)
        has_figure |= is_figure(name);
    if (!has_figure) {
        error_set(error, ERROR_INPUT, "--regex has no group for the figure");
        return error_hint(error,
                          "Call one \"value\", or after a metric such as \"tps\" or \"time\".");
    }
    gsize length;
    const char *text = reader_rest(reader, &length);
    DecimalMark mark = {0};
    return read_matches(regex, text, sink, &mark, error) &&
           decimal_mark_settle(&mark, sink, 0, error) &&
           read_matches(regex, text, sink, &mark, error);
}

const Importer regex_importer = {"regex", probe, parse};
