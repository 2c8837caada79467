#include "schedule/round_order.h"

#include "model/facts.h"

/*
 * A Latin square of SIZE rows, after Williams: each job takes each place once. Its first row is
 * 0, 1, SIZE - 1, 2, ..., and half a turn of that is its reverse, or nearly so for an odd size.
 * Rows come in such pairs, so that a square that is left unfinished is fair too.
 */
static guint square_at(guint size, guint row, guint place)
{
    guint first_row = place % 2 ? (place + 1) / 2 : size - place / 2;
    guint turn = row / 2 + row % 2 * ((size + 1) / 2);
    return (first_row + turn) % size;
}

GPtrArray *round_order_shuffle(const GPtrArray *jobs, const Labels *labels, guint32 seed, int nth)
{
    g_autoptr(GRand) random =
        g_rand_new_with_seed_array((guint32[]){seed, g_str_hash(labels_text(labels)), nth}, 3);
    GPtrArray *order = g_ptr_array_copy((GPtrArray *)jobs, NULL, NULL);
    for (guint i = order->len; i > 1; i--) {
        gint32 chosen = g_rand_int_range(random, 0, (gint32)i);
        gpointer last = order->pdata[i - 1];
        order->pdata[i - 1] = order->pdata[chosen];
        order->pdata[chosen] = last;
    }
    return order;
}

/* The jobs are dealt to the square afresh each time that all its rows have been used. */
GPtrArray *round_order_balance(const GPtrArray *jobs, const Labels *labels, guint32 seed,
                               guint earlier)
{
    guint size = jobs->len;
    GPtrArray *order = g_ptr_array_new();
    if (size == 0)
        return order;
    g_autoptr(GPtrArray) dealt = round_order_shuffle(jobs, labels, seed, (int)(earlier / size) + 1);
    for (guint place = 0; place < size; place++)
        g_ptr_array_add(order, dealt->pdata[square_at(size, earlier % size, place)]);
    return order;
}

static gboolean have_same_jobs(const Backlog *backlog, const RoundBlock *block, int a, int b)
{
    ARRAY_FOREACH(const Job, job, block->jobs)
        if (backlog_wants(backlog, job, a) != backlog_wants(backlog, job, b))
            return FALSE;
    return TRUE;
}

static GPtrArray *round_order(const Backlog *backlog, const RoundBlock *block, guint32 seed,
                              int round)
{
    g_assert(round >= 1);
    if (!backlog_rounds(backlog, block).is_followed_up)
        return round_order_balance(block->jobs, block->labels, seed, round - 1);

    /* Where a variant came late, the rounds of the same jobs are balanced among themselves. */
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    ARRAY_FOREACH(Job, job, block->jobs)
        if (backlog_wants(backlog, job, round))
            g_ptr_array_add(jobs, job);
    guint earlier = 0;
    for (int other = 1; other < round; other++)
        earlier += have_same_jobs(backlog, block, other, round);
    return round_order_balance(jobs, block->labels, seed, earlier);
}

GPtrArray *round_order_of_lacking(const Execution *execution, const RoundBlock *block, int round)
{
    const Backlog *backlog = execution->backlog;
    guint32 seed = revision_count(execution->revision, FACT_SEED);
    g_autoptr(GPtrArray) jobs = round_order(backlog, block, seed, round);
    for (guint i = jobs->len; i-- > 0;)
        if (!backlog_lacks(backlog, jobs->pdata[i], round))
            g_ptr_array_remove_index(jobs, i);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    ARRAY_FOREACH(Job, job, jobs) {
        if (job_index % execution_together(block) == 0)
            g_ptr_array_add(groups, g_ptr_array_new());
        g_ptr_array_add(groups->pdata[groups->len - 1], job);
    }
    return groups;
}
