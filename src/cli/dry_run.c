#include "cli/dry_run.h"

#include "base/number.h"
#include "base/text.h"
#include "model/facts.h"
#include "reports/export/export.h"
#include "schedule/extra_runs.h"
#include "schedule/patch_sources.h"

#include <math.h>
#include <string.h>

/*
 * Appends the rounds up to LAST that JOB lacks, as "1-3,7,8-9 (only q1,q2)", and returns how many
 * they are.
 */
static int append_lacking(GString *text, const Backlog *backlog, const Job *job, int last)
{
    int count = 0;
    for (int round = 1; round <= last; round++) {
        if (!backlog_lacks(backlog, job, round))
            continue;
        int first = round;
        const char *queries = backlog_queries(backlog, job, round);
        while (round < last && backlog_lacks(backlog, job, round + 1) &&
               backlog_queries(backlog, job, round + 1) == queries)
            round++;
        g_string_append_printf(text, "%s%d", count ? "," : "", first);
        if (round > first)
            g_string_append_printf(text, "-%d", round);
        if (queries)
            g_string_append_printf(text, " (only %s)", queries);
        count += round - first + 1;
    }
    return count;
}

/* Counts the runs that are sure to be added to BLOCK, and words them in LINES if not NULL. */
static int count_added(const Execution *execution, const RoundBlock *block, GPtrArray *lines)
{
    int total = 0, last = backlog_rounds(execution->backlog, block).least;
    ARRAY_FOREACH(const Job, job, block->jobs) {
        g_autoptr(GString) rounds = g_string_new(NULL);
        int count = append_lacking(rounds, execution->backlog, job, last);
        total += count;
        if (count && lines)
            g_ptr_array_add(lines, g_strdup_printf("%s: round%s %s",
                                                   job_name(job->variant->name, job->labels),
                                                   text_plural(count), rounds->str));
    }
    return total;
}

static void add_resumption(Document *document, const Execution *execution)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    int total = 0;
    gboolean may_go_on = FALSE;
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks) {
        total += count_added(execution, block, lines);
        BlockRounds rounds = backlog_rounds(execution->backlog, block);
        may_go_on |= rounds.least < rounds.most;
    }
    document_add(document, BLOCK_PARAGRAPH, "Resuming %s adds %d run%s%s%s",
                 revision_title(execution->revision), total, text_plural(total),
                 may_go_on ? ", and more where a case is undecided" : "", total ? ":" : ".");
    ARRAY_FOREACH(const char, line, lines)
        document_add(document, BLOCK_BULLET, "%s", line);
}

static Table *blocks_table(const Execution *execution)
{
    const GPtrArray *blocks = execution->blocks;
    Table *table = table_with_columns(WORDS("case", "least_runs", "most_runs", "least_seconds",
                                            "most_seconds", "bytes", "missing_runs"));
    ARRAY_FOREACH(const RoundBlock, block, blocks) {
        RoundsCost cost = cost_of_rounds(block->jobs);
        table_add_text(table, labels_text(block->labels));
        table_add_number(table, (double)block->jobs->len * block->experiment->least_rounds);
        table_add_number(table, (double)block->jobs->len * block->experiment->most_rounds);
        table_add_number(table, round(cost.least_seconds));
        table_add_number(table, round(cost.most_seconds));
        table_add_number(table, round(cost.bytes));
        table_add_number(table, count_added(execution, block, NULL));
    }
    return table;
}

static const char *range(const char *least, const char *most)
{
    return text_equal(least, most) ? text_intern_string(least)
                                   : text_intern("%s to %s", least, most);
}

