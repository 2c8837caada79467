/* The pgbench step, and the call of pgbench that init shares. */
#include "plan/steps/pgbench.h"
#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "plan/steps/init.h"
#include "run/postgres/conninfo.h"
#include "run/postgres/replication.h"
#include "run/steps/load_turns.h"
#include "run/steps/paused_logs.h"
#include "run/steps/watching.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { GRACE_SECONDS = 600 };

/* A counted load is ten times the one before, unless that took this much longer than the first. */
enum { LOAD_GROWTH = 10, LONG_LOAD_SECONDS = 10 };

static char **client_environment(const StepThread *thread, Target target)
{
    char **environment = target.server->data
                             ? g_strdupv(thread->context->deployment->workspace->environment)
                             : g_get_environ();
    return target_export(target, environment);
}

/* The connection goes by environment, where no password shows in the list of processes. */
static gboolean call_pgbench(const StepThread *thread, const Step *step, const GPtrArray *arguments,
                             const char *output_path, const char *options, LoadTurns *turns,
                             GError **error)
{
    const StepContext *context = thread->context;
    g_autoptr(GPtrArray) argv = text_array(WORDS(context->pgbench));
    g_ptr_array_extend(argv, (GPtrArray *)arguments, NULL, NULL);
    g_autofree char *conninfo = target_format_conninfo(step_target(thread, step));
    g_autofree char *rest = conninfo_unexported(conninfo);
    if (rest)
        g_ptr_array_add(argv, rest);
    g_ptr_array_add(argv, NULL);
    g_auto(GStrv) environment = client_environment(thread, step_target(thread, step));
    if (options)
        environment = g_environ_setenv(environment, "PGOPTIONS", options, TRUE);
    g_autofree char *name = g_strdup_printf("pgbench on node \"%s\"", step->node);
    Child child = {.spec = {.argv = (const char *const *)argv->pdata,
                            .environment = (const char *const *)environment,
                            .folder = context->writer->draft,
                            .cpus = step->needs.cpus},
                   .name = name,
                   .output_path = output_path,
                   .tick = turns ? load_turns_tick : NULL,
                   .data = turns};
    g_autoptr(GError) failure = NULL;
    if (step_run_child(thread, &child, &failure))
        return TRUE;

    /* Its last lines are the summary, and the reason comes before them. */
    g_autofree char *output = output_path ? file_read(output_path, NULL, NULL) : NULL;
    const char *reason = output ? strstr(output, "pgbench: error: ") : NULL;
    if (!reason) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    error_system(error, "%.*s", (int)strcspn(failure->message, "\n"), failure->message);
    return error_detail(error, "%.*s", (int)MIN(strcspn(reason, "\n"), 500), reason);
}

gboolean step_call_pgbench(const StepThread *thread, const Step *step, const GPtrArray *arguments,
                           const char *options, GError **error)
{
    return call_pgbench(thread, step, arguments, NULL, options, NULL, error);
}

/* pgbench's own script, which it prints after a line of title, on the step's tables. */
static char *builtin_script(const StepThread *thread, const Step *step, const char *path,
                            GError **error)
{
    const PgbenchOptions *pgbench = step->options;
    Child child = {.spec.argv = WORDS(thread->context->pgbench, "--show-script", pgbench->builtin),
                   .name = "pgbench --show-script",
                   .output_path = path};
    if (!step_run_child(thread, &child, error))
        return NULL;
    g_autofree char *text = file_read(path, NULL, error);
    if (!text)
        return NULL;
    GString *script = g_string_new(text);
    for (const char *const *table = init_tables; *table; table++)
        g_string_replace(script, init_table_name(NULL, *table),
                         init_table_name(pgbench->tables, *table), 0);
    return g_string_free(script, FALSE);
}

/* A path in the run's folder that no other step has, even one that runs at the same time. */
static const char *new_path(const StepContext *context, const char *wanted)
{
    g_autofree char *name = g_strconcat(context->is_measured ? "" : "setup-", wanted, NULL);
    return run_folder_new_path(context->writer, name);
}

/* Sets *NAME to that of the script's file, or to NULL if it needs none. */
static gboolean write_script(const StepThread *thread, const Step *step, const char **name,
                             GError **error)
{
    *name = pgbench_script_name(step);
    if (!*name)
        return TRUE;
    const char *path = new_path(thread->context, *name);
    *name = strrchr(path, '/') + 1;
    g_autofree char *script =
        step->text ? g_strdup(step->text) : builtin_script(thread, step, path, error);
    if (!script || !file_write(path, script, -1, error))
        return FALSE;
    run_folder_add_file(thread->context->writer, path, ROLE_ATTACHMENT, NULL, NULL);
    return TRUE;
}

