/*
 * Where the spans begin and end. The servers are read there, so one ends only when an untimed step
 * comes up, and timed steps in a row cost a single pair of readings. Some untimed work is in a span
 * too, since a reading would change a time:
 *
 * - all of a `parallel` that has a stretch;
 * - what precedes a timed `wait`, back to the previous one, since that is what it waits for;
 * - a `wait: caught_up` after a span, which finishes its work.
 */
#include "base/text.h"
#include "model/counters.h"
#include "plan/steps/pgbench.h"
#include "plan/steps/wait.h"
#include "run/steps/step.h"

/*
 * With more spans, reading the servers would take longer than most of the steps, and would cool
 * their caches.
 */
enum { MOST_SPANS = 100 };

/* A unit is a step that is wholly in a span or not: any but an untimed group, which has several. */
struct Spans {
    GHashTable *spanned; /* the units that are inside a span */
    gboolean is_one;
    gboolean is_unread; /* only the queries' spans reach the collectors */
    gboolean is_open;
    Span span;
    double earlier_transactions;
};

static gboolean is_unit(const Step *step)
{
    return !step->children || step->time_metric || step->verb->is_parallel;
}

static void list_units(const Step *step, GPtrArray *units)
{
    if (is_unit(step))
        g_ptr_array_add(units, (gpointer)step);
    else
        ARRAY_FOREACH(const Step, child, step->children)
            list_units(child, units);
}

static gboolean starts_with_wait(const Step *step)
{
    ARRAY_FOREACH(const Step, child, step->children)
        if ((child_index == 0 || step->verb->is_parallel) && starts_with_wait(child))
            return TRUE;
    return step->verb == &wait_verb;
}

/* A suite has spans of its own, and a load begins one after its warm-up. */
static gboolean is_wholly_timed(const Step *unit)
{
    if (unit->time_metric)
        return TRUE;
    if (unit->verb == &pgbench_verb && ((const PgbenchOptions *)unit->options)->warmup)
        return FALSE;
    return !unit->members && step_has_stretch(unit);
}

static gboolean finishes_span(const Spans *spans, const Step *unit, const Step *previous)
{
    return unit->verb == &wait_verb &&
           ((const WaitOptions *)unit->options)->kind == WAIT_CAUGHT_UP && previous &&
           (g_hash_table_contains(spans->spanned, previous) ||
            (previous->verb == &pgbench_verb && !previous->is_background));
}

static void span_what_is_awaited(const Spans *spans, const GPtrArray *units, guint wait)
{
    for (guint i = wait; i-- > 0;) {
        const Step *unit = units->pdata[i];
        if (unit->verb == &wait_verb || unit->members)
            return;
        g_hash_table_add(spans->spanned, (gpointer)unit);
    }
}

static guint count_spans(const Spans *spans, const GPtrArray *units)
{
    guint count = 0;
    gboolean is_open = FALSE;
    ARRAY_FOREACH(const Step, unit, units) {
        gboolean is_spanned = g_hash_table_contains(spans->spanned, unit);
        count += is_spanned && !is_open;
        is_open = is_spanned;
    }
    return count;
}

/* Whether the readings are what the run is for. */
static gboolean must_read(const StepContext *context)
{
    ARRAY_FOREACH(const char, name, context->deployment->job->experiment->primary)
        if (counter_is_of_steps(name))
            return TRUE;
    return run_provenance(context->writer->run)->instrument != NULL;
}

Spans *spans_new(const StepContext *context, const Step *steps)
{
    Spans *spans = g_new0(Spans, 1);
    spans->spanned = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    list_units(steps, units);
    gboolean is_all_timed = !step_has_stretch(steps);
    const Step *previous = NULL;
    ARRAY_FOREACH(const Step, unit, units) {
        if (is_all_timed || is_wholly_timed(unit) || finishes_span(spans, unit, previous))
            g_hash_table_add(spans->spanned, (gpointer)unit);
        if (starts_with_wait(unit) && step_has_stretch(unit))
            span_what_is_awaited(spans, units, unit_index);
        previous = unit;
    }
    spans->is_one = g_hash_table_size(spans->spanned) == units->len;
    spans->is_unread = context->deployment->servers->len > 0 &&
                       count_spans(spans, units) > MOST_SPANS && !must_read(context);
    if (spans->is_unread)
        run_folder_add_note(context->writer,
                            "The timed steps have no counters, since untimed ones come between "
                            "them over %d times. Make a counter primary to have them anyway.",
                            MOST_SPANS);
    return spans;
}

