#include "schedule/slurm.h"

#include "base/array.h"
#include "base/error.h"
#include "base/number.h"
#include "base/process.h"
#include "base/text.h"

#include <string.h>

gboolean slurm_check_option(const char *option, GError **error)
{
    if (*option != '-')
        return error_input(error,
                           "--sbatch takes an option with its value, as in "
                           "--sbatch=--time=8:00:00, not \"%s\"",
                           option);
    if (!text_after(option, "-M") && !text_after(option, "--clusters=") &&
        !text_after(option, "--cluster="))
        return TRUE;
    /*
     * squeue would not see jobs on another cluster, so we would merge their databases while they
     * are still being written.
     */
    error_input(error, "--sbatch cannot name another cluster");
    return error_hint(error, "Set SLURM_CLUSTERS, which squeue and scancel heed too.");
}

static gboolean asks_for_memory(const GPtrArray *options)
{
    ARRAY_FOREACH(const char, option, options)
        if (text_after(option, "--mem=") || text_after(option, "--mem-per-"))
            return TRUE;
    return g_getenv("SBATCH_MEM_PER_NODE") || g_getenv("SBATCH_MEM_PER_CPU") ||
           g_getenv("SBATCH_MEM_PER_GPU");
}

/* The user's SQUEUE_STATES or SCANCEL_PARTITION would silently leave tasks out. */
static char *run_unfiltered(const char *const *argv, GError **error)
{
    g_auto(GStrv) names = g_listenv(), environment = g_get_environ();
    for (char **name = names; *name; name++)
        if (text_after(*name, "SQUEUE_") || text_after(*name, "SCANCEL_"))
            environment = g_environ_unsetenv(environment, *name);
    return process_capture(
        &(ProcessSpec){.argv = argv, .environment = (const char *const *)environment}, NULL, error);
}

const char *slurm_submit(const SlurmArray *array, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sbatch", "--nodes=1", "--exclusive", NULL);
    /* --exclusive gives all the node's processors, but only the site's default of its memory. */
    if (!asks_for_memory(array->options))
        g_strv_builder_add(builder, "--mem=0");
    ARRAY_FOREACH(const char, option, array->options)
        g_strv_builder_add(builder, option);
    g_autofree char *name = g_strdup_printf("--job-name=%s", array->name),
                    *tasks = g_strdup_printf("--array=%s", array->tasks);
    /* We need these to find the shards again. They go last, since the last of an option wins. */
    g_strv_builder_add_many(builder, "--parsable", name, tasks, "--output=shard-%a.log",
                            "--open-mode=append", "--chdir=.", array->script, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *answer = process_capture(
        &(ProcessSpec){.argv = (const char *const *)argv, .folder = array->folder}, NULL, error);
    if (!answer)
        return NULL;
    gsize digits = strspn(answer, G_CSET_DIGITS);
    if (digits == 0)
        error_system(error, "sbatch gave no job id, but \"%s\"", text_excerpt(answer).text);
    return digits ? text_intern_span(answer, digits) : NULL;
}

gboolean slurm_poll(const char *job, const char *name, TaskState *states, int count, GError **error)
{
    /* By name, because asking for an id that Slurm has forgotten is an error like any other. */
    g_autofree char *named = g_strdup_printf("--name=%s", name);
    const char *const *argv =
        WORDS("squeue", "--noheader", "--all", "--array", named, "--format=%F %K %T");
    g_autofree char *answer = run_unfiltered(argv, error);
    if (!answer)
        return FALSE;
    for (int i = 0; i < count; i++)
        states[i] = TASK_GONE;
    g_auto(GStrv) lines = g_strsplit(answer, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, " ", -1);
        int task;
        if (g_strv_length(fields) == 3 && text_equal(fields[0], job) &&
            number_parse_int(fields[1], 1, count, &task))
            states[task - 1] = text_equal(fields[2], "PENDING") ? TASK_WAITING : TASK_RUNNING;
    }
    return TRUE;
}

gboolean slurm_cancel(const char *job, GError **error)
{
    g_autofree char *answer = run_unfiltered(WORDS("scancel", job), error);
    return answer != NULL;
}
