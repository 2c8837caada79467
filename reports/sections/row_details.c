#include "reports/sections/row_details.h"

#include "analysis/group/parts.h"
#include "base/text.h"
#include "reports/document/figures.h"

#include <string.h>

enum { MOST_RUNS_A_SIDE = 200 };

static void add_panel_labels(Table *table, const Panel *panel)
{
    table_add_detail(table, EVERY_ROW, DETAIL_LABEL, "metric", panel->metric->name);
    table_add_detail(table, EVERY_ROW, DETAIL_LABEL, "node", *panel->node ? panel->node : NULL);
    table_add_detail(table, EVERY_ROW, DETAIL_LABEL, "machine",
                     panel->machine ? panel->machine->name : NULL);
    LABELS_FOREACH(label, panel->shared)
        table_add_detail(table, EVERY_ROW, DETAIL_LABEL, label.key, label.value);
}

/* A label that is compared along is part of the side's name, as in "jit=on,workers=2". */
static void add_labels_of_side(Table *table, guint row, const Study *study, const char *side)
{
    table_add_detail(table, row, DETAIL_LABEL, "variant", side);
    ARRAY_FOREACH(const char, key, study->options.by) {
        const char *rest = text_after_first(text_intern(",%s", side), text_intern(",%s=", key));
        if (rest)
            table_add_detail(table, row, DETAIL_LABEL, key,
                             text_intern_span(rest, strcspn(rest, ",")));
    }
}

static void add_runs(Table *table, guint row, const Study *study, const Side *side,
                     DisplayUnit unit)
{
    g_autoptr(GString) values = g_string_new(NULL);
    for (guint i = 0; i < MIN(side_count(side), MOST_RUNS_A_SIDE); i++)
        g_string_append_printf(values, "%s%s", i ? " " : "",
                               display_value(unit, side_observation(side, i)->value).text);
    if (side_count(side) > MOST_RUNS_A_SIDE)
        g_string_append_printf(values, " and %u more", side_count(side) - MOST_RUNS_A_SIDE);
    g_autofree char *title = g_strconcat("Runs of ", display_side(study, side->name),
                                         *unit.unit ? ", in " : "", unit.unit, NULL);
    table_add_detail(table, row, DETAIL_FIGURES, title, values->str);
}

static void add_both_sides_runs(Table *table, guint row, const Study *study, const Panel *panel,
                                const Comparison *comparison)
{
    /* A unit that fits the whole panel may be far from this row's figures. */
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, (gpointer)comparison);
    Panel own = *panel;
    own.comparisons = alone;
    DisplayUnit unit = display_unit_of_panel(&own);
    add_runs(table, row, study, comparison->baseline, unit);
    add_runs(table, row, study, comparison->candidate, unit);
}

static void add_plans(Table *table, guint row, const Study *study, const Comparison *comparison)
{
    const Side *sides[] = {comparison->baseline, comparison->candidate};
    const char *plans[] = {parts_fact(sides[0], PART_PLAN), parts_fact(sides[1], PART_PLAN)};
    if (text_equal(plans[0], plans[1])) {
        table_add_detail(table, row, DETAIL_CODE, "Plan of both", plans[0]);
        return;
    }
    for (int s = 0; s < 2; s++)
        table_add_detail(table, row, DETAIL_CODE,
                         text_intern("Plan of %s", display_side(study, sides[s]->name)), plans[s]);
}

void row_details_attach(Table *table, const Study *study, const Panel *panel, const GPtrArray *rows)
{
    add_panel_labels(table, panel);
    ARRAY_FOREACH(const Comparison, one, rows) {
        guint row = one_index;
        add_labels_of_side(table, row, study, one->candidate->name);
        table_add_detail(table, row, DETAIL_LABEL, "verdict", verdict_name(one->verdict));
        add_both_sides_runs(table, row, study, panel, one);
        ARRAY_FOREACH(const Finding, finding, one->findings)
            table_add_detail(table, row, DETAIL_SENTENCE, finding_code_name(finding->code),
                             finding->text);
        add_plans(table, row, study, one);
    }
}
