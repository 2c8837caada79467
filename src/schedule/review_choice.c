#include "schedule/review_choice.h"

#include "analysis/workload_choice.h"
#include "model/facts.h"
#include "model/new_settings.h"
#include "model/reach.h"
#include "plan/block_scripts.h"
#include "plan/switches.h"
#include "plan/workload_files.h"

enum { MOST_FAILED_TRIED = 5 };

/* LINES, which may be NULL, are as code_lines_write() gives them. */
static void add_functions(GHashTable *functions, const char *lines)
{
    g_autoptr(GArray) all = code_lines_read(lines);
    for (guint i = 0; i < all->len; i++)
        g_hash_table_add(functions, (gpointer)g_array_index(all, CodeLine, i).function);
}

gboolean review_misses_a_function(const GPtrArray *runs)
{
    g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Run, run, runs) {
        const Labels *changes = run_facts(run, "", FACTS_CHANGES);
        for (const char *const *key = WORDS(CHANGES_ADDED, CHANGES_REMOVED); *key; key++)
            add_functions(changed, labels_get(changes, *key));
    }
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Run, run, runs)
        add_functions(reached, labels_get(run_facts(run, "", FACTS_REACH), SCOPE_TIMED));
    return g_hash_table_size(reached) < g_hash_table_size(changed);
}

/* Whether the script NAME executes a changed line, or the traces cannot tell. */
static gboolean may_be_affected(const GPtrArray *runs, const char *name)
{
    const char *scope = scope_of_member((Label){LABEL_WORKLOAD, name});
    gboolean is_traced = FALSE;
    ARRAY_FOREACH(const Run, run, runs) {
        const Labels *changes = run_facts(run, "", FACTS_CHANGES);
        is_traced |= changes != NULL;
        if (labels_get(changes, CHANGES_UNTRACED) ||
            !text_is_empty(labels_get(run_facts(run, "", FACTS_REACH), scope)))
            return TRUE;
    }
    return !is_traced;
}

/* Whether RUN is a trace that should have timed SCRIPT, but did not get that far with it. */
static gboolean fails_in(const Run *run, const Workload *script)
{
    const Labels *reach = run_facts(run, "", FACTS_REACH);
    const char *members = run_instrumented_queries(run);
    return reach && !labels_get(reach, scope_of_member((Label){LABEL_WORKLOAD, script->name})) &&
           variant_major_version(run->variant) >= script->required_version &&
           (!members || queries_list_has(members, script->name));
}

/*
 * A built-in script that fails on the baseline too just needs a later commit of that major version.
 * But users want to hear of any failure of their own scripts.
 */
static gboolean has_failed(const GPtrArray *runs, const RoundBlock *block, const Workload *script)
{
    gboolean fails_with_patch = FALSE, fails_without = FALSE;
    ARRAY_FOREACH(const Run, run, runs) {
        if (run->labels != block->labels || !fails_in(run, script))
            continue;
        if (labels_get(run->variant->facts, FACT_PATCHES))
            fails_with_patch = TRUE;
        else
            fails_without = TRUE;
    }
    return fails_with_patch && (!fails_without || g_path_is_absolute(script->file));
}

/* The CodeLines under KEY of the changes of the variant NAME that none of its traces executed. */
static GArray *find_unreached(const GPtrArray *runs, const char *name, const char *key)
{
    GArray *lines = NULL;
    ARRAY_FOREACH(const Run, run, runs) {
        const Labels *reach = run_facts(run, "", FACTS_REACH);
        if (!reach || run->variant->name != name)
            continue;
        if (!lines)
            lines = code_lines_read(labels_get(run_facts(run, "", FACTS_CHANGES), key));
        g_autoptr(GArray) executed = code_lines_read(labels_get(reach, SCOPE_TIMED));
        for (guint i = lines->len; i-- > 0;)
            if (g_array_binary_search(executed, &g_array_index(lines, CodeLine, i),
                                      code_line_compare, NULL))
                g_array_remove_index(lines, i);
    }
    return lines ? lines : code_lines_read(NULL);
}

ReviewChoice review_choose(const Execution *execution, const GPtrArray *runs, int room)
{
    const Experiment *common = execution->plan->common;
    const PlanVariant *patched = switches_find_enabled(common, &execution->plan_options);
    ReviewChoice choice = {
        .counted = workload_choice_rank(runs, room),
        .timed = g_ptr_array_new(),
        .added = find_unreached(runs, patched->name, CHANGES_ADDED),
        .removed = find_unreached(runs, experiment_baseline(common)->name, CHANGES_REMOVED)};

    /* The worse half of the scripts is timed only if its counts move. An experiment has no count.
     */
    ARRAY_FOREACH(char, name, choice.counted)
        if (name_index < (choice.counted->len + 1) / 2 ||
            !blocks_find_script(execution->blocks, name))
            g_ptr_array_add(choice.timed, name);

    g_autoptr(GPtrArray) failed = g_ptr_array_new();
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks) {
        g_autoptr(GPtrArray) tasks = block_scripts(block);
        ARRAY_FOREACH(const WorkloadTask, task, tasks) {
            const char *name = task->workload->name;
            if (text_after(name, BASIC_SET "/")) {
                array_add_once(choice.timed, name);
                if (may_be_affected(runs, name))
                    array_add_once(choice.counted, name);
            } else if (failed->len < MOST_FAILED_TRIED && has_failed(runs, block, task->workload)) {
                g_ptr_array_add(failed, (gpointer)name);
            }
        }
    }
    /* The pilot runs these on every side, which shows whether it is the patch that breaks them. */
    ARRAY_FOREACH(const char, name, failed)
        array_add_once(choice.timed, name);
    return choice;
}

void review_choice_clear(ReviewChoice *choice)
{
    g_ptr_array_unref(choice->counted);
    g_ptr_array_unref(choice->timed);
    g_array_unref(choice->added);
    g_array_unref(choice->removed);
}