static void add_totals(Document *document, const Plan *plan, const GPtrArray *blocks)
{
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    guint variants = plan->common->variants->len;
    int least_rounds = plan->common->least_rounds, most_rounds = plan->common->most_rounds;
    double least_runs = 0, most_runs = 0;
    RoundsCost cost = {0};
    ARRAY_FOREACH(const RoundBlock, block, blocks) {
        least_rounds = MIN(least_rounds, block->experiment->least_rounds);
        most_rounds = MAX(most_rounds, block->experiment->most_rounds);
        least_runs += (double)block->jobs->len * block->experiment->least_rounds;
        most_runs += (double)block->jobs->len * block->experiment->most_rounds;
        cost_add_rounds(&cost, block->jobs);
        for (guint i = 0; i < block->jobs->len; i += variants)
            g_ptr_array_add(cases,
                            (gpointer)labels_text(((const Job *)block->jobs->pdata[i])->labels));
    }
    g_autofree char *list = cases->len <= 40 ? text_join(cases, "; ") : text_list(cases, "and", 3);
    if (*list)
        document_add(document, BLOCK_PARAGRAPH, "Cases: %s.", list);
    document_add(
        document, BLOCK_PARAGRAPH,
        "%u case%s, %u variant%s and %s round%s make %s run%s. They need about %s%s, and about %s "
        "of disk%s.",
        cases->len, text_plural(cases->len), variants, text_plural(variants),
        range(number_exact(least_rounds).text, number_exact(most_rounds).text),
        text_plural(most_rounds),
        range(number_exact(least_runs).text, number_exact(most_runs).text),
        text_plural((guint)most_runs),
        range(number_span(ceil(cost.least_seconds)).text,
              number_span(ceil(cost.most_seconds)).text),
        cost.is_open_ended ? " besides the steps whose time is what is measured" : "",
        number_bytes(cost.bytes).text, cost.bytes > 0 ? " before the workload writes any" : "");
}

static void add_builds(Document *document, BuildsCost cost)
{
    if (cost.count && cost.is_open_ended)
        document_add(document, BLOCK_PARAGRAPH,
                     "First comes the time of %u build%s, by the file's own command.", cost.count,
                     text_plural(cost.count));
    else if (cost.count)
        document_add(document, BLOCK_PARAGRAPH,
                     "First comes the time of %u build%s: about %s, or less with ccache's help.",
                     cost.count, text_plural(cost.count),
                     range(number_span(ceil(cost.least_seconds)).text,
                           number_span(ceil(cost.most_seconds)).text));
}

static ExtraRuns cost_of_counts(const Execution *execution)
{
    ExtraRuns total = {0};
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks)
        extra_runs_add_counts(&total, execution, block);
    return total;
}

/* The patched files are compiled once more for these. */
static ExtraRuns cost_of_traces(const Execution *execution)
{
    ExtraRuns total = {0};
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks)
        extra_runs_add_traces(&total, execution, block);
    if (total.most_runs) {
        total.least_seconds += REBUILD_SECONDS;
        total.most_seconds += REBUILD_SECONDS;
    }
    return total;
}

static void add_extra_runs(Document *document, const char *purpose, ExtraRuns extra)
{
    if (extra.most_runs)
        document_add(
            document, BLOCK_PARAGRAPH, "%s adds %s run%s, and about %s%s.", purpose,
            range(number_exact(extra.least_runs).text, number_exact(extra.most_runs).text),
            text_plural(extra.most_runs),
            range(number_span(ceil(extra.least_seconds)).text,
                  number_span(ceil(extra.most_seconds)).text),
            extra.slows_timed_steps
                ? " besides the timed steps, which take about 50 times as long under valgrind"
                : "");
}

static json_t *extra_runs_to_json(ExtraRuns extra)
{
    return json_pack("{s:i, s:i, s:o, s:o}", "least_runs", (int)extra.least_runs, "most_runs",
                     (int)extra.most_runs, "least_seconds",
                     json_from_number(ceil(extra.least_seconds)), "most_seconds",
                     json_from_number(ceil(extra.most_seconds)));
}

static gboolean print_json(const Execution *execution, GError **error)
{
    g_autoptr(Table) table = blocks_table(execution);
    BuildsCost cost = patch_sources_cost_of_builds(execution);
    double least = cost.is_open_ended ? NAN : ceil(cost.least_seconds),
           most = cost.is_open_ended ? NAN : ceil(cost.most_seconds);
    return output_json(json_pack("{s:o, s:{s:i, s:o, s:o}, s:o, s:o}", "cases",
                                 export_to_json(table), "builds", "count", (int)cost.count,
                                 "least_seconds", json_from_number(least), "most_seconds",
                                 json_from_number(most), "counts",
                                 extra_runs_to_json(cost_of_counts(execution)), "reach",
                                 extra_runs_to_json(cost_of_traces(execution))),
                       error);
}

