#include "reports/sections/movements.h"

#include "base/text.h"
#include "reports/document/figures.h"
#include "reports/sections/steps.h"

#include <math.h>

enum { MOST_REVISIONS = 12, MOST_LABELS = 2 };

/* The steps at one revision that may exceed the margin, and that nobody has accepted. */
typedef struct {
    const Variant *after;
    GPtrArray *trends;
    guint worse, better, of_machine, of_difference;
    Difference difference; /* the last that `of_difference` counts */
    double least, most;    /* in percent */
} Movement;

static void movement_free(gpointer movement)
{
    g_ptr_array_unref(((Movement *)movement)->trends);
    g_free(movement);
}

static void add_step(Movement *movement, const Trend *trend, const ChangePoint *step)
{
    g_ptr_array_add(movement->trends, (gpointer)trend);
    movement->worse += step->verdict == VERDICT_REGRESSION;
    movement->better += step->verdict == VERDICT_IMPROVEMENT;
    Difference difference = trend_difference(trend, step->at, step->last);
    movement->of_machine += difference.cause == CAUSE_MACHINE && !difference.text;
    movement->of_difference += difference.text != NULL;
    if (difference.text)
        movement->difference = difference;
    movement->least = fmin(movement->least, step->size.change);
    movement->most = fmax(movement->most, step->size.change);
}

static int widest_first(gconstpointer a, gconstpointer b)
{
    return (int)((const Movement *)b)->trends->len - (int)((const Movement *)a)->trends->len;
}

static GPtrArray *gather(const History *history)
{
    double margin = history->options.criteria.margin;
    GPtrArray *all = g_ptr_array_new_with_free_func(movement_free);
    g_autoptr(GHashTable) by_revision = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Trend, trend, history->trends)
        for (guint i = trend_first_shown_step(trend); i < trend->steps->len; i++) {
            const ChangePoint *step = trend_step(trend, i);
            if (step->note || change_is_drift(step) ||
                (step->size.low > -margin && step->size.high < margin))
                continue;
            const Variant *after = trend_point(trend, step->at)->variant;
            if (!g_hash_table_contains(by_revision, after->revision)) {
                Movement empty = {
                    .after = after, .trends = g_ptr_array_new(), .least = NAN, .most = NAN};
                g_ptr_array_add(all, g_memdup2(&empty, sizeof empty));
                g_hash_table_insert(by_revision, after->revision, all->pdata[all->len - 1]);
            }
            add_step(g_hash_table_lookup(by_revision, after->revision), trend, step);
        }
    array_sort(all, widest_first);
    return all;
}

static GPtrArray *identities_of(const GPtrArray *trends)
{
    GPtrArray *identities = g_ptr_array_new();
    ARRAY_FOREACH(const Trend, trend, trends)
        g_ptr_array_add(identities, (gpointer)trend->identity);
    return identities;
}

static double share_with(const GPtrArray *identities, Label label)
{
    double count = 0;
    ARRAY_FOREACH(const Labels, identity, identities)
        count += labels_get(identity, label.key) == label.value;
    return count / identities->len;
}

/* The labels that most of MOVED have, and most other series do not. */
static const Labels *typical_labels(const History *history, const GPtrArray *moved)
{
    const Labels *typical = NULL;
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) own = identities_of(moved), all = identities_of(history->trends);
    ARRAY_FOREACH(const Labels, identity, own)
        LABELS_FOREACH(label, identity)
            if (labels_count(typical) < MOST_LABELS &&
                g_hash_table_add(tried, (gpointer)labels_with(NULL, label.key, label.value)) &&
                share_with(own, label) > 0.5 && share_with(all, label) <= 0.5)
                typical = labels_with(typical, label.key, label.value);
    return typical;
}

/* NULL if TRENDS are of several. */
static const Metric *only_metric(const GPtrArray *trends)
{
    const Metric *metric = ((const Trend *)trends->pdata[0])->subject.metric;
    ARRAY_FOREACH(const Trend, trend, trends)
        if (trend->subject.metric->name != metric->name)
            return NULL;
    return metric;
}

static void add_movement(Document *document, const History *history, const Movement *movement)
{
    const Variant *after = movement->after;
    guint count = movement->trends->len;
    g_autoptr(GString) text = g_string_new(after->revision->name);
    if (after->commit && !text_after(after->commit, after->revision->name) &&
        movement->of_difference < count)
        g_string_append_printf(text, " (commit %.11s)", after->commit);
    g_string_append_printf(text, " moved %u series", count);
    const Labels *typical = typical_labels(history, movement->trends);
    if (typical)
        g_string_append_printf(text, ", %s %s", count > 1 ? "mostly" : "with",
                               labels_text(typical));
    const Metric *metric = only_metric(movement->trends);
    if (!isnan(movement->least))
        g_string_append_printf(text, ", by %s", display_change_in(metric, movement->least).text);
    if (movement->most > movement->least)
        g_string_append_printf(text, " to %s", display_change_in(metric, movement->most).text);
    if (movement->worse || movement->better)
        g_string_append_printf(text, ": %u for the worse, %u for the better", movement->worse,
                               movement->better);
    g_string_append_c(text, '.');
    if (movement->of_machine == count)
        g_string_append(text,
                        " The commit is that of the run before, so this is the machine's doing.");
    else if (movement->of_machine)
        g_string_append_printf(
            text, " In %u the commit is that of the run before, so those are the machine's doing.",
            movement->of_machine);
    if (movement->of_difference == count)
        g_string_append_printf(text, " %s.", steps_explain(movement->difference));
    else if (movement->of_difference)
        g_string_append_printf(text, " In %u of them more than the code changed.",
                               movement->of_difference);
    document_add(document, BLOCK_BULLET, "%s", text->str);
}

static void add_drifts(Document *document, const History *history)
{
    guint worse = 0, all = 0;
    ARRAY_FOREACH(const Trend, trend, history->trends)
        for (guint i = trend_first_shown_step(trend); i < trend->steps->len; i++) {
            const ChangePoint *step = trend_step(trend, i);
            all += change_is_drift(step) && !step->note;
            worse += change_is_drift(step) && !step->note && step->verdict == VERDICT_REGRESSION;
        }
    if (all)
        document_add(document, BLOCK_BULLET, "There %s %u drift%s, %u for the worse.",
                     all == 1 ? "is" : "are", all, text_plural(all), worse);
}

void movements_add(Document *document, const History *history)
{
    g_autoptr(GPtrArray) all = gather(history);
    ARRAY_FOREACH(const Movement, movement, all)
        if (movement_index < MOST_REVISIONS)
            add_movement(document, history, movement);
    if (all->len > MOST_REVISIONS)
        document_add(document, BLOCK_BULLET, "%u more revisions moved %u series or fewer.",
                     all->len - MOST_REVISIONS,
                     ((const Movement *)all->pdata[MOST_REVISIONS])->trends->len);
    add_drifts(document, history);
}
