#include "reports/export/script.h"

#include "base/csv_output.h"
#include "base/embedded.h"
#include "base/error.h"
#include "model/facts.h"
#include "plan/steps/shell.h"
#include "reports/export/script_secrets.h"

#include <string.h>

enum { FIRST_PORT = 6101 }; /* as in script_runtime.sh */

static const Labels *stand_in_addresses(const Experiment *experiment)
{
    const Labels *addresses = NULL;
    ARRAY_FOREACH(const char, node, experiment->nodes) {
        const char *port = text_intern("%d", FIRST_PORT + (int)node_index);
        addresses = labels_with(addresses, text_intern("%s.host", node), SHELL_SOCKETS);
        addresses = labels_with(addresses, text_intern("%s.port", node), port);
        addresses = labels_with(
            addresses, node,
            text_intern("host=" SHELL_SOCKETS " port=%s user=postgres dbname=postgres", port));
    }
    return addresses;
}

static GPtrArray *label_keys(const Plan *plan)
{
    GPtrArray *keys = g_ptr_array_new();
    ARRAY_FOREACH(const Job, job, plan->jobs)
        LABELS_FOREACH(label, job->labels)
            array_add_once(keys, label.key);
    return keys;
}

/* pgverdict carries what a step has SET over to new connections, and a script does not. */
static void check_sql(Shell *shell, const Step *root)
{
    g_autoptr(GPtrArray) steps = step_flatten(root);
    const Step *setter = NULL;
    ARRAY_FOREACH(const Step, step, steps) {
        if (setter && (step->verb->connects_anew || step->sql_files))
            shell_refuse(shell, setter->yaml,
                         text_intern("a SET that a later \"%s\" inherits", step->verb->name));
        if (step->verb != &sql_verb || !step->text)
            continue;
        if (text_says(step->text, "CREATE\\s+TABLESPACE"))
            shell_refuse(shell, step->yaml, "a tablespace");
        if (!step->sql_files &&
            text_says(step->text, "(?:^|;)(?:\\s|--.*)*SET\\s+(?!LOCAL\\b)|set_config"))
            setter = step;
    }
}

static void check_job(Shell *shell, const Job *job)
{
    ARRAY_FOREACH(const JobNode, node, job->nodes) {
        if (node->conninfo)
            shell_refuse(shell, node->yaml, "a node with \"conninfo\"");
        if (node->cpus)
            shell_refuse(shell, node->yaml, "\"cpus\"");
    }
    if (job->experiment->prewarm)
        shell_refuse(shell, job->experiment->tree->root, "\"prewarm\"");
    check_sql(shell, job->setup);
    check_sql(shell, job->steps);
}

static char *settings_text(const Shell *shell, const Labels *settings)
{
    GString *text = g_string_new(NULL);
    LABELS_FOREACH(setting, settings) {
        g_autofree char *hidden = script_secrets_hide(shell->hide_data, setting, IN_SETTING);
        g_autoptr(GString) value = g_string_new(hidden);
        g_string_replace(value, "\\", "\\\\", 0);
        g_string_replace(value, "'", "''", 0);
        g_string_append_printf(text, "%s%s = '%s'", text->len ? "\n" : "", setting.key, value->str);
    }
    return g_string_free(text, FALSE);
}

/* The words for env(1), as shell. */
static char *environment_text(const Shell *shell, const JobNode *node)
{
    GString *text = g_string_new(NULL);
    LABELS_FOREACH(variable, node->setup.environment) {
        g_autofree char *hidden = script_secrets_hide(shell->hide_data, variable, IN_WORD);
        g_autofree char *pair = g_strconcat(variable.key, "=", hidden, NULL);
        g_autofree char *word = g_shell_quote(pair);
        g_string_append_printf(text, "%s%s", text->len ? " " : "", word);
    }
    return g_string_free(text, FALSE);
}

static void write_creation(Shell *shell, const JobNode *node, guint number)
{
    guint primary = 0;
    if (node->standby_of &&
        g_ptr_array_find(shell->experiment->nodes, node->standby_of, &primary)) {
        g_autofree char *slot = g_strdelimit(g_ascii_strdown(node->name, -1), "-", '_');
        shell_call(shell, text_intern("make_standby %u %u", number, primary + 1),
                   WORDS(node->name, slot));
        return;
    }
    g_autofree char *environment = environment_text(shell, node);
    g_autoptr(GPtrArray) words = text_array(WORDS(environment));
    g_auto(GStrv) options = NULL;
    if (node->setup.initdb && !g_shell_parse_argv(node->setup.initdb, NULL, &options, NULL))
        shell_refuse(shell, node->yaml, "these options of initdb");
    for (char **option = options; option && *option; option++)
        g_ptr_array_add(words, *option);
    shell_call_array(shell, text_intern("make_primary %u", number), words);
}

