/* pgverdict plan: say how many rounds and hours an answer takes. */
#include "analysis/compare/power.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/reading.h"

#include <math.h>

static const Option options[] = {
    {"change", 0, "PERCENT", "the loss to detect (default 5)"},
    {"power", 0, "PERCENT", "the chance of getting the verdict (default 80)"},
    {"run-time", 0, "TIME", "what one run takes, such as 10min; by default what stored runs took"},
    {NULL},
};

static const Option stated_options[] = {
    {"noise", 0, "PERCENT", "the standard deviation of one run"},
    {"cases", 0, "N", "the number of cases (default 1)"},
    {"variants", 0, "N", "the number of variants, with the baseline (default 2)"},
    {NULL},
};

static gboolean parse_goal(const Args *args, Goal *goal, GError **error)
{
    *goal = (Goal){.change = 5, .power = 80, .run_seconds = NAN};
    return comparing_criteria(args, &goal->criteria, error) &&
           args_number(args, "change", 0.01, 99, &goal->change, error) &&
           args_number(args, "power", 50, 99.9, &goal->power, error) &&
           args_seconds(args, "run-time", &goal->run_seconds, error);
}

static gboolean add_stated(GArray *needs, const Args *args, const Goal *goal, GError **error)
{
    double noise = 0;
    int cases = 1, variants = 2;
    if (!args_number(args, "noise", 0.001, 100, &noise, error) ||
        !args_int(args, "cases", 1, 100000, &cases, error) ||
        !args_int(args, "variants", 2, 1000, &variants, error))
        return FALSE;
    power_add_stated(needs, noise / 100, cases, variants, goal);
    return TRUE;
}

static gboolean add_stored(GArray *needs, const Args *args, Results *results, const Goal *goal,
                           GError **error)
{
    StudyOptions choice;
    if (!comparing_parse_options(args, &choice, error))
        return FALSE;
    const Revision *revision = results->revisions->pdata[0];
    if (revision->variants->len == 1 && !choice.by->len && results->runs->len) {
        if (!reading_set_directions(args, results, error))
            return FALSE;
        power_add_lone_variant(needs, results, &choice, goal);
        return needs->len || error_input(error, "no ok run has the figures asked for");
    }
    g_autoptr(Study) study = comparing_study(args, results, FORMAT_TEXT, error);
    if (study)
        power_add_study(needs, study, goal);
    return study != NULL;
}

static Table *to_records(const GArray *needs)
{
    Table *table = table_new();
    for (const char *const *title =
             WORDS("metric", "node", "case", "variant", "noise", "comparisons", "rounds_to_detect",
                   "hours_to_detect", "rounds_to_rule_out", "hours_to_rule_out");
         *title; title++)
        table_add_column(table, *title);
    for (guint i = 0; i < needs->len; i++) {
        const Need *need = &g_array_index(needs, Need, i);
        table_add_text(table, need->subject.metric ? need->subject.metric->name : NULL);
        table_add_text(table, need->subject.node);
        table_add_text(table, need->subject.metric ? labels_text(need->subject.labels) : NULL);
        table_add_text(table, need->variant);
        table_add_number(table, 100 * need->noise);
        table_add_number(table, need->comparisons);
        table_add_number(table, need->to_detect);
        table_add_number(table, need->to_detect * need->round_seconds / 3600);
        table_add_number(table, need->to_rule_out);
        table_add_number(table, need->to_rule_out * need->round_seconds / 3600);
    }
    return table;
}

static const char *cost_text(double rounds, double round_seconds)
{
    if (isnan(rounds))
        return "-";
    return isnan(round_seconds)
               ? text_intern("%.0f rounds", rounds)
               : text_intern("%.0f rounds, %s", rounds, number_span(rounds * round_seconds).text);
}

static const char *need_title(const Need *need, const Labels *shared)
{
    const Subject *subject = &need->subject;
    if (!subject->metric)
        return text_intern("%.0f comparison%s", need->comparisons,
                           text_plural((gint64)need->comparisons));
    const char *labels = labels_text(labels_except(subject->labels, shared));
    return text_intern("%s: %s%s%s%s%s", need->variant, subject->metric->name,
                       *subject->node ? " on " : "", subject->node, *labels ? ", " : "", labels);
}

