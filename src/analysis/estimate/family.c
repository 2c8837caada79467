/*
 * Families are worked out from the names of the figures' sources, which the database and every
 * export keep, so nothing about them is stored.
 */
#include "analysis/estimate/family.h"

#include "base/regex.h"
#include "base/text.h"

#include <string.h>

struct Families {
    const Grouping *grouping;
    GHashTable *parents; /* disjoint sets of interned names: a root has no entry */
    GHashTable *joined;  /* the measures that make up the family of the primary metrics */
};

static const char *root_of(const Families *families, const char *name)
{
    for (const char *parent; (parent = g_hash_table_lookup(families->parents, name));)
        name = parent;
    return name;
}

static void join(Families *families, const char *member, const char *group)
{
    member = root_of(families, member);
    group = root_of(families, group);
    if (member != group)
        g_hash_table_insert(families->parents, (gpointer)member, (gpointer)group);
}

/* The command step that printed FIGURE, as the harness names its logs in every run; or NULL. */
static const char *command_of(const Figure *figure)
{
    const char *file = figure && figure->source ? strrchr(figure->source->name, '/') : NULL;
    if (!file || !regex_matches(file, "^/(\\d+-)?command-\\d+\\.(out|err)$"))
        return NULL;
    return text_intern_span(file, strcspn(file, "."));
}

/* "time (benchmark=Q1)" is one benchmark's "time". */
static const char *without_labels(const Metric *metric)
{
    const char *labels = strstr(metric->name, " (");
    return labels ? text_intern_span(metric->name, labels - metric->name) : metric->name;
}

/*
 * Each primary figure of a command is a benchmark, whatever its name, and they all form one
 * measure. A secondary figure, such as the memory that a benchmark took, is joined only with the
 * figures of the same name for the command's other benchmarks.
 */
static void add_cell(Families *families, const GroupCell *cell)
{
    const Metric *metric = cell->subject.metric;
    const Run *run = side_observation(cell->sides->pdata[0], 0)->run;
    const char *command = command_of(run_figure(run, metric->name, cell->subject.node));
    if (!command)
        return;
    join(families, metric->name, text_intern("%s\n%s", command, without_labels(metric)));
    if (metric->primary)
        join(families, metric->name, command);
}

Families *families_new(const Grouping *grouping, gboolean joins_primaries)
{
    Families *families = g_new(Families, 1);
    *families = (Families){.grouping = grouping,
                           .parents = g_hash_table_new(NULL, NULL),
                           .joined = g_hash_table_new(NULL, NULL)};
    ARRAY_FOREACH(const GroupCell, cell, grouping->cells)
        add_cell(families, cell);
    ARRAY_FOREACH(const GroupCell, cell, grouping->cells)
        if (joins_primaries && cell->subject.metric->primary &&
            !side_is_count(cell->sides->pdata[0]))
            g_hash_table_add(families->joined,
                             (gpointer)family_measure_of(families, cell->subject.metric));
    return families;
}

void families_free(Families *families)
{
    g_hash_table_unref(families->parents);
    g_hash_table_unref(families->joined);
    g_free(families);
}

const char *family_measure_of(const Families *families, const Metric *metric)
{
    return root_of(families, metric->name);
}

const char *family_of(const Families *families, const Metric *metric)
{
    static const char primaries[] = "all primary metrics";
    const char *measure = family_measure_of(families, metric);
    return g_hash_table_contains(families->joined, measure) ? primaries : measure;
}

guint family_count_cells(const Families *families, const Metric *metric)
{
    guint count = 0;
    ARRAY_FOREACH(const GroupCell, cell, families->grouping->cells)
        count += family_of(families, cell->subject.metric) == family_of(families, metric);
    return count;
}

static void adjust_among(const GPtrArray *comparisons)
{
    g_autofree double *p = g_new0(double, comparisons->len);
    g_autofree double *q = g_new0(double, comparisons->len);
    ARRAY_FOREACH(const Comparison, comparison, comparisons)
        p[comparison_index] = comparison->p;
    shift_adjust_p_values(p, q, comparisons->len);
    ARRAY_FOREACH(Comparison, comparison, comparisons)
        comparison->q = q[comparison_index];
}

void family_adjust(const GPtrArray *family)
{
    adjust_among(family);
    ARRAY_FOREACH(Comparison, comparison, family)
        comparison->family_size = family->len;
}

void family_set_certain_changes_aside(const GPtrArray *family, double alpha)
{
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    ARRAY_FOREACH(Comparison, comparison, family)
        if (comparison->p >= alpha / family->len)
            g_ptr_array_add(rest, comparison);
    adjust_among(rest);
}
