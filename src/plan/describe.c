#include "plan/describe.h"

#include "base/open_quote.h"
#include "plan/sql_file.h"

#include <string.h>

/* What a mail has room for. The rest is in the bundle. */
enum { MOST_SQL_BYTES = 2500, MOST_CASES = 24 };

/* Indenting or dropping a line within a string would change the string. */
static void append_lines(GString *out, const char *text, int depth)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const char *closer = NULL;
    for (char **line = lines; *line; line++) {
        if (closer)
            g_string_append_printf(out, "%s\n", *line);
        else if (**line)
            g_string_append_printf(out, "%*s%s\n", 2 * (depth + (line > lines)), "", *line);
        closer = open_quote_after(closer, *line);
    }
}

static void append_action(GString *out, const Step *step, int depth)
{
    g_autoptr(GString) action = g_string_new(NULL);
    step->verb->describe(step, action);
    if (action->len == 0)
        return;
    if (step->node && !step->children) {
        g_autofree char *place = g_strjoin("/", step->node, step->database, NULL);
        g_string_prepend(g_string_prepend(action, ": "), place);
    }
    append_lines(out, g_strchomp(action->str), depth);
    if (step->time_metric)
        append_lines(out, text_intern("=> timed as %s", step->time_metric), depth + 1);
    if (step->value_metric)
        append_lines(out, text_intern("=> recorded as %s", step->value_metric), depth + 1);
}

static void append_step(GString *out, const Step *step, int depth)
{
    gboolean is_single = step->verb->is_repeat && step->children->len <= 1 && !step->time_metric;
    if (!is_single)
        append_action(out, step, depth++);
    ARRAY_FOREACH(const Step, child, step->children)
        if (!step->verb->is_repeat || child_index == 0)
            append_step(out, child, depth);
}

const char *describe_steps(const Step *steps)
{
    g_autoptr(GString) out = g_string_new(NULL);
    ARRAY_FOREACH(const Step, step, steps->children)
        append_step(out, step, 0);
    return text_intern_string(out->str);
}

const char *describe_sql_files(const Job *job)
{
    /* The measured files come first, since they matter most. */
    g_autoptr(GPtrArray) steps = step_flatten(job->steps), files = g_ptr_array_new();
    g_ptr_array_extend_and_steal(steps, step_flatten(job->setup));
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_FOREACH(const Step, step, steps)
        ARRAY_FOREACH(SqlFile, file, step->sql_files)
            if (g_hash_table_add(names, (gpointer)file->name))
                g_ptr_array_add(files, file);
    g_autoptr(GString) out = g_string_new(NULL);
    guint left_out = 0;
    ARRAY_FOREACH(const SqlFile, file, files) {
        g_autofree char *script = sql_file_script(file);
        if (out->len + strlen(script) > MOST_SQL_BYTES)
            left_out++;
        else
            g_string_append_printf(out, "-- %s\n%s", file->name, script);
    }
    if (left_out)
        g_string_append_printf(out, "-- The bundle has %u %sfile%s.\n", left_out,
                               out->len ? "more " : "long ", text_plural(left_out));
    return out->len ? text_intern_string(out->str) : NULL;
}

/* Appends a line with the values that the variables in WANTED have in the case ONE. */
static void append_variables(GString *out, const char *whose, const Job *job, const PlanCase *one,
                             const Labels *wanted)
{
    g_autoptr(GError) ignored = NULL;
    Variables variables = {.values = experiment_variables(job->experiment, job->declared, one),
                           .error = &ignored};
    const Labels *expanded = variables_expanded_variables(&variables, job->experiment->tree->root),
                 *shown = NULL;
    LABELS_FOREACH(variable, wanted)
        shown = labels_with(shown, variable.key, labels_get(expanded, variable.key));
    g_autofree char *line = g_strdelimit(g_strdup(labels_text(shown)), "\n", ' ');
    g_string_append_printf(out, "%s: %s\n", whose, line);
}

/* A command gets variables through its environment, so its text does not show their values. */
static const Labels *read_by_commands(const Job *job)
{
    g_autofree char *text =
        g_strconcat(describe_steps(job->setup), describe_steps(job->steps), NULL);
    const Labels *read = NULL;
    LABELS_FOREACH(variable, experiment_variables(job->experiment, job->declared, job->plan_case)) {
        g_autofree char *name = g_regex_escape_string(variable.key, -1),
                        *pattern = g_strdup_printf("\\$\\{?%s\\b", name);
        if (g_regex_match_simple(pattern, text, G_REGEX_RAW, 0))
            read = labels_with(read, variable.key, variable.value);
    }
    return labels_except(read, job->labels);
}

const char *describe_variables(const Job *job)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const Labels *read = read_by_commands(job);
    if (read)
        append_variables(out, text_intern("In the commands of %s", job->variant->name), job,
                         job->plan_case, read);
    guint count = 0;
    const GPtrArray *cases = job->experiment->cases;
    ARRAY_FOREACH(const PlanCase, one, cases->len > 1 ? cases : NULL) {
        const Labels *own = labels_except(one->variables, one->labels);
        if (own && count++ < MOST_CASES)
            append_variables(out, text_intern("With %s", labels_text(one->labels)), job, one, own);
    }
    if (count > MOST_CASES)
        g_string_append_printf(out, "The bundle has those of %u more cases.\n", count - MOST_CASES);
    return out->len ? text_intern_string(out->str) : NULL;
}
