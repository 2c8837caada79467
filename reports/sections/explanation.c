/* "What else changed": the counters that moved. */
#include "reports/sections/sections.h"

#include "analysis/explain.h"
#include "base/text.h"
#include "model/counters.h"
#include "reports/document/figures.h"

#include <math.h>

enum { SIGNIFICANT_DIGITS = 3, MOST_ROWS = 20 };

static gboolean is_per_transaction(const Metric *metric)
{
    return g_str_has_suffix(metric->name, PER_TRANSACTION_SUFFIX);
}

static const char *counter_title(const Metric *metric)
{
    static const char *const titles[][2] = {{"wal_bytes", "WAL written"},
                                            {"wal_records", "WAL records"},
                                            {"wal_fpi", "full-page images"},
                                            {"server_cpu_time", "server CPU"},
                                            {"replication_conflicts", "conflicts"},
                                            {"cpu_steal", "CPU steal"},
                                            {"temp_bytes", "temporary files"},
                                            {"cpu_outside", "outside CPU load"},
                                            {WAIT_EVENT_PREFIX "CPU", "not waiting"}};
    g_autoptr(GString) title = g_string_new(metric->name);
    g_string_replace(title, PER_TRANSACTION_SUFFIX, "", 1);
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        if (text_equal(title->str, titles[i][0]))
            g_string_assign(title, titles[i][1]);
    if (!g_string_replace(title, WAIT_EVENT_PREFIX, "", 1))
        g_strdelimit(title->str, "_", ' ');
    return text_intern("%s%s", title->str, is_per_transaction(metric) ? "/tx" : "");
}

/* Each value has a unit of its own, since counters often move by orders of magnitude. */
static const char *readable(const Metric *metric, double value)
{
    static const char *const sizes[] = {"B", "kB", "MB", "GB", "TB"};
    DisplayUnit unit = display_unit(metric, fabs(value), FALSE);
    for (size_t i = 0; text_equal(metric->unit, "bytes") && i < G_N_ELEMENTS(sizes); i++)
        if (i == 0 || fabs(value) >= pow(1024, (double)i))
            unit = (DisplayUnit){.unit = sizes[i], .divisor = pow(1024, (double)i)};
    value /= unit.divisor;
    int decimals = value == round(value) ? 0 : number_decimals(fabs(value), SIGNIFICANT_DIGITS);
    return text_intern("%s%s%s", number_fixed(value, decimals).text,
                       g_ascii_isalpha(*unit.unit) ? " " : "", unit.unit);
}

/* What tells a row from the other rows of its counter. */
static const char *place_of(const Study *study, const Comparison *comparison)
{
    Subject subject = comparison->subject;
    const char *parts[] = {
        study->sides->len > 2 ? display_side(study, comparison->candidate->name) : "",
        labels_text(labels_except(subject.labels, study->shared)), subject.node,
        subject.machine && study->has_several_machines ? subject.machine->name : ""};
    g_autoptr(GString) place = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (*parts[i])
            g_string_append_printf(place, "%s%s", place->len ? " " : "", parts[i]);
    return text_intern_string(place->str);
}

static const char *change_of(const Comparison *comparison)
{
    double before = comparison->baseline->median, after = comparison->candidate->median;
    if (text_equal(comparison->subject.metric->unit, "%"))
        return text_intern("%s pt", number_signed(after - before, 1).text);
    if (before <= 0 || after < 0)
        return after > before ? "up" : "down";
    return text_intern_string(
        display_change_in(comparison->subject.metric, comparison->change).text);
}

static Table *moved_table(const Study *study, const GPtrArray *moved)
{
    gboolean has_places = FALSE;
    ARRAY_FOREACH(const Comparison, comparison, moved)
        has_places |= *place_of(study, comparison) != '\0';
    Table *table = table_new();
    table_add_column(table, "counter")->is_key = TRUE;
    if (has_places)
        table_add_column(table, "where")->is_key = TRUE;
    table_add_column(table, display_side(study, study_baseline(study)));
    table_add_column(table, study->sides->len == 2 ? display_side(study, study->sides->pdata[1])
                                                   : "median");
    table_add_column(table, "change");
    ARRAY_FOREACH(const Comparison, comparison, moved) {
        const Metric *metric = comparison->subject.metric;
        table_add_text(table, counter_title(metric));
        if (has_places)
            table_add_text(table, place_of(study, comparison));
        table_add_cell(table, readable(metric, comparison->baseline->median), CELL_NUMBER);
        table_add_cell(table, readable(metric, comparison->candidate->median), CELL_NUMBER);
        table_add_cell(table, change_of(comparison), CELL_NUMBER);
    }
    return table;
}

static void add_legend(Document *document, const GPtrArray *moved)
{
    gboolean has_transactions = FALSE, has_waits = FALSE, has_queries = FALSE;
    ARRAY_FOREACH(const Comparison, comparison, moved) {
        has_transactions |= is_per_transaction(comparison->subject.metric);
        has_queries |= run_details(side_observation(comparison->baseline, 0)->run)->part != NULL;
        has_waits |= text_after(comparison->subject.metric->name, WAIT_EVENT_PREFIX) != NULL;
    }
    if (has_transactions)
        document_add(document, BLOCK_NOTE, "/tx is per pgbench transaction.");
    if (has_queries)
        document_add(document, BLOCK_NOTE, "A query's counters are those of one execution.");
    if (has_waits)
        document_add(document, BLOCK_NOTE, "Wait events are shares of the busy processes' time.");
}

/* On the logarithms, so that half is as far as twice. From or to nothing is the furthest. */
static double distance(const Comparison *comparison)
{
    double ratio = comparison->candidate->median / comparison->baseline->median;
    return ratio > 0 ? fabs(log(ratio)) : INFINITY;
}

static int furthest_first(gconstpointer a, gconstpointer b)
{
    return (distance(a) < distance(b)) - (distance(a) > distance(b));
}

/* In the order of MOVED. A suite can have hundreds. */
static GPtrArray *largest_moves(GPtrArray *moved)
{
    g_autoptr(GPtrArray) ranked = g_ptr_array_copy(moved, NULL, NULL);
    array_sort(ranked, furthest_first);
    g_ptr_array_set_size(ranked, (int)MIN(ranked->len, MOST_ROWS));
    GPtrArray *kept = g_ptr_array_new();
    ARRAY_FOREACH(Comparison, comparison, moved)
        if (g_ptr_array_find(ranked, comparison, NULL))
            g_ptr_array_add(kept, comparison);
    return kept;
}

void explanation_add(Document *document, const Study *study)
{
    g_autoptr(Explanation) explanation = explain_study(study);
    if (!explanation)
        return;
    NumberText margin = number_exact(study->options.criteria.margin);
    if (explanation->tested == 0) {
        document_add(document, BLOCK_PARAGRAPH,
                     "Counters were recorded, but comparing them needs two runs a side.");
    } else if (explanation->moved->len == 0) {
        document_add(document, BLOCK_PARAGRAPH,
                     "None of the recorded counters was shown to move by more than %s%%.",
                     margin.text);
    } else {
        document_add(
            document, BLOCK_PARAGRAPH,
            "Counters that moved significantly, and by more than %s%% (medians):", margin.text);
        g_autoptr(GPtrArray) shown = largest_moves(explanation->moved);
        document_add_table(document, moved_table(study, shown));
        add_legend(document, shown);
        if (shown->len < explanation->moved->len)
            document_add(document, BLOCK_NOTE,
                         "%u more moved less; \"compare --all-metrics\" has them.",
                         explanation->moved->len - shown->len);
    }
}