static gboolean logs_transactions(const Step *step)
{
    const PgbenchOptions *pgbench = step->options;
    ARRAY_FOREACH(const char, option, pgbench->options)
        if (text_equal(option, "-l") || text_equal(option, "--log"))
            return TRUE;
    return pgbench->percentiles;
}

/* The counters are divided by all transactions, including those of a warm-up. */
static void count_transactions(StepContext *context, const char *path)
{
    g_autofree char *output = file_read(path, NULL, NULL);
    const char *count = output ? text_after_first(output, "actually processed: ") : NULL;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&context->lock);
    context->transactions += count ? g_ascii_strtod(count, NULL) : NAN;
}

/* A warm-up or the load itself. */
typedef struct {
    StepThread *thread;
    const Step *step;
    const char *script, *log_prefix, *path;
    gboolean is_warmup, counts;
    LoadTurns *turns; /* or NULL */
} Load;

static GPtrArray *arguments_of(const Load *load)
{
    const PgbenchOptions *pgbench = load->step->options;
    int seconds = load->is_warmup ? pgbench->warmup : 0;
    GPtrArray *arguments =
        pgbench_arguments(load->step, load->script, load->turns ? ENDLESS_SECONDS : seconds);
    /* A warm-up logs its transactions too, since options such as --sampling-rate insist on it. */
    if (logs_transactions(load->step)) {
        g_ptr_array_add(arguments, g_strdup("-l"));
        g_ptr_array_add(arguments, g_strconcat("--log-prefix=", load->log_prefix, NULL));
    }
    /* A kept set-up, or a counted load, should be alike on every side. A seed in `options` wins. */
    const StepContext *context = load->thread->context;
    if (context->deployment->is_original || run_folder_is_counted(context->writer))
        g_ptr_array_insert(
            arguments, 0,
            g_strdup_printf("--random-seed=%u", g_str_hash(strrchr(load->path, '/'))));
    if (load->turns)
        g_ptr_array_add(arguments, g_strdup("--progress-timestamp"));
    /*
     * After a pause, pgbench sends what fell due during it, so the rate is shared among the sides.
     * The last -R given wins.
     */
    double rate;
    if (load->turns && pgbench->rate && number_parse(pgbench->rate, &rate))
        g_ptr_array_add(
            arguments,
            g_strconcat("--rate=", number_exact(rate / load->thread->context->turns.sides).text,
                        NULL));
    return arguments;
}

/* Lists the files of -l as results, or else removes them. */
static void collect_transaction_logs(const Load *load)
{
    StepContext *context = load->thread->context;
    g_autoptr(GPtrArray) names = file_list(context->writer->draft, NULL);
    ARRAY_FOREACH(const char, name, names) {
        if (!text_after(name, load->log_prefix) || name[strlen(load->log_prefix)] != '.')
            continue;
        g_autofree char *path = g_build_filename(context->writer->draft, name, NULL);
        if (load->counts)
            step_add_file(load->thread, load->step, path, ROLE_RESULTS);
        else
            unlink(path);
        G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&context->lock);
        if (load->turns && g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(context->paused_logs, paused_log_new(path, load->turns->turns));
    }
}

static void note_load_start(StepContext *context)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&context->lock);
    if (!context->load_start)
        context->load_start = g_get_monotonic_time() - context->paused;
}

static gboolean await_replication(StepThread *thread, const Step *step G_GNUC_UNUSED,
                                  GError **error)
{
    Replication replication = {.connections = thread->connections,
                               .servers = thread->context->deployment->servers,
                               .expected = thread->context->links,
                               .deadline = &thread->deadline};
    return replication_await_caught_up(&replication, FALSE, error);
}

static gboolean call(const Load *load, GError **error)
{
    StepThread *thread = load->thread;
    if (!load->is_warmup)
        note_load_start(thread->context);
    g_autoptr(GPtrArray) arguments = arguments_of(load);
    Stretch stretch = {.step = load->step};
    if (load->counts)
        step_begin_stretch(thread, &stretch);
    gboolean is_ok =
        call_pgbench(thread, load->step, arguments, load->path, NULL, load->turns, error);
    if (load->turns && !load_turns_end(load->turns, load->path, is_ok ? error : NULL))
        is_ok = FALSE;
    /* What it costs to replicate a transaction belongs to its count, however late that comes. */
    if (is_ok && load->counts && run_folder_is_counted(thread->context->writer) &&
        thread->context->deployment->servers->len > 1)
        is_ok = watching_wait(thread, load->step, await_replication, error);
    if (load->counts)
        step_end_stretch(thread, &stretch);
    count_transactions(thread->context, load->path);
    step_add_file(thread, load->step, load->path, load->counts ? ROLE_RESULTS : ROLE_ATTACHMENT);
    return is_ok;
}