static void write_nodes(Shell *shell, const Job *job, gboolean is_setup)
{
    ARRAY_FOREACH(const JobNode, node, job->nodes) {
        const Labels *settings = node->settings;
        if (is_setup) {
            write_creation(shell, node, node_index + 1);
            settings = labels_merge(labels_with(settings, "fsync", "off"), node->setup_settings);
        }
        g_autofree char *text = settings_text(shell, settings),
                        *sized = settings_text(shell, job->limits),
                        *environment = environment_text(shell, node);
        shell_call(shell, text_intern("start_node %u", node_index + 1),
                   WORDS(text, environment, sized));
    }
}

static void write_choice(Shell *shell, const Job *job, const GPtrArray *keys)
{
    g_autoptr(GString) columns = g_string_new(NULL);
    const ScriptSecrets *secrets = shell->hide_data;
    csv_output_field(columns, job->variant->name);
    ARRAY_FOREACH(const char, key, keys) {
        const char *value = labels_get(job->labels, key);
        g_autofree char *clean = redact_value(secrets->redactor, key, value ? value : "");
        csv_output_field(g_string_append_c(columns, ','), clean);
    }
    guint index = experiment_variant_index(job->experiment, job->declared);
    g_autofree char *word = g_shell_quote(columns->str);
    shell_line(shell, "columns=%s bindir=$BINDIR_%u", word, index + 1);
}

static void write_job(Shell *shell, const Job *job, const GPtrArray *keys, guint number)
{
    enum { CHOOSE, CREATE, SETUP, START, STEPS };
    static const char *const phases[] = {"choose", "create", "setup", "start", "steps"};
    check_job(shell, job);
    for (int phase = CHOOSE; phase <= STEPS; phase++) {
        shell_line(shell, "%u-%s)", number, phases[phase]);
        shell->depth++;
        shell->is_measured = phase == STEPS;
        if (phase == CHOOSE)
            write_choice(shell, job, keys);
        else if (phase == CREATE || phase == START)
            write_nodes(shell, job, phase == CREATE);
        else
            shell_write_step(shell, phase == SETUP ? job->setup : job->steps);
        shell_line(shell, ";;");
        shell->depth--;
    }
}

static gboolean write_jobs(Shell *shell, const Plan *plan, GError **error)
{
    shell_line(shell, "job() {\n    case $1-$2 in");
    shell->depth++;
    g_autoptr(GPtrArray) keys = label_keys(plan);
    guint number = 0;
    ARRAY_FOREACH(const RoundBlock, block, plan->blocks)
        ARRAY_FOREACH(const Job, job, block->jobs) {
            shell->experiment = job->experiment;
            JobBinding binding = {SHELL_ROUND, stand_in_addresses(job->experiment)};
            g_autoptr(Job) bound = job_bind(job, binding, error);
            if (!bound)
                return FALSE;
            write_job(shell, bound, keys, ++number);
        }
    shell->depth--;
    shell_line(shell, "    esac\n}\n");
    if (!shell->refusal)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&shell->refusal));
    return FALSE;
}

/*
 * The fewest rounds that any job of BLOCK has had, or the experiment's least if that is more.
 * Follow-ups and early stopping make the jobs differ.
 */
static int count_rounds(const Results *results, const RoundBlock *block)
{
    int fewest = G_MAXINT;
    ARRAY_FOREACH(const Job, job, block->jobs) {
        g_autoptr(GHashTable) rounds = g_hash_table_new(NULL, NULL);
        ARRAY_FOREACH(const Run, run, results->runs)
            if (run->labels == job->labels && run->variant->name == job->variant->name)
                g_hash_table_add(rounds, (gpointer)text_intern("%d", run->round));
        fewest = MIN(fewest, (int)g_hash_table_size(rounds));
    }
    return MAX(fewest, block->experiment->least_rounds);
}