static Table *to_summary(const GArray *needs, const Goal *goal)
{
    const Labels *shared = needs->len ? g_array_index(needs, Need, 0).subject.labels : NULL;
    for (guint i = 0; i < needs->len; i++)
        shared = labels_common(shared, g_array_index(needs, Need, i).subject.labels);
    Table *table = table_new();
    table_add_column(table, "for")->is_key = TRUE;
    table_add_column(table, "noise");
    table_add_column(table, text_intern("to detect %s%%", number_exact(goal->change).text));
    table_add_column(table,
                     text_intern("to rule out %s%%", number_exact(goal->criteria.margin).text));
    for (guint i = 0; i < needs->len; i++) {
        const Need *need = &g_array_index(needs, Need, i);
        table_add_text(table, need_title(need, shared));
        table_add_text(table, isnan(need->noise)
                                  ? "unknown"
                                  : text_intern("%s%%", number_fixed(100 * need->noise, 1).text));
        table_add_text(table, cost_text(need->to_detect, need->round_seconds));
        table_add_text(table, cost_text(need->to_rule_out, need->round_seconds));
    }
    return table;
}

static gboolean print_plan(const GArray *needs, const Goal *goal, gboolean is_stored, Format format,
                           GError **error)
{
    if (!format_is_for_people(format))
        return output_table(to_records(needs), "plans", format, error);
    g_autoptr(Document) document = document_new(NULL);
    document_add_table(document, to_summary(needs, goal));
    document_add(document, BLOCK_PARAGRAPH,
                 "These rounds give the verdict %s%% of the time. Ruling out supposes that nothing "
                 "has changed. %s",
                 number_exact(goal->power).text,
                 is_stored ? "Times are for the two sides of one comparison. Noise that was "
                             "measured in a few runs can be off by half or more."
                           : "Times are for all cases and variants.");
    if (goal->change <= goal->criteria.margin)
        document_add(document, BLOCK_PARAGRAPH,
                     "A loss within the margin is no regression. To detect it, lower --margin.");
    if (needs->len && isnan(g_array_index(needs, Need, 0).round_seconds))
        document_add(document, BLOCK_PARAGRAPH, "For the machine time, give --run-time.");
    return output_document(document, format, error);
}

static gboolean check_source(const Args *args, GError **error)
{
    if (!args_has(args, "experiment"))
        return args_has(args, "noise") || error_input(error, "plan needs -e NAME or --noise");
    for (const Option *option = stated_options; option->name; option++)
        if (args_has(args, option->name))
            return error_input(error, "--%s cannot be used with -e", option->name);
    return TRUE;
}

static ExitStatus run(const Args *args, GError **error)
{
    Format format;
    Goal goal;
    if (!output_format(args, &format, error) || !args_expect_operands(args, 0, 0, NULL, error) ||
        !check_source(args, error) || !parse_goal(args, &goal, error))
        return EXIT_BAD_INPUT;
    gboolean is_stored = args_has(args, "experiment");
    g_autoptr(Results) results = is_stored ? database_load(args, 0, error) : NULL;
    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(Need));
    if (is_stored ? !results || !add_stored(needs, args, results, &goal, error)
                  : !add_stated(needs, args, &goal, error))
        return EXIT_BAD_INPUT;
    print_plan(needs, &goal, is_stored, format, error);
    return EXIT_DONE;
}

const Command plan_command = {
    "plan",
    "say how many rounds and hours an answer takes",
    "-e NAME[@REV] [OPTION...]\n--noise PERCENT [OPTION...]",
    "From the noise of stored runs, or a stated one, works out the rounds that it takes to detect "
    "a loss, allowing for the number of comparisons, and to rule out one beyond the margin.",
    "plan -e row-filters --change 3\nplan --noise 2 --run-time 10min --cases 12",
    (const OptionGroup[]){{"Options", options},
                          {"Options", criteria_options},
                          {"Options", format_options},
                          {"From a stated noise", stated_options},
                          {"From stored runs", experiment_options},
                          {"From stored runs", database_options},
                          {"From stored runs", comparing_options},
                          {"From stored runs", selection_options},
                          {NULL}},
    run,
};
