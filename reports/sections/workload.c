#include "reports/sections/workload.h"

#include "base/text.h"
#include "model/facts.h"

#include <string.h>

/* A study of several files has these facts once more for each, under KEY.WORKLOAD. */
static const char *fact_of(const Study *study, const char *key, const char *workload)
{
    const char *text =
        labels_get(study->revision->facts, *workload ? text_intern("%s.%s", key, workload) : key);
    return text_is_empty(text) ? NULL : text;
}

/* The names of those that are described and that --where has left; or only "". */
static GPtrArray *described_workloads(const Study *study, guint *undescribed)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    ARRAY_FOREACH(const Comparison, one, study->comparisons)
        if (labels_get(one->subject.labels, "workload"))
            array_add_once(shown, labels_get(one->subject.labels, "workload"));
    GPtrArray *names = g_ptr_array_new();
    ARRAY_FOREACH(char, name, shown)
        if (fact_of(study, FACT_STEPS, name))
            g_ptr_array_add(names, name);
    gboolean has_several = FALSE;
    LABELS_FOREACH(fact, study->revision->facts)
        has_several |= text_after(fact.key, FACT_STEPS ".") != NULL;
    *undescribed = has_several ? shown->len - names->len : 0;
    if (names->len == 0 && *undescribed == 0)
        g_ptr_array_add(names, "");
    return names;
}

static void add_commands(Document *document, const Study *study, const char *key,
                         const char *workload, const char *introduction)
{
    const char *commands = fact_of(study, key, workload),
               *example = fact_of(study, FACT_EXAMPLE_CASE, workload),
               *variant = fact_of(study, FACT_EXAMPLE_VARIANT, workload);
    if (!commands)
        return;
    g_autoptr(GString) text = g_string_new(introduction);
    if (*workload)
        g_string_append_printf(text, ", in %s", workload);
    if (example || variant)
        g_string_append_printf(text, " (shown for %s%s%s)", variant ? variant : "",
                               example && variant ? " with " : "", example ? example : "");
    document_add(document, BLOCK_PARAGRAPH, "%s:", text->str);
    document_add(document, text_equal(key, FACT_SQL_FILES) ? BLOCK_SQL : BLOCK_COMMANDS, "%s",
                 commands);
}

void workload_add_nodes(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) workloads = described_workloads(study, &(guint){0});
    ARRAY_FOREACH(const char, workload, workloads) {
        const char *topology = fact_of(study, FACT_TOPOLOGY, workload);
        g_autoptr(GPtrArray) nodes = text_split(topology, "\n");
        g_autofree char *list = text_list(nodes, "and", G_MAXINT);
        if (nodes->len > 1 || (topology && strchr(topology, ' ')))
            document_add(document, BLOCK_BULLET, "%u node%s%s%s: %s.", nodes->len,
                         text_plural(nodes->len), *workload ? " in " : "", workload, list);
    }
}

void workload_add_setup(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) workloads = described_workloads(study, &(guint){0});
    ARRAY_FOREACH(const char, workload, workloads)
        add_commands(document, study, FACT_SETUP, workload,
                     fact_of(study, FACT_PREWARM, "")
                         ? "Every run starts, prewarmed, from the state that this leaves"
                         : "Every run starts from the state that this leaves");
}

void workload_add_steps(Document *document, const Study *study)
{
    guint undescribed = 0;
    g_autoptr(GPtrArray) workloads = described_workloads(study, &undescribed);
    ARRAY_FOREACH(const char, workload, workloads) {
        add_commands(document, study, FACT_STEPS, workload, "Each run");
        add_commands(document, study, FACT_SQL_FILES, workload, "The files of SQL");
        const char *variables = fact_of(study, FACT_CASE_VARIABLES, workload);
        g_autoptr(GPtrArray) lines = text_split(variables, "\n");
        if (variables)
            document_add(document, BLOCK_PARAGRAPH, "Variables:");
        ARRAY_FOREACH(const char, line, lines)
            document_add(document, BLOCK_BULLET, "%s", line);
    }
    if (undescribed)
        document_add(document, BLOCK_PARAGRAPH, "The bundle has the files of %u more workload%s.",
                     undescribed, text_plural(undescribed));
}
