#include "plan/steps/init.h"
#include "run/steps/step.h"

/*
 * pgbench -i drops any tables with its own names, so tables that are to get other names are made in
 * a separate schema.
 */
static gboolean run_init(StepThread *thread, const Step *step, GError **error)
{
    const InitOptions *init = step->options;
    g_autofree char *scale = g_strdup_printf("%d", init->scale);
    g_autoptr(GPtrArray) arguments =
        text_array(WORDS("-i", "-q", "-s", scale, "-I", init->schema_only ? "dtp" : "dtgvp"));
    if (!init->tables)
        return step_call_pgbench(thread, step, arguments, NULL, error);

    g_autofree char *uuid = g_uuid_string_random();
    g_autofree char *schema = g_strdup_printf("pgverdict_%.8s", uuid);
    g_autofree char *sql = init_move_tables_sql(init->tables, schema);
    Target target = step_target(thread, step);
    g_autofree char *create = g_strconcat("CREATE SCHEMA ", schema, NULL);
    g_autofree char *options = g_strconcat("-c search_path=", schema, NULL);
    if (!connections_execute(thread->connections, target, create, &thread->deadline, error))
        return FALSE;
    if (!step_call_pgbench(thread, step, arguments, options, error))
        return FALSE;
    return connections_execute(thread->connections, target, sql, &thread->deadline, error);
}

const Action init_action = {.verb = &init_verb, .run = run_init};
