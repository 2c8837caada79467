/*
 * Two correct builds may give tied rows in another order, and under a LIMIT other tied rows. So the
 * `order` is a hash of what the ties leave alone. Where the sort keys are columns of the result,
 * that is the sequence of the keys, and under a LIMIT also the set of rows before the last tie.
 *
 * Otherwise a client cannot tell which rows are tied, and the query runs again with every column as
 * a further key. That leaves one right answer, whose hash is the `order`. More keys can mean
 * another plan, so the rows of the query itself are checked too, with the help of a run with the
 * further keys descending. Wherever the first N rows of the ascending and the descending answer are
 * the same set, no tie spans that place, and so the query's own first N rows must be that set as
 * well. If they are not, the `order` says so.
 */
#include "run/postgres/result_hash.h"

#include "base/text.h"
#include "model/results.h"

static gboolean try_to(Session session, Request request)
{
    request.may_fail = TRUE;
    g_autoptr(PGresult) result =
        connections_send(session.connections, session.target, &request, session.deadline, NULL);
    return result != NULL;
}

/* Fails for a query that writes, or that has a column of a type without an order, such as json. */
static gboolean break_ties(Session session, const SqlOrdering *ordering, int columns,
                           const char *direction, RowHash *answer)
{
    g_autoptr(GString) sql = g_string_new(ordering->head);
    for (int column = 1; column <= columns; column++)
        g_string_append_printf(sql, ", %d %s", column, direction);
    g_string_append_printf(sql, " %s", ordering->tail);

    gboolean is_nested = connections_in_transaction(session.connections, session.target);
    const char *begin =
        is_nested ? "SAVEPOINT pgverdict_order; SET TRANSACTION READ ONLY" : "BEGIN READ ONLY";
    const char *end =
        is_nested ? "ROLLBACK TO pgverdict_order; RELEASE pgverdict_order" : "ROLLBACK";
    row_hash_start_trace(answer, NULL);
    if (!try_to(session, (Request){.sql = begin}))
        return FALSE;
    gboolean is_answered =
        try_to(session, (Request){.sql = sql->str, .take_row = row_hash_add_row, .data = answer});
    return try_to(session, (Request){.sql = end}) && is_answered;
}

static gboolean differs_beyond_ties(const GArray *own, const GArray *ascending,
                                    const GArray *descending)
{
    for (guint n = 0; n < MIN(own->len, MIN(ascending->len, descending->len)); n++) {
        RowPrefix expected = g_array_index(ascending, RowPrefix, n);
        if (g_array_index(descending, RowPrefix, n).exact == expected.exact &&
            g_array_index(own, RowPrefix, n).as_sorted != expected.as_sorted)
            return TRUE;
    }
    return FALSE;
}

/*
 * The query runs again even if it had no ties, or the two sides' counters could differ for that
 * reason alone.
 */
static gboolean find_order(const RowHash *own, const SqlOrdering *ordering, Session session,
                           guint64 *order)
{
    g_auto(RowHash) ascending = {0}, again = {0}, descending = {0};
    /* A key such as random() leaves no right answer. */
    if (!break_ties(session, ordering, own->columns, "ASC", &ascending) ||
        !break_ties(session, ordering, own->columns, "ASC", &again) ||
        again.sequence != ascending.sequence)
        return FALSE;
    *order = ascending.sequence;
    /* An OFFSET may start within a tie, and then equal sets show nothing. */
    if (ordering->has_offset)
        return TRUE;
    if (!break_ties(session, ordering, own->columns, "DESC", &descending))
        return FALSE;
    if (differs_beyond_ties(own->trace, ascending.trace, descending.trace))
        *order = ~*order;
    return TRUE;
}

void result_hash_watch(RowHash *rows, const SqlOrdering *ordering)
{
    /*
     * OFFSET and DISTINCT ON also choose among tied rows before the last tie, which the keys do not
     * show.
     */
    gboolean do_keys_tell = !ordering->has_offset && !ordering->has_distinct_on;
    if (ordering->head)
        row_hash_start_trace(rows, do_keys_tell ? ordering->keys : NULL);
}

static gboolean is_cut_short(const RowHash *rows, const SqlOrdering *ordering)
{
    return rows->columns > 0 && rows->rows >= ordering->cut_at;
}

static gboolean is_ordered(const RowHash *rows, const SqlOrdering *ordering)
{
    return ordering->head && rows->columns > 0 && (rows->rows >= 2 || is_cut_short(rows, ordering));
}

gboolean result_hash_runs_again(const ResultHash *hash, const RowHash *rows,
                                const SqlOrdering *ordering)
{
    return is_ordered(rows, ordering) && !rows->key_columns && !hash->has_lost_order;
}

void result_hash_add(ResultHash *hash, const RowHash *rows, const SqlOrdering *ordering,
                     Session session)
{
    gboolean is_cut = is_cut_short(rows, ordering);
    hash->has_count = TRUE;
    hash->rows.rows += rows->rows;
    if (!is_cut) {
        hash->has_rows = TRUE;
        hash->rows.low += rows->low;
        hash->rows.high += rows->high;
    }
    if (!is_ordered(rows, ordering))
        return;
    guint64 order = 0;
    hash->has_order = TRUE;
    if (rows->key_columns)
        order = rows->sequence + (is_cut ? rows->settled : 0);
    else if (!hash->has_lost_order)
        hash->has_lost_order = !find_order(rows, ordering, session, &order);
    hash->order += order;
}

const Labels *result_hash_facts(const ResultHash *hash)
{
    const Labels *facts = NULL;
    if (hash->has_count)
        facts = labels_with(facts, PART_ROWS, text_intern("%" G_GINT64_FORMAT, hash->rows.rows));
    if (hash->has_rows)
        facts = labels_with(facts, PART_RESULT, row_hash_text(&hash->rows));
    if (hash->has_order && !hash->has_lost_order)
        facts =
            labels_with(facts, PART_ORDER, text_intern("%016" G_GINT64_MODIFIER "x", hash->order));
    return facts;
}
