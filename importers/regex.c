/* Any text, by the named groups of --regex. Each match is a run. */
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "importers/common/scan.h"
#include "importers/common/values.h"
#include "importers/importer.h"

static gboolean probe(const char *start G_GNUC_UNUSED, const ImportOptions *options)
{
    return options->regex != NULL;
}

typedef enum {
    GROUP_OTHER,   /* a label, or where the run belongs */
    GROUP_METRIC,  /* "value", "tps" or "value_NAME": a figure of the match's run */
    GROUP_VARIANT, /* "variant_NAME": a run of that variant */
    GROUP_LIST,    /* "values": a run for each figure */
} GroupKind;

typedef struct {
    Sink *sink;
    const GRegex *regex;
    const GPtrArray *names;
    /* Beside a group such as "value" or "tps", groups such as "value_size" are labels. */
    gboolean has_plain_figure;
    DecimalMark mark;
} Search;

static gboolean is_plain_figure(const char *name)
{
    return text_equal(name, "value") || metric_is_well_known(name);
}

static GroupKind kind_by_name(const char *name)
{
    if (is_plain_figure(name) || !text_is_empty(text_after(name, "value_")))
        return GROUP_METRIC;
    if (!text_is_empty(text_after(name, "variant_")))
        return GROUP_VARIANT;
    return text_equal(name, "values") ? GROUP_LIST : GROUP_OTHER;
}

static GroupKind group_kind(const Search *search, const char *name)
{
    return search->has_plain_figure && !is_plain_figure(name) ? GROUP_OTHER : kind_by_name(name);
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
                              text_excerpt(text).text);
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
    } else if (!text_equal(name, "metric") && !text_equal(name, "unit")) {
        place->labels = labels_with(place->labels, name, text);
    }
    return TRUE;
}

/* The figures in a group. In a list, a space parts them unless a unit follows it. */
static GStrv group_figures(GroupKind kind, const char *text)
{
    static GRegex *regex;
    if (kind == GROUP_LIST)
        return g_regex_split(text_regex(&regex, "\\s*(?:[;|]|,\\s)\\s*|\\s+(?=[-+.]?\\d)"), text,
                             0);
    return g_strdupv((char *[]){(char *)text, NULL});
}

static TypedValue typed_value(const GMatchInfo *match, const char *name, const char *text, int line)
{
    TypedValue value = {.text = text,
                        .metric = text_after(name, "value_"),
                        .unit = group(match, "unit"),
                        .line = line};
    if (metric_is_well_known(name))
        value.metric = name;
    if (!value.metric)
        value.metric = group(match, "metric");
    else if (metric_is_well_known(value.metric) &&
             metric_from_user(value.metric, NULL, &(double){0}).better == BETTER_HIGHER)
        value.unit = value.metric;
    return value;
}

/* *SHARED is the run that the metrics of this match have in common, once there is one. */
static gboolean read_group(Search *search, const GMatchInfo *match, const char *name, Run **shared,
                           int line, GError **error)
{
    Sink *sink = search->sink;
    GroupKind kind = group_kind(search, name);
    g_auto(GStrv) figures = group_figures(kind, group(match, name));
    for (char **text = figures; *text; text++) {
        if (value_is_missing(*text))
            continue;
        if (!search->mark.mark) {
            decimal_mark_observe(&search->mark, *text, line);
            continue;
        }
        Placement place = sink->place;
        if (kind == GROUP_VARIANT)
            sink->place.variant = text_intern_string(text_after(name, "variant_"));
        Run *run =
            kind == GROUP_METRIC && *shared ? *shared : sink_run(sink, line, NULL, NULL, error);
        sink->place = place;
        if (!run || !value_record(sink, run, typed_value(match, name, *text, line),
                                  search->mark.mark, error))
            return FALSE;
        if (kind == GROUP_METRIC)
            *shared = run;
    }
    return TRUE;
}

static gboolean read_match(Search *search, const GMatchInfo *match, int line, GError **error)
{
    ARRAY_FOREACH(const char, name, search->names)
        if (group_kind(search, name) == GROUP_OTHER && group(match, name) &&
            !place_group(search->sink, name, group(match, name), line, error))
            return FALSE;
    Run *run = NULL;
    ARRAY_FOREACH(const char, name, search->names)
        if (group_kind(search, name) != GROUP_OTHER && group(match, name) &&
            !read_group(search, match, name, &run, line, error))
            return FALSE;
    return TRUE;
}

/* While the decimal mark is not yet settled, this only gathers evidence of it from the figures. */
static gboolean read_matches(Search *search, const char *text, GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GError) failure = NULL;
    Placement place = search->sink->place;
    int line = 1, counted = 0, start;
    for (g_regex_match_full(search->regex, text, -1, 0, G_REGEX_MATCH_NOTEMPTY, &match, &failure);
         g_match_info_matches(match); g_match_info_next(match, &failure)) {
        g_match_info_fetch_pos(match, 0, &start, NULL);
        for (; counted < start; counted++)
            line += text[counted] == '\n';
        if (!read_match(search, match, line, error))
            return FALSE;
        search->sink->place = place;
    }
    if (failure)
        return sink_error(search->sink, error, line, "--regex gave up after this line: %s",
                          failure->message);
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
    Search search = {.sink = sink, .regex = regex, .names = names};
    gboolean has_figure = FALSE;
    ARRAY_FOREACH(const char, name, names) {
        search.has_plain_figure |= is_plain_figure(name);
        has_figure |= kind_by_name(name) != GROUP_OTHER;
    }
    if (!has_figure) {
        error_set(error, ERROR_INPUT, "--regex has no group for the figure");
        return error_hint(error, "Call one \"value\", or after a metric such as \"tps\" or "
                                 "\"time\". Call several value_METRIC or variant_NAME.");
    }
    ARRAY_FOREACH(const char, name, names)
        if (group_kind(&search, name) != kind_by_name(name))
            results_notice(sink->results,
                           "%s: the group \"%s\" is read as a label\n"
                           "hint: For a figure, call every figure's group value_METRIC or "
                           "variant_NAME.",
                           sink->source->name, name);
    gsize length;
    const char *text = reader_rest(reader, &length);
    if (!read_matches(&search, text, error) || !decimal_mark_settle(&search.mark, sink, 0, error))
        return FALSE;
    return read_matches(&search, text, error);
}

const Importer regex_importer = {.name = "regex", .probe = probe, .parse = parse};
