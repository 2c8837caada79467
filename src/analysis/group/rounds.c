#include "analysis/group/rounds.h"

/* A user's table may number its rounds too, but does not say in what order they ran. */
static gboolean is_scheduled(const Run *run)
{
    return run->round && run_details(run)->sequence && run_details(run)->session;
}

static guint attempt_hash(gconstpointer data)
{
    const Run *run = data;
    return (g_direct_hash(run->variant) * 31 + g_direct_hash(run->labels)) * 31 + (guint)run->round;
}

static gboolean attempt_equal(gconstpointer a, gconstpointer b)
{
    const Run *x = a, *y = b;
    return x->variant == y->variant && x->labels == y->labels && x->round == y->round &&
           x->machine == y->machine;
}

guint rounds_drop_replaced(GPtrArray *runs)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(attempt_hash, attempt_equal);
    ARRAY_FOREACH(Run, run, runs) {
        if (!is_scheduled(run) || !run_is_ok(run))
            continue;
        const Run *known = g_hash_table_lookup(latest, run);
        if (!known || known->details->sequence < run->details->sequence)
            g_hash_table_add(latest, run);
    }
    if (g_hash_table_size(latest) == 0)
        return 0;
    guint kept = 0, all = runs->len;
    for (guint i = 0; i < all; i++) {
        Run *run = runs->pdata[i];
        const Run *last =
            is_scheduled(run) && run_is_ok(run) ? g_hash_table_lookup(latest, run) : run;
        if (last == run || last->details->sequence == run->details->sequence)
            runs->pdata[kept++] = run;
    }
    g_ptr_array_set_size(runs, (int)kept);
    return all - kept;
}

static guint round_hash(gconstpointer data)
{
    const Run *run = data;
    return g_direct_hash(run_details(run)->session) * 31 + (guint)run->round;
}

static gboolean round_equal(gconstpointer a, gconstpointer b)
{
    const Run *x = a, *y = b;
    return x->round == y->round && run_details(x)->session == run_details(y)->session;
}

const Side *rounds_shared_with(const Side *side, const Side *other, Criteria criteria)
{
    if (!side->in_rounds || !side->has_details)
        return side;
    g_autoptr(GHashTable) rounds = g_hash_table_new(round_hash, round_equal);
    for (guint i = 0; i < side_count(other); i++)
        g_hash_table_add(rounds, (gpointer)side_observation(other, i)->run);
    Side *shared = side_new(side->arena, side->name, side_count(side));
    for (guint i = 0; i < side_count(side); i++) {
        const Observation *one = side_observation(side, i);
        if (!is_scheduled(one->run) || g_hash_table_contains(rounds, one->run))
            side_add(shared, one->run, one->value);
    }
    if (side_count(shared) == 0 || side_count(shared) == side_count(side))
        return side;
    side_summarise(shared, criteria);
    return shared;
}
