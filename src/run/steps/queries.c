/*
 * The queries step. Each file has a session of its own, and each execution is rolled back, so that
 * all of them start from the same data.
 */
#include "plan/steps/queries.h"
#include "process/activity.h"
#include "run/steps/suite.h"
#include "stats/sample.h"

#include <math.h>

enum { PLANNINGS = 3 }; /* of which the median is the planning time */
enum { MOST_SAMPLED_EXECUTIONS = 20000 };

/* One file's executions. */
typedef struct {
    StepThread *thread;
    const Step *step;
    const QueriesOptions *options;
    const SqlFile *file;
    QueryParts parts;
    SqlOrdering ordering;
    char *renewal; /* see sql_renewal() */
    gboolean writes;
    Connections *connections;
    Target target;
    Deadline deadline; /* of the latest statement */

    GArray *times;     /* double, in milliseconds */
    json_t *starved;   /* for each of those, as from starvation_end() */
    json_t *plans;     /* for each of the times if it writes, since dead rows can change a plan */
    GArray *plannings; /* double, in milliseconds */
    double planning_ms;
    RowHash rows; /* of the first execution */
    Span span;    /* its `query` is NULL unless it is open */
    gboolean has_result, is_unsteady;
} Trial;

static void trial_clear(Trial *trial)
{
    sql_ordering_clear(&trial->ordering);
    g_free(trial->renewal);
    connections_free(trial->connections);
    g_array_unref(trial->times);
    g_array_unref(trial->plannings);
    json_decref(trial->starved);
    json_decref(trial->plans);
    row_hash_clear(&trial->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static const Deadline *allow_statements(Trial *trial, int count)
{
    trial->deadline = deadline_new(&trial->thread->deadline, suite_patience(trial->options, count));
    return &trial->deadline;
}

static PGresult *ask(Trial *trial, Request request, GError **error)
{
    return connections_send(trial->connections, trial->target, &request, allow_statements(trial, 1),
                            error);
}

static gboolean tell(Trial *trial, const char *sql, GError **error)
{
    g_autoptr(PGresult) result = ask(trial, (Request){.sql = sql}, error);
    return result != NULL;
}

/* NULL if the session is lost, as the next statement will say. */
static const PGconn *connection_of(Trial *trial)
{
    return connections_open(trial->connections, trial->target, allow_statements(trial, 1), NULL);
}

static void drop_row(const Row *row G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

/* Its rows go to HASH, which may be NULL. */
static PGresult *run_statement(Trial *trial, const SqlStatement *statement, RowHash *hash,
                               GError **error)
{
    Request request = {.sql = statement->text,
                       .input = statement->data,
                       .take_row = hash ? row_hash_add_row : drop_row,
                       .take_line = hash ? row_hash_add_line : NULL,
                       .data = hash};
    PGresult *result = ask(trial, request, error);
    if (!result)
        g_prefix_error(error, "%s:%d: ", trial->file->name, statement->line);
    return result;
}

static gboolean open_session(Trial *trial, GError **error)
{
    g_autofree char *sql = suite_timeouts_sql(trial->options);
    return tell(trial, sql, error);
}

static gboolean begin_and_set_up(Trial *trial, GError **error)
{
    if (!tell(trial, "BEGIN", error))
        return FALSE;
    ARRAY_FOREACH(const SqlStatement, statement, trial->file->statements) {
        if (statement == trial->parts.query)
            break;
        g_autoptr(PGresult) result = run_statement(trial, statement, NULL, error);
        if (!result)
            return FALSE;
    }
    return TRUE;
}

/* For what is sent on behalf of the query, so that a failure names the query's line. */
static gboolean tell_for_query(Trial *trial, const char *sql, GError **error)
{
    if (tell(trial, sql, error))
        return TRUE;
    g_prefix_error(error, "%s:%d: ", trial->file->name, trial->parts.query->line);
    return FALSE;
}

/* Does what the executions share. */
static gboolean prepare(Trial *trial, GError **error)
{
    if (trial->parts.repeats_setup)
        return TRUE;
    return begin_and_set_up(trial, error) &&
           tell_for_query(trial, queries_release_indexes_sql, error);
}

/* After a change of turn, these round trips also wait for the server to wake up. */
static gboolean begin_execution(Trial *trial, GError **error)
{
    if (trial->parts.repeats_setup)
        return begin_and_set_up(trial, error);
    return tell(trial, "SAVEPOINT pgverdict", error) &&
           (!*trial->renewal || tell_for_query(trial, trial->renewal, error));
}

static gboolean undo_execution(Trial *trial, GError **error)
{
    return tell(
        trial, trial->parts.repeats_setup ? "ROLLBACK" : "ROLLBACK TO pgverdict; RELEASE pgverdict",
        error);
}

/* Sets *PLAN to the one that an execution would have now, unless the statement has none. */
static gboolean explain(Trial *trial, const char *options, char **plan, GError **error)
{
    if (!begin_execution(trial, error))
        return FALSE;
    g_autofree char *sql =
        g_strdup_printf("EXPLAIN (COSTS OFF, %s) %s", options, trial->parts.query->text);
    g_autoptr(PGresult) result = ask(trial, (Request){.sql = sql, .may_fail = TRUE}, NULL);
    if (result) {
        GString *text = g_string_new(NULL);
        for (int row = 0; row < PQntuples(result); row++)
            g_string_append_printf(text, "%s%s", row ? "\n" : "", PQgetvalue(result, row, 0));
        *plan = g_string_free(text, FALSE);
    }
    return undo_execution(trial, error);
}

/* The same in JSON, which also adds to the planning times. */
static gboolean explain_tree(Trial *trial, char **tree, GError **error)
{
    if (!explain(trial, "SUMMARY, FORMAT JSON", tree, error))
        return FALSE;
    g_autoptr(json_t) plans = *tree ? json_loads(*tree, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    /* Rules can make several statements of one. */
    double milliseconds = 0;
    JSON_FOREACH(plan, plans)
        milliseconds += json_get_number(plan, "Planning Time");
    if (json_array_size(plans) > 0 && !isnan(milliseconds))
        g_array_append_val(trial->plannings, milliseconds);
    return TRUE;
}

/* NaN for a statement that has no plan. */
static double time_planning(Trial *trial)
{
    GArray *plannings = trial->plannings;
    for (guint done = plannings->len; done > 0 && done < PLANNINGS; done++) {
        g_autofree char *tree = NULL;
        if (!explain_tree(trial, &tree, NULL))
            break;
    }
    return plannings->len
               ? sample_median_unsorted((const double *)(gpointer)plannings->data, plannings->len)
               : NAN;
}

/* Adds to the trial's plans, with an empty object for a statement that has none. */
static gboolean take_plan(Trial *trial, GError **error)
{
    g_autofree char *plan = NULL, *tree = NULL;
    if (!explain(trial, "FORMAT TEXT", &plan, error) ||
        (plan && !explain_tree(trial, &tree, error)))
        return FALSE;
    json_array_append_new(trial->plans,
                          tree ? json_pack("{so so}", PART_PLAN, json_from_text(plan),
                                           PART_PLAN_SHAPE, json_from_text(plan_shape_hash(tree)))
                               : json_object());
    return TRUE;
}

/* In the span of a timed group or a parallel, a query has none of its own. */
static void begin_span(Trial *trial)
{
    if (trial->span.query || trial->thread->is_in_span)
        return;
    trial->span = (Span){.suite = trial->step,
                         .query = queries_label(trial->file),
                         .server = trial->target.server,
                         .query_session = trial->connections};
    spans_begin_query(trial->thread, &trial->span);
}

static void end_span(Trial *trial, gboolean has_failed)
{
    trial->span.has_failed = has_failed;
    if (trial->span.query)
        spans_end_query(trial->thread, &trial->span);
    trial->span.query = NULL;
}

/* NUMBER counts executions from 0, and the warm-ups come first. */
static gboolean execute(Trial *trial, int number, GError **error)
{
    gboolean is_timed = number >= trial->options->warmup;
    if (is_timed && trial->writes && !take_plan(trial, error))
        return FALSE;
    if (is_timed)
        begin_span(trial);
    Starvation starvation =
        starvation_prepare(trial->thread, trial->target.server, connection_of(trial));
    if (!begin_execution(trial, error))
        return FALSE;
    g_auto(RowHash) later = {0};
    RowHash *rows = number == 0 ? &trial->rows : &later;
    Stretch stretch = {.step = trial->step, .query = queries_label(trial->file)};
    if (is_timed)
        step_begin_stretch(trial->thread, &stretch);

    starvation_start(&starvation);
    gint64 start = g_get_monotonic_time();
    g_autoptr(PGresult) result = run_statement(trial, trial->parts.query, rows, error);
    double milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
    if (is_timed && result)
        json_array_append_new(trial->starved, json_real(starvation_end(&starvation, milliseconds)));
    if (is_timed)
        step_end_stretch(trial->thread, &stretch);
    if (!result)
        return FALSE;

    if (is_timed)
        g_array_append_val(trial->times, milliseconds);
    trial->span.executions += is_timed;
    trial->has_result = row_hash_add_last(rows, result);
    trial->is_unsteady |= rows->rows != trial->rows.rows || rows->low != trial->rows.low;
    return undo_execution(trial, error);
}

static gboolean lacks_time(const Trial *trial)
{
    double milliseconds = 0;
    for (guint i = 0; i < trial->times->len; i++)
        milliseconds += g_array_index(trial->times, double, i);
    return milliseconds < 1000 * trial->thread->context->query_seconds;
}

/*
 * One span has all the timed executions, unless a plan is taken between them. An instrument that
 * samples gets more of them, but not of a write, whose dead rows would differ between the sides.
 */
static gboolean execute_in_turn(Trial *trial, int number, GError **error)
{
    gboolean is_last = number + 1 == trial->options->warmup + trial->options->repeat;
    gboolean is_ok = execute(trial, number, error);
    while (is_ok && is_last && !trial->writes && trial->times->len < MOST_SAMPLED_EXECUTIONS &&
           lacks_time(trial))
        is_ok = execute(trial, ++number, error);
    if (!is_ok || is_last || trial->writes)
        end_span(trial, !is_ok);
    return is_ok;
}

static void add_result(Trial *trial, json_t *entry)
{
    if (trial->is_unsteady) {
        json_object_set_new(entry, PART_UNSTEADY, json_true());
        return;
    }
    if (!begin_execution(trial, NULL))
        return;
    ResultHash result = {0};
    result_hash_add(&result, &trial->rows, &trial->ordering,
                    (Session){trial->connections, trial->target, allow_statements(trial, 3)});
    g_autoptr(json_t) facts = labels_to_json(result_hash_facts(&result));
    json_object_update(entry, facts);
    json_object_set_new(entry, PART_ROWS, json_integer(trial->rows.rows));
}

/* The index of the execution that the query's figure comes from. */
static guint find_median(const GArray *times)
{
    const double *values = (const double *)(gpointer)times->data;
    double median = sample_median_unsorted(values, times->len);
    guint nearest = 0;
    for (guint i = 1; i < times->len; i++)
        if (fabs(values[i] - median) < fabs(values[nearest] - median))
            nearest = i;
    return nearest;
}

/*
 * This comes after the timed executions, which it would otherwise warm up. If it fails, their times
 * still count.
 */
static void inspect(Trial *trial, json_t *entry)
{
    json_t *times = json_array();
    for (guint i = 0; i < trial->times->len; i++)
        json_array_append_new(times, json_real(g_array_index(trial->times, double, i)));
    json_object_set_new(entry, "milliseconds", times);
    suite_add_starved(entry, trial->starved);
    if (!trial->writes && !take_plan(trial, NULL))
        return;
    json_object_update(entry,
                       json_array_get(trial->plans, trial->writes ? find_median(trial->times) : 0));
    const StepContext *context = trial->thread->context;
    if (context->is_measured && !run_provenance(context->writer->run)->instrument)
        trial->planning_ms = time_planning(trial);
    if (trial->has_result)
        add_result(trial, entry);
    /*
     * Roll back before closing, or the next query could run while the server is still undoing this
     * one.
     */
    if (connections_in_transaction(trial->connections, trial->target))
        tell(trial, "ROLLBACK", NULL);
}

/*
 * The set-up, each execution and the inspection have a turn each, so that an execution always
 * follows one of another side. A query that has failed passes its turns, to keep the sides in step.
 */
static gboolean take_turns(Trial *trial, json_t *entry, GError **failure, GError **error)
{
    int executions = trial->options->warmup + trial->options->repeat;
    for (int turn = -1; turn <= executions; turn++) {
        step_await_turn(trial->thread);
        if (*failure)
            continue;
        if (turn < 0 && !open_session(trial, error))
            return FALSE;
        if (turn < 0)
            prepare(trial, failure);
        else if (turn < executions)
            execute_in_turn(trial, turn, failure);
        else
            inspect(trial, entry);
        if (!deadline_check(&trial->deadline, trial->file->name, error))
            return FALSE;
    }
    return TRUE;
}

/* Fills in ENTRY. Fails only for what is no fault of the query's, such as an interruption. */
static gboolean try_file(StepThread *thread, const Step *step, const SqlFile *file, json_t *entry,
                         GError **error)
{
    activity_set(text_intern("query %s", queries_label(file)));
    QueryParts parts = queries_parts(file);
    g_auto(Trial) trial = {
        .thread = thread,
        .step = step,
        .options = step->options,
        .file = file,
        .parts = parts,
        .ordering = sql_ordering(parts.query, file->statements),
        .renewal = sql_renewal(parts.query, file->statements),
        .writes = sql_has_word(parts.query, WORDS("insert", "update", "delete", "merge")),
        .connections = connections_fork(thread->connections, queries_label(file)),
        .target = step_target(thread, step),
        .times = g_array_new(FALSE, FALSE, sizeof(double)),
        .plannings = g_array_new(FALSE, FALSE, sizeof(double)),
        .planning_ms = NAN,
        .starved = json_array(),
        .plans = json_array()};
    result_hash_watch(&trial.rows, &trial.ordering);
    g_autoptr(GError) failure = NULL;
    gboolean is_done = take_turns(&trial, entry, &failure, error);
    end_span(&trial, TRUE);
    if (!is_done)
        return FALSE;
    if (!failure && thread->context->collectors)
        collectors_pass_query(thread->context->collectors,
                              &(Stretch){.step = step, .query = queries_label(file)},
                              trial.planning_ms);
    g_autofree char *warnings = connections_take_warnings(trial.connections, NULL);
    if (warnings)
        run_folder_add_note(thread->context->writer, "The server warned in %s: %.200s.", file->name,
                            warnings);
    return !failure || suite_keep_failure(thread, entry, failure, error);
}

static gboolean run_queries(StepThread *thread, const Step *step, GError **error)
{
    if (!step_save_settings(thread, error))
        return FALSE;
    g_autoptr(json_t) entries = json_array();
    ARRAY_FOREACH(const SqlFile, file, step->sql_files) {
        json_t *entry = json_pack("{so}", "query", json_from_text(queries_label(file)));
        json_array_append_new(entries, entry);
        if (!try_file(thread, step, file, entry, error))
            return FALSE;
    }
    return suite_write_results(thread, step, entries, error);
}

const Action queries_action = {.verb = &queries_verb,
                               .run = run_queries,
                               .timeout = suite_no_timeout,
                               .has_clock = TRUE,
                               .has_stretches = TRUE};
