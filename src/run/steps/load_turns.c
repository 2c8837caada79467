#include "run/steps/load_turns.h"

#include "base/file.h"
#include "model/facts.h"
#include "model/own_clock.h"
#include "plan/steps/pgbench.h"
#include "plan/turns.h"

#include <math.h>
#include <signal.h>

static gint64 turn_length(const LoadTurns *load)
{
    return llround(load->thread->context->turns.seconds * G_USEC_PER_SEC);
}

static int seconds_of(const LoadTurns *load)
{
    return ((const PgbenchOptions *)load->step->options)->seconds;
}

LoadTurns *load_turns_begin(StepThread *thread, const Step *step)
{
    step_await_turn(thread);
    gboolean awaits_sleeps = turns_await_sleeps(thread->context->deployment->job, step);
    LoadTurns load = {.thread = thread,
                      .step = step,
                      .sleepers = awaits_sleeps ? connections_new() : NULL,
                      .to_unix = g_get_real_time() - g_get_monotonic_time(),
                      .turn_start = g_get_monotonic_time(),
                      .turns = g_array_new(FALSE, FALSE, sizeof(Turn))};
    load.turn_end = turn_length(&load);
    return g_memdup2(&load, sizeof load);
}

void load_turns_free(LoadTurns *load)
{
    g_clear_pointer(&load->sleepers, connections_free);
    g_array_unref(load->turns);
    g_free(load);
}

static void end_turn(LoadTurns *load, gint64 end)
{
    own_clock_add_turn(load->turns, load->turn_start + load->to_unix, end + load->to_unix);
}

static gint64 own_time(const LoadTurns *load)
{
    gint64 earlier = load->turns->len ? own_clock_at(load->turns, G_MAXINT64) : 0;
    return earlier + g_get_monotonic_time() - load->turn_start;
}

/*
 * Waits for the statements under way, since a sleep would otherwise pass during the pause at no
 * cost. It does not wait for a lock, whose holder may be frozen.
 */
static void finish_statements(const LoadTurns *load, pid_t pgbench)
{
    static const char busy_sql[] =
        "SELECT FROM pg_stat_get_activity(NULL) WHERE application_name = 'pgbench' "
        "AND state = 'active' AND wait_event_type IS DISTINCT FROM 'Lock' "
        "AND wait_event_type IS DISTINCT FROM 'Client'";
    kill(pgbench, SIGSTOP);
    const Deadline *deadline = &load->thread->deadline;
    Target target = step_target(load->thread, load->step);
    for (gint64 since = g_get_monotonic_time();;) {
        g_autoptr(PGresult) busy =
            connections_query(load->sleepers, target, busy_sql, NULL, deadline, NULL);
        if (!busy || PQntuples(busy) == 0 || !deadline_nap(deadline, since, "", NULL))
            return;
    }
}

gint64 load_turns_tick(pid_t pgbench, gpointer data)
{
    g_assert(pgbench > 0);
    LoadTurns *load = data;
    gint64 end = seconds_of(load) * G_TIME_SPAN_SECOND;
    /*
     * -T ends pgbench by the same signal. No pause follows, so its figures end where the last turn
     * does.
     */
    if (own_time(load) >= end) {
        kill(pgbench, SIGALRM);
        return G_TIME_SPAN_SECOND;
    }
    if (own_time(load) >= load->turn_end) {
        if (load->sleepers)
            finish_statements(load, pgbench);
        load->thread->client = pgbench;
        Pause pause = step_await_turn(load->thread);
        load->thread->client = 0;
        end_turn(load, pause.from);
        load->turn_start = pause.to;
        /* A turn that ran over shortens the next, so that all sides end in the same cycle. */
        load->turn_end += turn_length(load);
    }
    return MAX(MIN(load->turn_end, end) - own_time(load), 0);
}

gboolean load_turns_end(LoadTurns *load, const char *path, GError **error)
{
    end_turn(load, g_get_monotonic_time());
    g_autofree char *output = file_read(path, NULL, error);
    if (!output)
        return FALSE;
    g_autoptr(GString) text = g_string_new(output);
    g_string_append_printf(text, TURNS_HEADING "%d s of its own, in these turns:\n",
                           seconds_of(load));
    for (guint i = 0; i < load->turns->len; i++) {
        Turn turn = g_array_index(load->turns, Turn, i);
        g_string_append_printf(text, TURN_LINE "%.6f to %.6f\n", (double)turn.from / G_USEC_PER_SEC,
                               (double)turn.to / G_USEC_PER_SEC);
    }
    return file_write(path, text->str, (gssize)text->len, error);
}