static gboolean run_load(StepThread *thread, const Step *step, const char *script,
                         gboolean is_warmup, GError **error)
{
    StepContext *context = thread->context;
    g_autofree char *place = g_strjoin("-", step->node, step->name, NULL);
    g_autofree char *logs =
        g_strconcat(is_warmup ? "warmup-transactions-" : "transactions-", place, NULL);
    const char *kind = step->is_background ? "background" : "pgbench";
    g_autofree char *output = g_strdup_printf("%s-%s.log", is_warmup ? "warmup" : kind, place);
    g_autoptr(LoadTurns) turns =
        context->turns.sides && !is_warmup ? load_turns_begin(thread, step) : NULL;
    Load load = {.thread = thread,
                 .step = step,
                 .script = script,
                 .log_prefix = strrchr(new_path(context, logs), '/') + 1,
                 .path = new_path(context, output),
                 .is_warmup = is_warmup,
                 .counts = context->is_measured && !is_warmup && !step->is_background,
                 .turns = turns};
    if (!call(&load, error))
        return FALSE;
    collect_transaction_logs(&load);
    /*
     * Let the other sides finish their loads before this one goes on to steps that may take long.
     */
    if (turns)
        step_await_turn(thread);
    return TRUE;
}

/* Of MOST, a tenth of it and so on, the least that is more than DONE transactions. */
static int next_load(int done, int most)
{
    int next = most;
    while (next / LOAD_GROWTH > done)
        next /= LOAD_GROWTH;
    return done ? next : 1;
}

/* The count is the difference between the last two loads. Those before them are its warm-up. */
static gboolean run_counted_loads(StepThread *thread, const Step *step, const char *script,
                                  GError **error)
{
    PgbenchOptions options = *(const PgbenchOptions *)step->options;
    Step part = *step;
    part.options = &options;
    int most = options.transactions;
    gint64 first = 0, latest = 0;
    for (int done = 0; done < most && latest - first < LONG_LOAD_SECONDS * G_USEC_PER_SEC;
         done = options.transactions) {
        options.transactions = next_load(done, most);
        gint64 start = g_get_monotonic_time();
        if (!run_load(thread, &part, script, FALSE, error))
            return FALSE;
        latest = g_get_monotonic_time() - start;
        first = done ? first : latest;
    }
    return TRUE;
}

/*
 * pgbench connects, and asks the server some questions, before it starts its clock. One transaction
 * for each client shows which lines that takes, so that they can be left out of the load's.
 */
static gboolean rehearse(StepThread *thread, const Step *step, const char *script, GError **error)
{
    PgbenchOptions options = *(const PgbenchOptions *)step->options;
    options.seconds = options.warmup = 0;
    options.transactions = 1;
    Step once = *step;
    once.options = &options;
    Stretch stretch = {.step = step, .is_rehearsal = TRUE};
    step_begin_stretch(thread, &stretch);
    gboolean is_ok = run_load(thread, &once, script, TRUE, error);
    step_end_stretch(thread, &stretch);
    return is_ok;
}

static gboolean needs_rehearsal(const StepContext *context, const Step *step)
{
    return context->is_measured && !step->is_background &&
           ((const PgbenchOptions *)step->options)->transactions != 1 &&
           text_equal(run_provenance(context->writer->run)->instrument, INSTRUMENT_REACH);
}

static gboolean run_pgbench(StepThread *thread, const Step *step, GError **error)
{
    const PgbenchOptions *pgbench = step->options;
    const char *script;
    if (!write_script(thread, step, &script, error))
        return FALSE;
    const StepContext *context = thread->context;
    if (context->is_measured && run_folder_is_counted(context->writer) && !step->is_background)
        return run_counted_loads(thread, step, script, error);
    if (pgbench->warmup) {
        gint64 start = g_get_monotonic_time();
        if (!run_load(thread, step, script, TRUE, error))
            return FALSE;
        thread->unmeasured += g_get_monotonic_time() - start;
    }
    if (needs_rehearsal(context, step) && !rehearse(thread, step, script, error))
        return FALSE;
    return run_load(thread, step, script, FALSE, error);
}

static double timeout(const Step *step)
{
    const PgbenchOptions *pgbench = step->options;
    return pgbench->seconds ? (double)pgbench->seconds + pgbench->warmup + GRACE_SECONDS
                            : USUAL_TIMEOUT;
}

const Action pgbench_action = {.verb = &pgbench_verb,
                               .run = run_pgbench,
                               .timeout = timeout,
                               .has_clock = TRUE,
                               .has_stretches = TRUE};
