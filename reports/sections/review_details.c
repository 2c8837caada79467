#include "analysis/review.h"
#include "base/text.h"
#include "model/crash.h"
#include "model/suite.h"
#include "reports/document/figures.h"
#include "reports/sections/review.h"

enum { MOST_SCRIPTS = 5 };

/* A mark takes the place of a column of verdicts, for which a mail has no room. */
static void add_change(Table *table, const Comparison *one)
{
    if (!one) {
        table_add_text(table, "");
        return;
    }
    const Metric *metric = one->subject.metric;
    const char *change =
        one->verdict == VERDICT_INVALID
            ? verdict_name(one->verdict)
            : text_intern_string(display_change_in(metric, outcome_change(one)).text);
    gboolean is_plain = one->is_count || metric_is_duration(metric);
    table_add_printf(table, "%s%s%s%s", verdict_is_change(one->verdict) ? "! " : "", change,
                     is_plain ? "" : " ", is_plain ? "" : metric_title(metric))
        ->tone = verdict_is_change(one->verdict) ? display_tone(one->verdict) : TONE_PLAIN;
}

static void add_row(Table *table, const char *title, const Comparison *time,
                    const Comparison *count)
{
    const char *interval =
        time ? display_interval_in(time->subject.metric, time->low, time->high) : NULL;
    table_add_text(table, title);
    add_change(table, count);
    add_change(table, time);
    table_add_text(table, interval ? interval : "");
}

static void add_table_of(Document *document, const Study *study, const GPtrArray *outcomes,
                         const char *candidate)
{
    g_autoptr(Table) table = table_with_columns(
        WORDS("workload", "instr.", "time", display_interval_title(study->options.criteria)));
    g_array_index(table->columns, Column, 0).is_key = TRUE;
    for (guint column = 1; column < table->columns->len; column++)
        g_array_index(table->columns, Column, column).aligns_right = TRUE;
    guint only_counted = 0;
    ARRAY_FOREACH(const WorkloadOutcome, outcome, outcomes) {
        if (outcome->candidate != candidate)
            continue;
        if (!outcome->time && outcome->count->verdict == VERDICT_NO_REGRESSION) {
            only_counted++;
            continue;
        }
        add_row(table, outcome->name, outcome->time, outcome->count);
        ARRAY_FOREACH(const Comparison, one, outcome->resized)
            add_row(table, text_intern("at size %s", labels_get(one->subject.labels, LABEL_SIZE)),
                    one, NULL);
    }
    if (table_row_count(table) == 0)
        return;
    document_add(document, BLOCK_PARAGRAPH,
                 "%s against %s, with ! for a change that is shown:", candidate,
                 study_baseline(study));
    document_add_table(document, g_steal_pointer(&table));
    if (only_counted)
        document_add(document, BLOCK_PARAGRAPH, "The count of %u more did not move.", only_counted);
}

void review_add_table(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) outcomes = review_outcomes(study);
    ARRAY_FOREACH(const char, side, study->sides)
        add_table_of(document, study, outcomes, side);
}

static void add_script(Document *document, const char *script)
{
    g_autofree char *text = g_strchomp(g_strdup(script));
    document_add(document, BLOCK_SQL, "%s", text);
}

/* The crashes of one patch tend to have one cause, so the first stands for all. */
static void add_first_crash(Document *document, const Study *study)
{
    ARRAY_FOREACH(const Run, run, study->runs) {
        const char *script = labels_get(run_facts(run, "", FACTS_ENDED_IN), PART_SCRIPT);
        if (!script || !run_details(run)->failure || !run_facts(run, "", FACTS_CRASH))
            continue;
        document_add(document, BLOCK_PARAGRAPH,
                     "The server of %s crashed in this script, %s:", run->variant->name,
                     review_fatal_workload(run));
        add_script(document, script);
        document_add(document, BLOCK_CODE, "%s", run_details(run)->failure);
        return;
    }
    /* With no script to blame and nothing measured, the whole message is the only clue. */
    ARRAY_FOREACH(const Run, run, study->comparisons->len ? NULL : study->runs)
        if (run_details(run)->failure) {
            document_add(document, BLOCK_PARAGRAPH,
                         "The first failure, of %s:", run->variant->name);
            document_add(document, BLOCK_CODE, "%s", run_details(run)->failure);
            return;
        }
}

void review_add_scripts(Document *document, const Study *study)
{
    add_first_crash(document, study);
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
        if (!script && outcome->count) {
            document_add(document, BLOCK_PARAGRAPH,
                         "\"pgverdict init %s -o -\" prints the script of that name.",
                         outcome->name);
            continue;
        }
        if (!script) {
            document_add(document, BLOCK_PARAGRAPH,
                         "%s takes more than psql; \"pgverdict run %s\" repeats it.", outcome->name,
                         outcome->name);
            continue;
        }
        document_add(document, BLOCK_PARAGRAPH, "%s:", outcome->name);
        add_script(document, script);
    }
}

void review_add_method(Document *document, const Study *study)
{
    guint rounds = 0;
    ARRAY_FOREACH(const Comparison, one, study->comparisons)
        rounds = MAX(rounds, one->is_count ? 0 : side_count(one->candidate));
    document_add(
        document, BLOCK_PARAGRAPH,
        "They were chosen from a library by how often they execute the changed lines, and those "
        "under basics/ are always added. Unless set otherwise, the servers have fsync, autovacuum, "
        "JIT and parallel plans off.%s",
        rounds ? text_intern(" Times are from %u round%s, in which the sides take turns at each "
                             "execution of a script, on one processor.",
                             rounds, text_plural(rounds))
               : "");
}