void spans_free(Spans *spans)
{
    g_hash_table_unref(spans->spanned);
    g_free(spans);
}

gboolean spans_are_one(const Spans *spans)
{
    return spans->is_one;
}

static void tell(StepThread *thread, void (*collectors_tell)(Collectors *, const Span *),
                 const Span *span)
{
    gint64 start = g_get_monotonic_time();
    if (thread->context->collectors)
        collectors_tell(thread->context->collectors, span);
    step_discount_since(thread, start);
}

static double transactions_so_far(StepContext *context)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&context->lock);
    return context->transactions;
}

/* NULL unless THREAD is the one that began the steps. */
static Spans *spans_of(const StepThread *thread)
{
    return thread->connections == thread->context->sessions ? thread->context->spans : NULL;
}

/* After a reading, a short statement would mostly time how long its backend takes to wake up. */
static void wake_sessions(StepThread *thread, Connections *sessions)
{
    gint64 start = g_get_monotonic_time();
    ARRAY_FOREACH(const Server, server, thread->context->deployment->servers) {
        g_autoptr(GArray) targets = connections_list(sessions, server);
        for (guint i = 0; i < targets->len; i++)
            connections_execute(sessions, g_array_index(targets, Target, i), "", &thread->deadline,
                                NULL);
    }
    step_discount_since(thread, start);
}

void spans_resume(StepThread *thread, Connections *session)
{
    Spans *spans = spans_of(thread);
    if (!spans || spans->is_open || spans->is_unread)
        return;
    spans->is_open = TRUE;
    spans->span = (Span){.sessions = session};
    spans->earlier_transactions = transactions_so_far(thread->context);
    tell(thread, collectors_begin_span, &spans->span);
    wake_sessions(thread, session);
}

static void end_span(StepThread *thread, Connections *session, gboolean has_failed)
{
    Spans *spans = spans_of(thread);
    if (!spans || !spans->is_open)
        return;
    spans->is_open = FALSE;
    spans->span.sessions = session;
    spans->span.has_failed = has_failed;
    spans->span.transactions = transactions_so_far(thread->context) - spans->earlier_transactions;
    tell(thread, collectors_end_span, &spans->span);
}

void spans_begin(StepThread *thread)
{
    spans_resume(thread, thread->connections);
}

void spans_end(StepThread *thread, gboolean has_failed)
{
    end_span(thread, thread->connections, has_failed);
}

void spans_pause(StepThread *thread, Connections *session)
{
    end_span(thread, session, FALSE);
}

/* A program may want every connection slot, and a database cannot be copied or dropped in use. */
static gboolean needs_server_to_itself(const Step *step)
{
    ARRAY_FOREACH(const Step, child, step->children)
        if (needs_server_to_itself(child))
            return TRUE;
    if (step->children || step->members || step->verb == &check_verb || step->verb == &wait_verb)
        return FALSE;
    return step->verb != &sql_verb || step->sql_files || text_says(step->text, "\\bDATABASE\\b");
}

static void make_way(Collectors *collectors, const Span *span G_GNUC_UNUSED)
{
    collectors_make_way(collectors);
}

void spans_make_way(StepThread *thread, const Step *step)
{
    if (spans_of(thread) && needs_server_to_itself(step))
        tell(thread, make_way, NULL);
}

void spans_enter_step(StepThread *thread, const Step *step)
{
    const Spans *spans = spans_of(thread);
    if (!spans || thread->is_in_span || !is_unit(step))
        return;
    thread->is_in_span = g_hash_table_contains(spans->spanned, step);
    if (thread->is_in_span)
        spans_begin(thread);
    else
        spans_end(thread, FALSE);
    spans_make_way(thread, step);
}

void spans_begin_query(StepThread *thread, Span *span)
{
    span->sessions = thread->connections;
    tell(thread, collectors_begin_span, span);
}

void spans_end_query(StepThread *thread, const Span *span)
{
    tell(thread, collectors_end_span, span);
}
