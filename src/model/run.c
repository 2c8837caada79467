#include "model/run.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

guint run_figure_count(const Run *run)
{
    guint count = 0;
    FIGURES_FOREACH(figure, run)
        count++;
    return count;
}

const char *run_status(const Run *run)
{
    if (run_exclusion(run))
        return "excluded";
    return run_details(run)->failure ? "failed" : "ok";
}

const Part *run_part_of(const Run *run, const Figure *figure)
{
    return figure->part ? run->details->parts->pdata[figure->part - 1] : NULL;
}

const Labels *run_figure_labels(const Run *run, const Figure *figure)
{
    return figure->part ? run_part_of(run, figure)->labels : NULL;
}

const Origin *run_origin(const Run *run, guint index)
{
    const GArray *more = run_details(run)->more_origins;
    if (index == 0)
        return run->origin.source ? &run->origin : NULL;
    return more && index <= more->len ? &g_array_index(more, Origin, index - 1) : NULL;
}

gboolean figure_is_exact(const Figure *figure)
{
    return fabs(figure->value * 1000 - round(figure->value * 1000)) > 1e-4;
}

const char *run_signature(const Run *run)
{
    gboolean is_exact = FALSE;
    FIGURES_FOREACH(figure, run)
        is_exact |= figure_is_exact(figure);
    if (run_figure_count(run) < 3 || !is_exact || run_details(run)->uuid)
        return NULL;
    g_autoptr(GString) text = g_string_new(labels_text(run->labels));
    /*
     * pgbench's figures have enough digits to identify a run, so its line is left out. The run is
     * then also recognised in a log that joins several.
     */
    const Source *source = run->origin.source;
    int line = source && text_equal(source->format, "pgbench") ? 1 : run->origin.line;
    g_string_append_printf(text, "\n%s %d %d %d", run->machine ? run->machine->name : "",
                           run->number, run->round, line);
    FIGURES_FOREACH(figure, run)
        g_string_append_printf(text, "\n%s %s %a%s", figure->node, figure->metric->name,
                               figure->value, labels_text(run_figure_labels(run, figure)));
    return source_hash(text->str, text->len);
}

/* Where the run stands in the file that was first read, which an export only cites. */
static Origin first_origin(const Run *run)
{
    if (!text_equal(run->origin.source->format, "pgverdict"))
        return run->origin;
    Origin first = {0};
    FIGURES_FOREACH(figure, run) {
        if (!figure->source || !figure->source->cited_in || !figure->line)
            continue;
        int order = first.source ? strcmp(figure->source->name, first.source->name) : -1;
        if (order < 0 || (order == 0 && figure->line < first.line))
            first = (Origin){figure->source, figure->line};
    }
    return first.source ? first : run->origin;
}

char *run_title_new(const Run *run)
{
    const char *first_title = labels_get(run_facts(run, "", FACTS_ORIGIN), "title");
    if (first_title)
        return g_strdup(first_title);
    if (run->round)
        return g_strdup_printf("round %d", run->round);
    if (run->number || !run->origin.source)
        return g_strdup_printf("run %d", run->number);
    Origin origin = first_origin(run);
    return g_strdup_printf("%s:%d", origin.source->name, origin.line);
}

const char *run_title(const Run *run)
{
    g_autofree char *title = run_title_new(run);
    return text_intern_string(title);
}

const Figure *run_figure(const Run *run, const char *metric_name, const char *node)
{
    FIGURES_FOREACH(figure, run)
        if ((!node || text_equal(figure->node, node)) &&
            text_equal(figure->metric->name, metric_name))
            return figure;
    return NULL;
}

const Series *run_series(const Run *run, const char *metric_name, const char *node)
{
    ARRAY_FOREACH(const Series, series, run_details(run)->series)
        if ((!node || text_equal(series->node, node)) &&
            text_equal(series->metric->name, metric_name))
            return series;
    return NULL;
}

const Labels *run_facts(const Run *run, const char *node, const char *kind)
{
    ARRAY_FOREACH(const RunFacts, facts, run_details(run)->facts)
        if ((!node || text_equal(facts->node, node)) && text_equal(facts->kind, kind))
            return facts->facts;
    return NULL;
}

const char *run_instrumented_queries(const Run *run)
{
    return labels_get(run_facts(run, "", FACTS_INSTRUMENT), INSTRUMENT_QUERIES);
}