static void write_main(Shell *shell, const Plan *plan, const Results *results)
{
    gboolean has_nodes = FALSE;
    ARRAY_FOREACH(const Experiment, experiment, plan->experiments)
        has_nodes |= experiment->nodes->len > 0;
    shell_line(shell, "has_nodes=%s is_timed=%s", has_nodes ? "yes" : "''",
               shell->clocks ? "yes" : "''");
    shell_line(shell, "query_column=%s", shell->has_queries ? "," : "''");
    shell_line(shell, "[ $# -le %u ] || die 'there are more folders than variants'",
               plan->common->variants->len);
    ARRAY_FOREACH(const PlanVariant, variant, plan->common->variants) {
        guint n = variant_index + 1;
        g_autofree char *name = g_shell_quote(variant->name);
        shell_line(shell, "find_bindir %s \"${%u:-${BINDIR_%u:-}}\"\nBINDIR_%u=$found", name, n, n,
                   n);
    }
    shell_line(shell, "pgbench=${PGBENCH:-$BINDIR_1/pgbench}\nbegin");
    g_autoptr(GPtrArray) keys = label_keys(plan);
    g_autofree char *labels = text_join(keys, ",");
    shell_line(shell, "echo 'variant,%s%s%sround,node,metric,unit,better,value'", labels,
               *labels ? "," : "", shell->has_queries ? "query," : "");
    guint number = 0;
    ARRAY_FOREACH(const RoundBlock, block, plan->blocks) {
        g_string_append_printf(shell->out, "rounds %d", count_rounds(results, block));
        for (guint i = 0; i < block->jobs->len; i++)
            g_string_append_printf(shell->out, " %u", ++number);
        g_string_append_c(shell->out, '\n');
    }
}

/*
 * Writes a comment line. Control characters are spelled out, since a line break in users' text
 * would end the comment.
 */
G_GNUC_PRINTF(2, 3) static void comment(GString *out, const char *format, ...)
{
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    g_autoptr(GString) printable = g_string_new(NULL);
    text_append_printable(printable, text);
    g_string_append_printf(out, "#%s%s\n", *text ? " " : "", printable->str);
}

static void write_header(GString *out, const Plan *plan, const Revision *revision,
                         const ScriptSecrets *secrets)
{
    g_string_append(
        out, "#!/bin/sh\n# shellcheck disable=SC1003,SC1112,SC2016,SC2030,SC2031,SC2034,SC2088\n");
    comment(out, "This repeats %s, with only PostgreSQL's programs.", revision_title(revision));
    g_string_append(out, "# Run it as an ordinary user, in the folder of any files that its "
                         "commands name:\n#\n#     sh SCRIPT BINDIR... >results.csv\n#\n"
                         "# Give one folder of programs for each variant, or set these:\n#\n");
    ARRAY_FOREACH(const PlanVariant, variant, plan->common->variants) {
        const Variant *stored = revision_variant(revision, variant->name);
        const char *commit = stored ? stored->commit : NULL;
        comment(out, "    BINDIR_%u  %s%s%s%s", variant_index + 1, variant->name,
                commit ? ", built from " : "", commit ? commit : "",
                variant->patches->len ? " and its patches" : "");
    }
    if (secrets->needed->len)
        g_string_append(out, "#\n# Private values are left out. Set these too:\n#\n");
    ARRAY_FOREACH(const char, name, secrets->needed)
        comment(out, "    " SCRIPT_SECRET "%u  %s", name_index + 1, name);
    g_string_append(
        out,
        "#\n# ROUNDS, PGBENCH and WORK_DIR (for the data; by default here) may be set too.\n"
        "# \"pgverdict compare results.csv\" gives the verdicts. Unlike pgverdict, it stops at\n"
        "# the first failure, applies timeouts only to waits, and records no counters, series\n"
        "# or percentiles, and no plans or results of queries.\n\n");
}

static gboolean check_metrics(const Shell *shell, const Results *results, GError **error)
{
    ARRAY_FOREACH(const Run, run, results->runs)
        FIGURES_FOREACH(figure, run)
            if (figure->metric->primary &&
                !g_ptr_array_find(shell->metrics, figure->metric->name, NULL)) {
                error_input(error, "a shell script cannot record the metric \"%s\"",
                            figure->metric->name);
                return error_hint(error, "It takes only a \"time\", a \"value\", and pgbench's TPS "
                                         "and average latency. Share a bundle instead.");
            }
    return TRUE;
}

GBytes *script_new(const Plan *plan, const Results *results, GError **error)
{
    g_assert(results->revisions->len == 1);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    g_autoptr(ScriptSecrets) secrets = script_secrets_new(results);
    Shell shell = {.experiment = plan->common,
                   .out = out,
                   .metrics = metrics,
                   .hide = script_secrets_hide_word,
                   .hide_data = secrets};
    gboolean is_written = write_jobs(&shell, plan, error);
    g_clear_error(&shell.refusal);
    if (!is_written || !check_metrics(&shell, results, error))
        return NULL;
    write_main(&shell, plan, results);
    GString *script = g_string_new(NULL);
    write_header(script, plan, results->revisions->pdata[0], secrets);
    /*
     * The runtime's first line is skipped, since it only tells the linter which shell the file is
     * for.
     */
    g_string_append(script, strchr(embedded_text("reports/export/script_runtime.sh"), '\n') + 1);
    g_string_append(script, "\n# The experiment. A job is a variant in a case.\n");
    script_secrets_append(script, secrets, out->str);
    return g_string_free_to_bytes(script);
}
