#include "run/instruments/count/count_sheet.h"

#include "base/text.h"
#include "model/suite.h"
#include "plan/steps/pgbench.h"
#include "run/instruments/counted.h"

#include <math.h>

/* One node's count for one query or step. */
typedef struct {
    Part part; /* without its metric */
    Instructions *latest, *earlier;
    double transactions, earlier_transactions; /* 0 unless it is a load */
    gboolean has_passed;                       /* only for a query */
} Entry;

struct CountSheet {
    const Observed *observed;
    GPtrArray *entries;
};

static void entry_free(gpointer data)
{
    Entry *entry = data;
    g_clear_pointer(&entry->latest, instructions_free);
    g_clear_pointer(&entry->earlier, instructions_free);
    g_free(entry);
}

CountSheet *count_sheet_new(const Observed *observed)
{
    CountSheet sheet = {observed, g_ptr_array_new_with_free_func(entry_free)};
    return g_memdup2(&sheet, sizeof sheet);
}

void count_sheet_free(CountSheet *sheet)
{
    g_ptr_array_unref(sheet->entries);
    g_free(sheet);
}

gboolean stretch_is_load(const Stretch *stretch)
{
    return stretch->step->verb == &pgbench_verb && !stretch->time_metric;
}

/* The node of the figure that STEP gives in a timed run. */
static const char *timed_node(const CountSheet *sheet, const Step *step)
{
    return step_figure_node(sheet->observed->job->experiment, step);
}

static const char *step_title(const CountSheet *sheet, const Stretch *stretch)
{
    const Step *step = stretch->step;
    const char *title = stretch->time_metric ? stretch->time_metric : "all";
    if (stretch_is_load(stretch))
        title = step->name ? step->name : "pgbench";
    const char *node = timed_node(sheet, step);
    return *node ? text_intern("%s on %s", title, node) : title;
}

static Part describe(const CountSheet *sheet, const Stretch *stretch, const Server *server)
{
    const Step *step = stretch->step;
    Part part = {.node = text_intern_string(server->label)};
    const char *metric = stretch->query ? "time" : stretch->time_metric;
    if (stretch_is_load(stretch)) {
        metric = step->paced_metric ? step->paced_metric : step->own_metric;
        part.facts = labels_with(NULL, PART_PER, "transaction");
    }
    part.facts = labels_with(labels_with(part.facts, PART_TIMED_METRIC, metric), PART_TIMED_NODE,
                             timed_node(sheet, step));
    /* The part's label must not have the same key as a label of its case, which it would hide. */
    const char *key =
        labels_get(sheet->observed->writer->run->labels, "step") ? "timed_step" : "step";
    part.labels = stretch->query ? labels_with(NULL, step->verb->member_label, stretch->query)
                                 : labels_with(NULL, key, step_title(sheet, stretch));
    return part;
}

static Entry *entry_for(CountSheet *sheet, Part part)
{
    ARRAY_FOREACH(Entry, entry, sheet->entries)
        if (entry->part.labels == part.labels && entry->part.node == part.node)
            return entry;
    Entry *entry = g_memdup2(&(Entry){.part = part}, sizeof(Entry));
    g_ptr_array_add(sheet->entries, entry);
    return entry;
}

void count_sheet_add(CountSheet *sheet, const Stretch *stretch, const Server *server,
                     Instructions *instructions)
{
    Entry *entry = entry_for(sheet, describe(sheet, stretch, server));
    g_clear_pointer(&entry->earlier, instructions_free);
    entry->earlier = entry->latest;
    entry->earlier_transactions = entry->transactions;
    entry->latest = instructions;
    if (stretch_is_load(stretch)) {
        const PgbenchOptions *pgbench = stretch->step->options;
        entry->transactions = (double)pgbench->clients * pgbench->transactions;
    }
}

/* Two loads spend the same on connecting and filling caches, so their difference has none of it. */
static Instructions *settle(const Entry *entry)
{
    Instructions *settled = instructions_new();
    double added = entry->transactions - entry->earlier_transactions;
    if (entry->earlier && added > 0) {
        instructions_add_scaled(settled, entry->latest, 1 / added);
        instructions_add_scaled(settled, entry->earlier, -1 / added);
    } else {
        instructions_add_scaled(settled, entry->latest, 1 / fmax(entry->transactions, 1));
    }
    return settled;
}

void count_sheet_pass_query(CountSheet *sheet, const Stretch *query)
{
    const Server *server = observed_server_of(sheet->observed, query->step);
    g_assert(server);
    entry_for(sheet, describe(sheet, query, server))->has_passed = TRUE;
}

void count_sheet_record(const CountSheet *sheet)
{
    RunFolderWriter *writer = sheet->observed->writer;
    const Metric *metric = results_metric(
        writer->results,
        (Metric){.name = COUNT_METRIC, .unit = "", .better = BETTER_LOWER, .primary = TRUE});
    ARRAY_FOREACH(const Entry, entry, sheet->entries) {
        gboolean is_query = suite_member(entry->part.labels).key != NULL;
        /* A run of only some queries leaves the other steps less to work on. */
        if (!entry->latest ||
            (is_query ? !entry->has_passed : run_instrumented_queries(writer->run) != NULL))
            continue;
        g_autoptr(Instructions) instructions = settle(entry);
        if (instructions->total < 1)
            continue;
        g_autofree char *functions = instructions_to_text(instructions);
        Part part = entry->part;
        part.metric = metric;
        part.facts = labels_with(part.facts, PART_FUNCTIONS, *functions ? functions : NULL);
        results_add_figure(writer->results, writer->run,
                           (Figure){.metric = metric,
                                    .node = part.node,
                                    .value = rint(instructions->total),
                                    .part = results_part(writer->results, writer->run, part)});
    }
}