static const char *describe_patches(const Variant *variant)
{
    const char *list = labels_get(variant->facts, FACT_PATCHES);
    g_autoptr(GPtrArray) names = text_split(list, "\n");
    ARRAY_FOREACH(const char, line, names)
        names->pdata[line_index] = (gpointer)text_intern_span(line, strrchr(line, ' ') - line);
    g_autofree char *joined = text_join(names, ", ");
    return names->len ? text_intern(" plus %s", joined) : "";
}

static void add_variant(Document *document, const Variant *variant)
{
    const Labels *facts = variant->facts;
    g_autoptr(GString) text = g_string_new(variant->name);
    if (labels_get(facts, FACT_VERSION))
        g_string_append_printf(text, ": PostgreSQL %s in %s", labels_get(facts, FACT_VERSION),
                               labels_get(facts, FACT_BINDIR));
    if (variant->commit)
        g_string_append_printf(text, "%s built from %.12s%s",
                               labels_get(facts, FACT_VERSION) ? "," : ":", variant->commit,
                               describe_patches(variant));
    if (labels_get(facts, FACT_OWN_CFLAGS))
        g_string_append_printf(text, ", compiled with %s", labels_get(facts, FACT_OWN_CFLAGS));
    if (labels_get(facts, FACT_DECLARED))
        g_string_append_printf(text, ", with %s", labels_get(facts, FACT_DECLARED));
    if (labels_get(facts, FACT_SERVER_SETUP))
        g_string_append_printf(text, ", set up with %s", labels_get(facts, FACT_SERVER_SETUP));
    document_add(document, BLOCK_BULLET, "%s", text->str);
}

/* The fact under KEY has an item on each line. */
static void add_list(Document *document, const char *title, const Labels *facts, const char *key)
{
    if (!labels_get(facts, key))
        return;
    g_autoptr(GPtrArray) items = text_split(labels_get(facts, key), "\n");
    g_autofree char *list = text_join(items, "; ");
    document_add(document, BLOCK_PARAGRAPH, "%s: %s.", title, list);
}

gboolean dry_run_print(const Execution *execution, Format format, GError **error)
{
    const Plan *plan = execution->plan;
    const Revision *revision = execution->revision;
    if (format == FORMAT_JSON)
        return print_json(execution, error);
    if (!format_is_for_people(format))
        return output_table(blocks_table(execution), "cases", format, error);
    g_autoptr(Document) document = document_new(NULL);
    const char *title = plan->experiments->len == 1 ? plan->common->title : NULL;
    document_add(document, BLOCK_PARAGRAPH, "%s%s%s", plan->name, title ? ": " : "",
                 title ? title : "");
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        add_variant(document, variant);
    ARRAY_FOREACH(const char, folder, plan->common->build.extensions)
        document_add(document, BLOCK_PARAGRAPH,
                     "The extension in %s is built into a copy of each variant's installation.",
                     folder);
    add_list(document, "Nodes", revision->facts, FACT_TOPOLOGY);
    add_list(document, "Judged by", revision->facts, FACT_PRIMARY);
    const char *example = labels_get(revision->facts, FACT_EXAMPLE_CASE);
    const char *parts[][2] = {{"Set-up", FACT_SETUP}, {"Each run", FACT_STEPS}};
    for (int i = 0; i < 2; i++)
        if (!text_is_empty(labels_get(revision->facts, parts[i][1]))) {
            document_add(document, BLOCK_PARAGRAPH, "%s%s%s:", parts[i][0], example ? ", for " : "",
                         example ? example : "");
            document_add(document, BLOCK_CODE, "%s", labels_get(revision->facts, parts[i][1]));
        }
    add_totals(document, plan, execution->blocks);
    add_extra_runs(document, "Counting instructions", cost_of_counts(execution));
    add_extra_runs(document, "Finding which changed lines are executed", cost_of_traces(execution));
    add_builds(document, patch_sources_cost_of_builds(execution));
    if (execution->earlier)
        add_resumption(document, execution);
    return output_document(document, format, error);
}
