/* The effects of the settings of a matrix, alone and together. */
#include "reports/sections/sections.h"

#include "analysis/estimate/effects.h"
#include "base/text.h"
#include "reports/document/figures.h"
#include "reports/sections/wording.h"

static void add_row(Table *table, const Metric *metric, const char *effect, Percentages size)
{
    table_add_text(table, effect);
    table_add_cell(table, display_change_in(metric, size.change).text, CELL_NUMBER);
    table_add_cell(table, display_interval_in(metric, size.low, size.high), CELL_NUMBER);
}

static Percentages size_of(const Comparison *one)
{
    return (Percentages){.change = one->estimate, .low = one->low, .high = one->high};
}

void effects_add_tables(Document *document, const Study *study, const Panel *panel, gboolean all)
{
    g_autoptr(GArray) pairs = effects_of_panel(study, panel);
    for (guint i = 0; i < pairs->len; i++) {
        const Effects *effects = &g_array_index(pairs, Effects, i);
        const Comparison *together = effects->together;
        if (!all && !verdict_is_change(together->verdict) &&
            !verdict_is_change(effects->alone[0]->verdict) &&
            !verdict_is_change(effects->alone[1]->verdict))
            continue;
        Table *table = table_new();
        table_add_column(table, "setting")->is_key = TRUE;
        table_add_column(table, "effect");
        table_add_column(table, display_interval_title(study->options.criteria));
        for (int k = 0; k < 2; k++)
            add_row(table, panel->metric, text_intern("%s alone", effects->names[k]),
                    size_of(effects->alone[k]));
        add_row(table, panel->metric, "both together", size_of(together));
        add_row(table, panel->metric, "their interaction", effects->interaction);
        g_autofree char *where = wording_describe_one(study, together, panel->comparisons);
        document_add(document, BLOCK_PARAGRAPH, "Effects on %s%s:", metric_title(panel->metric),
                     where);
        document_add_table(document, table);
    }
}

static void append_alone(GString *text, const Effects *effects)
{
    gboolean does[2];
    NumberText changes[2];
    for (int k = 0; k < 2; k++) {
        const Comparison *alone = effects->alone[k];
        does[k] = comparison_went_up(effects->together) ? alone->low > 0 : alone->high < 0;
        changes[k] = display_change_in(alone->subject.metric, comparison_quoted_change(alone));
    }
    if (does[0] == does[1])
        g_string_append_printf(text, " %s setting does so alone", does[0] ? "Each" : "Neither");
    else
        g_string_append_printf(text, " Only %s does so alone", effects->names[does[1]]);
    g_string_append_printf(text, " (%s and %s).", changes[0].text, changes[1].text);
}

void effects_append_sentence(GString *text, const Study *study, const Comparison *one)
{
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, (gpointer)one);
    g_autoptr(GArray) pairs = effects_of_panel(study, &(Panel){.comparisons = alone});
    if (pairs->len)
        append_alone(text, &g_array_index(pairs, Effects, 0));
}
