/* Every run, as the mails list them. */
#include "reports/sections/sections.h"

#include "base/text.h"
#include "reports/document/figures.h"

/* With more cases than this, a table for each would run to pages. */
enum { MOST_CASES_APART = 8 };

/* A column of the table: one side of one panel, in the case at hand. */
typedef struct {
    const Panel *panel;
    const Side *side;
    const Comparison *comparison; /* NULL for the baseline */
} RunColumn;

static int run_number(const Run *run)
{
    return run->round ? run->round : run->number;
}

static int compare_integers(gconstpointer a, gconstpointer b)
{
    return (GPOINTER_TO_INT(a) > GPOINTER_TO_INT(b)) - (GPOINTER_TO_INT(a) < GPOINTER_TO_INT(b));
}

/* The runs' own numbers in order, or NULL if those do not tell the runs of each column apart. */
static GPtrArray *own_numbers(const GArray *columns)
{
    g_autoptr(GPtrArray) numbers = g_ptr_array_new();
    g_autoptr(GHashTable) all = g_hash_table_new(NULL, NULL);
    for (guint c = 0; c < columns->len; c++) {
        const Side *side = g_array_index(columns, RunColumn, c).side;
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < side_count(side); i++) {
            gpointer number = GINT_TO_POINTER(run_number(side_observation(side, i)->run));
            if (!number || !g_hash_table_add(seen, number))
                return NULL;
            if (g_hash_table_add(all, number))
                g_ptr_array_add(numbers, number);
        }
    }
    array_sort(numbers, compare_integers);
    return g_steal_pointer(&numbers);
}

static const Observation *find_observation(const Side *side, const GPtrArray *numbers, guint row)
{
    if (!numbers)
        return row < side_count(side) ? side_observation(side, row) : NULL;
    /* Usually the runs are in order, and the search ends at once. */
    for (guint i = 0; i < side_count(side); i++) {
        const Observation *one = side_observation(side, (row + i) % side_count(side));
        if (run_number(one->run) == GPOINTER_TO_INT(numbers->pdata[row]))
            return one;
    }
    return NULL;
}

static Table *runs_table(const Study *study, const GArray *columns, DisplayUnit unit,
                         gboolean name_nodes)
{
    Table *table = table_new();
    table_add_column(table, "run")->is_key = TRUE;
    g_autoptr(GPtrArray) numbers = own_numbers(columns);
    guint rows = array_length(numbers);
    for (guint c = 0; c < columns->len; c++) {
        const RunColumn *column = &g_array_index(columns, RunColumn, c);
        const char *side = display_side(study, column->side->name);
        table_add_column(table,
                         name_nodes ? text_intern("%s %s", side, column->panel->node) : side);
        rows = MAX(rows, side_count(column->side));
    }
    for (guint row = 0; row < rows + 2; row++) {
        if (row < rows)
            table_add_number(table, numbers ? GPOINTER_TO_INT(numbers->pdata[row]) : (int)row + 1);
        else
            table_add_text(table, row == rows ? "median" : "change");
        for (guint c = 0; c < columns->len; c++) {
            const RunColumn *column = &g_array_index(columns, RunColumn, c);
            const Observation *one =
                row < rows ? find_observation(column->side, numbers, row) : NULL;
            NumberText text = {""};
            if (one || row == rows)
                text = display_value(unit, one ? one->value : column->side->median);
            else if (row > rows && column->comparison)
                text = display_change_in(column->panel->metric, column->comparison->change);
            table_add_cell(table, text.text, CELL_NUMBER);
        }
    }
    return table;
}

static int compare_cases(gconstpointer a, gconstpointer b)
{
    return labels_compare(
        g_array_index((const GArray *)a, RunColumn, 1).comparison->subject.labels,
        g_array_index((const GArray *)b, RunColumn, 1).comparison->subject.labels);
}

/* Adds the tables for PANELS, which differ only in their node. */
static void add_metric(Document *document, const Study *study, const GPtrArray *panels)
{
    const Panel *first = panels->pdata[0];
    g_autoptr(GHashTable) by_case = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    DisplayUnit unit = display_unit_of_panel(first);
    ARRAY_FOREACH(const Panel, panel, panels) {
        DisplayUnit own = display_unit_of_panel(panel);
        if (own.divisor < unit.divisor ||
            (own.divisor == unit.divisor && own.decimals > unit.decimals))
            unit = own;
    }
    ARRAY_FOREACH(const Panel, panel, panels)
        ARRAY_FOREACH(const Comparison, comparison, panel->comparisons) {
            GArray *columns = g_hash_table_lookup(by_case, comparison->subject.labels);
            if (!columns) {
                g_ptr_array_add(cases, columns = g_array_new(FALSE, FALSE, sizeof(RunColumn)));
                g_hash_table_insert(by_case, (gpointer)comparison->subject.labels, columns);
            }
            /* A variant that came late is set against other runs of the baseline than the rest. */
            if (columns->len == 0 ||
                g_array_index(columns, RunColumn, columns->len - 1).comparison->baseline !=
                    comparison->baseline)
                g_array_append_vals(columns,
                                    &(RunColumn){.panel = panel, .side = comparison->baseline}, 1);
            RunColumn column = {
                .panel = panel, .side = comparison->candidate, .comparison = comparison};
            g_array_append_val(columns, column);
        }
    array_sort(cases, compare_cases);

    Panel title = *first;
    if (panels->len > 1)
        title.node = "";
    ARRAY_FOREACH(const GArray, columns, cases) {
        const Labels *own = labels_except(
            g_array_index(columns, RunColumn, 1).comparison->subject.labels, study->shared);
        g_autofree char *caption = display_caption(study, &title, own, unit);
        document_add(document, BLOCK_PARAGRAPH, "%s:", caption);
        document_add_table(document, runs_table(study, columns, unit, panels->len > 1));
    }
}

