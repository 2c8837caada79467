#include "reports/sections/profiles.h"

#include "base/number.h"
#include "base/text.h"
#include "model/counters.h"

#include <math.h>

enum { MAIL_FUNCTIONS = 5, MAIL_PAIRS = 3, EVENTS_NAMED = 4 };

const char *profiles_title(const ProfilePair *pair)
{
    return text_intern("%s against %s%s%s%s%s", pair->variants[1], pair->variants[0],
                       pair->labels ? " with " : "", labels_text(pair->labels),
                       *pair->node ? " on " : "", pair->node);
}

static void add_both(Table *table, double before, double after, int decimals)
{
    table_add_printf(table, "%s -> %s", number_fixed(before, decimals).text,
                     number_fixed(after, decimals).text)
        ->kind = CELL_NUMBER;
}

/* How a pair's CPU times are shown. */
typedef struct {
    const char *unit;
    double microseconds; /* in one `unit` */
    int decimals;
} TimeUnit;

static TimeUnit time_unit_of(const ProfilePair *pair)
{
    double whole = profile_pair_microseconds(pair, 0, 100);
    TimeUnit shown = whole < 10000 ? (TimeUnit){"us", 1} : (TimeUnit){"ms", 1000};
    whole /= shown.microseconds;
    shown.decimals = whole < 100 ? 2 : whole < 1000;
    return shown;
}

static const char *describe_cost(const ProfilePair *pair, TimeUnit shown)
{
    const char *work = pair->profiles[0]->unit ? pair->profiles[0]->unit : "transaction";
    double before = profile_pair_microseconds(pair, 0, 100) / shown.microseconds;
    double after = profile_pair_microseconds(pair, 1, 100) / shown.microseconds;
    return text_intern(" (CPU %s %s: %s %s -> %s %s)", *work == 'e' ? "an" : "a", work,
                       number_fixed(before, shown.decimals).text, shown.unit,
                       number_fixed(after, shown.decimals).text, shown.unit);
}

void profiles_add_table(Document *document, const ProfilePair *pair, guint most)
{
    gboolean has_cost =
        isfinite(profile_pair_microseconds(pair, 0, 100) + profile_pair_microseconds(pair, 1, 100));
    TimeUnit shown = time_unit_of(pair);
    const char *end = profile_pair_can_tell(pair)
                          ? ". No function moved by more than noise explains."
                          : ". That is too few to tell which function moved, if any.";
    document_add(document, BLOCK_PARAGRAPH, "%s, from %.0f and %.0f samples%s%s",
                 profiles_title(pair), pair->profiles[1]->samples, pair->profiles[0]->samples,
                 has_cost ? describe_cost(pair, shown) : "", pair->moves->len ? ":" : end);
    if (pair->moves->len == 0)
        return;
    Table *table = table_with_columns(
        has_cost ? WORDS("function", "self, %", "total, %", text_intern("total, %s", shown.unit))
                 : WORDS("function", "self, %", "total, %"));
    for (guint column = 0; column < table->columns->len; column++) {
        g_array_index(table->columns, Column, column).is_key = column == 0;
        g_array_index(table->columns, Column, column).aligns_right = column > 0;
    }
    for (guint i = 0; i < MIN(pair->moves->len, most); i++) {
        const FunctionMove *move = &g_array_index(pair->moves, FunctionMove, i);
        table_add_text(table, move->name);
        add_both(table, move->self[0], move->self[1], 1);
        add_both(table, move->total[0], move->total[1], 1);
        if (has_cost)
            table_add_cell(table,
                           number_signed((profile_pair_microseconds(pair, 1, move->total[1]) -
                                          profile_pair_microseconds(pair, 0, move->total[0])) /
                                             shown.microseconds,
                                         shown.decimals)
                               .text,
                           CELL_NUMBER);
    }
    document_add_table(document, table);
}

typedef struct {
    const char *name;
    double sum;
} Event;

static int commonest_first(gconstpointer a, gconstpointer b)
{
    double difference = ((const Event *)b)->sum - ((const Event *)a)->sum;
    return (difference > 0) - (difference < 0);
}

static void add_waits_of(Document *document, const Study *study, const char *side, const char *node)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new(), events = g_ptr_array_new_with_free_func(g_free);
    double runs = 0;
    ARRAY_FOREACH(const Run, run, study->runs) {
        if (!run_is_ok(run) || run_details(run)->part || study_side_of(study, run) != side ||
            !counter_has_waits(run, node))
            continue;
        runs++;
        FIGURES_FOREACH(figure, run) {
            const char *name = text_after(figure->metric->name, WAIT_EVENT_PREFIX);
            if (!name || figure->node != node)
                continue;
            guint index = array_add_once(names, name);
            if (index == events->len)
                g_ptr_array_add(events, g_memdup2(&(Event){.name = name}, sizeof(Event)));
            ((Event *)events->pdata[index])->sum += figure->value;
        }
    }
    array_sort(events, commonest_first);
    g_autoptr(GString) text = g_string_new(NULL);
    ARRAY_FOREACH(const Event, event, events)
        if (event_index < EVENTS_NAMED)
            g_string_append_printf(text, "%s%s %.0f%%", event_index ? ", " : "", event->name,
                                   event->sum / runs);
    if (events->len)
        document_add(document, BLOCK_BULLET, "%s%s%s: %s", side, *node ? " on " : "", node,
                     text->str);
}

void profiles_add_waits(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    ARRAY_FOREACH(const GroupCell, cell, study->grouping->cells)
        if (text_equal(cell->subject.metric->name, WAIT_SAMPLES_METRIC))
            array_add_once(nodes, cell->subject.node);
    if (nodes->len)
        document_add(document, BLOCK_PARAGRAPH,
                     "Where the busy processes were in the timed steps, on average over all runs:");
    ARRAY_FOREACH(const char, node, nodes)
        ARRAY_FOREACH(const char, side, study->sides)
            add_waits_of(document, study, side, node);
}

static int telling_first(gconstpointer a, gconstpointer b)
{
    return (((const ProfilePair *)b)->moves->len > 0) - (((const ProfilePair *)a)->moves->len > 0);
}

void profiles_add_section(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) pairs = profiles_of_study(study);
    array_sort(pairs, telling_first);
    ARRAY_FOREACH(const ProfilePair, pair, pairs)
        if (pair_index < MAIL_PAIRS)
            profiles_add_table(document, pair, MAIL_FUNCTIONS);
    if (pairs->len)
        document_add(document, BLOCK_NOTE,
                     "From further runs under perf, which count for no verdict.%s",
                     pairs->len > MAIL_PAIRS ? " \"pgverdict profile\" has more cases." : "");
    profiles_add_waits(document, study);
}
