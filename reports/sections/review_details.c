#include "analysis/review.h"
#include "base/text.h"
#include "model/suite.h"
#include "reports/document/figures.h"
#include "reports/sections/review.h"

#include <math.h>

enum { MOST_SCRIPTS = 5 };

static void add_time_cells(Table *table, const Comparison *time)
{
    if (!time) {
        for (int i = 0; i < 4; i++)
            table_add_text(table, i == 3 ? "not timed" : "");
        return;
    }
    const Metric *metric = time->subject.metric;
    const char *interval = display_interval_in(metric, time->low, time->high);
    table_add_printf(table, "%s%s%s", display_figure(metric, time->baseline->median).text,
                     metric_is_duration(metric) ? "" : " ",
                     metric_is_duration(metric) ? "" : metric_title(metric));
    table_add_text(table, display_change_in(metric, interval ? time->estimate : time->change).text);
    table_add_text(table, interval ? interval : "");
    table_add_text(table, verdict_name(time->verdict))->tone = display_tone(time->verdict);
}

static void add_row(Table *table, const char *title, const Comparison *time,
                    const Comparison *count)
{
    table_add_text(table, title);
    table_add_text(table, count ? display_change(count->change).text : "")->tone =
        count && verdict_is_change(count->verdict) ? display_tone(count->verdict) : TONE_PLAIN;
    add_time_cells(table, time);
}

static void add_table_of(Document *document, const Study *study, const GPtrArray *outcomes,
                         const char *candidate)
{
    g_autoptr(Table) table =
        table_with_columns(WORDS("workload", "instr.", study_baseline(study), "change",
                                 display_interval_title(study->options.criteria), "verdict"));
    g_array_index(table->columns, Column, 0).is_key = TRUE;
    for (guint column = 1; column + 1 < table->columns->len; column++)
        g_array_index(table->columns, Column, column).aligns_right = TRUE;
    ARRAY_FOREACH(const WorkloadOutcome, outcome, outcomes) {
        if (outcome->candidate != candidate)
            continue;
        add_row(table, outcome->name, outcome->time, outcome->count);
        ARRAY_FOREACH(const Comparison, one, outcome->resized)
            add_row(table, text_intern("at size %s", labels_get(one->subject.labels, LABEL_SIZE)),
                    one, NULL);
    }
    if (table_row_count(table) == 0)
        return;
    document_add(document, BLOCK_PARAGRAPH,
                 "%s against %s, in instructions and by the clock:", candidate,
                 study_baseline(study));
    document_add_table(document, g_steal_pointer(&table));
}

void review_add_table(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) outcomes = review_outcomes(study);
    ARRAY_FOREACH(const char, side, study->sides)
        add_table_of(document, study, outcomes, side);
}

void review_add_scripts(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) outcomes = review_outcomes(study), shown = g_ptr_array_new();
    guint of_kind[OUTCOME_NO_CHANGE + 1] = {0};
    ARRAY_FOREACH(const WorkloadOutcome, outcome, outcomes) {
        OutcomeKind kind = outcome_kind(outcome);
        const Comparison *evidence = outcome_evidence(outcome);
        const char *script = outcome_script(evidence->is_count ? outcome->time : evidence);
        if (kind >= OUTCOME_SUSPECT || of_kind[kind]++ >= REVIEW_MOST_TOLD ||
            shown->len == MOST_SCRIPTS || g_ptr_array_find(shown, outcome->name, NULL))
            continue;
        if (shown->len == 0)
            document_add(document, BLOCK_PARAGRAPH,
                         "Run a script with psql -f in an empty database. The times are of what "
                         "follows \\timing on, from its second execution on.");
        g_ptr_array_add(shown, (gpointer)outcome->name);
        if (!script) {
            document_add(document, BLOCK_PARAGRAPH,
                         "%s takes more than psql; \"pgverdict run %s\" repeats it.", outcome->name,
                         outcome->name);
            continue;
        }
        document_add(document, BLOCK_PARAGRAPH, "%s:", outcome->name);
        g_autofree char *text = g_strchomp(g_strdup(script));
        document_add(document, BLOCK_CODE, "%s", text);
    }
}

void review_add_method(Document *document, const Study *study)
{
    guint rounds = 0;
    ARRAY_FOREACH(const Comparison, one, study->comparisons)
        rounds = MAX(rounds, one->is_count ? 0 : side_count(one->candidate));
    document_add(
        document, BLOCK_PARAGRAPH,
        "The workloads were chosen from a library by how often they execute the changed lines, and "
        "those under basics/ are always added.%s Times are from %u round%s, in which the sides "
        "alternate execution by execution. The servers have fsync, autovacuum, JIT and parallel "
        "plans off, unless a script says otherwise.",
        study->counter ? text_intern(" Instructions were counted by %s; they can show a cost, "
                                     "but see no caches, locks or I/O.",
                                     instrument_title(study->counter))
                       : "",
        rounds, text_plural(rounds));
}