static void add_row_of_runs(Table *table, const Study *study, const GPtrArray *keys,
                            const Comparison *comparison, const Side *side, DisplayUnit unit)
{
    ARRAY_FOREACH(const char, key, keys)
        table_add_text(table, labels_get(comparison->subject.labels, key));
    table_add_text(table, display_side(study, side->name));
    for (guint i = 0; i + keys->len + 3 < table->columns->len; i++)
        table_add_cell(
            table,
            i < side_count(side) ? display_value(unit, side_observation(side, i)->value).text : "",
            CELL_NUMBER);
    table_add_cell(table, display_value(unit, side->median).text, CELL_NUMBER);
    table_add_cell(table,
                   side == comparison->baseline
                       ? ""
                       : display_change_in(comparison->subject.metric, comparison->change).text,
                   CELL_NUMBER);
}

/* One table for all of a panel's cases, with the runs across. */
static void add_panel_at_once(Document *document, const Study *study, const Panel *panel)
{
    g_autoptr(GPtrArray) keys = display_varying_keys(panel);
    DisplayUnit unit = display_unit_of_panel(panel);
    guint most = 0;
    ARRAY_FOREACH(const Comparison, comparison, panel->comparisons)
        most = MAX(most, MAX(side_count(comparison->baseline), side_count(comparison->candidate)));
    Table *table = table_new();
    ARRAY_FOREACH(const char, key, keys)
        table_add_column(table, key)->is_key = TRUE;
    table_add_column(table, "variant")->is_key = TRUE;
    for (guint i = 1; i <= most; i++)
        table_add_column(table, text_intern("run %u", i));
    table_add_column(table, "median");
    table_add_column(table, "change");
    const Side *baseline = NULL;
    ARRAY_FOREACH(const Comparison, comparison, panel->comparisons) {
        if (comparison->baseline != baseline)
            add_row_of_runs(table, study, keys, comparison, comparison->baseline, unit);
        baseline = comparison->baseline;
        add_row_of_runs(table, study, keys, comparison, comparison->candidate, unit);
    }
    g_autofree char *caption = display_caption(study, panel, NULL, unit);
    document_add(document, BLOCK_PARAGRAPH, "%s:", caption);
    document_add_table(document, table);
}

/* With one run a side, Results has shown them all. */
static gboolean has_repeats(const Panel *panel)
{
    ARRAY_FOREACH(const Comparison, comparison, panel->comparisons)
        if (side_count(comparison->baseline) > 1 || side_count(comparison->candidate) > 1)
            return TRUE;
    return FALSE;
}

void details_add_runs(Document *document, const Study *study)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        g_autoptr(GPtrArray) nodes = g_ptr_array_new();
        ARRAY_FOREACH(Panel, other, study->panels)
            if (other->metric == panel->metric && other->machine == panel->machine &&
                g_hash_table_add(done, other) && has_repeats(other))
                g_ptr_array_add(nodes, other);
        gboolean is_long = panel->comparisons->len > MOST_CASES_APART * (study->sides->len - 1);
        ARRAY_FOREACH(const Panel, one, is_long ? nodes : NULL)
            add_panel_at_once(document, study, one);
        if (nodes->len && !is_long)
            add_metric(document, study, nodes);
    }
}

void details_add_left_out(Document *document, const Study *study)
{
    ARRAY_FOREACH(const Run, run, study->runs) {
        if (run_is_ok(run) || run_provenance(run)->instrument)
            continue;
        const RunDetails *details = run_details(run);
        const Labels *own = labels_except(run->labels, study->shared);
        document_add(document, BLOCK_BULLET, "%s%s%s, %s, %s: %s", run->variant->name,
                     own ? " with " : "", labels_text(own), run_title(run),
                     run_exclusion(run) ? "was excluded" : "failed",
                     run_exclusion(run) ? run_exclusion(run) : details->failure);
    }
}
