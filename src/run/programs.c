#include "run/programs.h"

#include "base/error.h"
#include "base/platform.h"
#include "base/text.h"

#include <stdlib.h>

/* The harness asks the servers about things that older ones lack. */
enum { OLDEST_VERSION = 12 };

const Installation *programs_of(const Programs *programs, const PlanVariant *variant)
{
    return programs->installations
        ->pdata[experiment_variant_index(programs->plan->common, variant)];
}

Installation programs_in_build(const Programs *programs, const PlanVariant *variant,
                               const Build *build)
{
    Installation installation = *programs_of(programs, variant);
    if (build->identity.commit)
        installation.bindir = build->bindir;
    return installation;
}

static void add_foreign_node(GPtrArray *nodes, const JobNode *node)
{
    ARRAY_FOREACH(const JobNode, known, nodes)
        if (text_equal(known->conninfo, node->conninfo))
            return;
    g_ptr_array_add(nodes, g_memdup2(&(JobNode){.name = node->name, .conninfo = node->conninfo},
                                     sizeof(JobNode)));
}

static gboolean check_cpus(const char *cpus, const Yaml *place, GError **error)
{
    for (char *next = (char *)cpus; next && *next; next += *next != '\0')
        if (strtol(next, &next, 10) >= platform_processors())
            return yaml_error(place, error, "cpus is %s, but this machine's are 0-%d", cpus,
                              platform_processors() - 1);
    return TRUE;
}

static gboolean find_needs(const Plan *plan, Programs *programs, GError **error)
{
    ARRAY_FOREACH(const Job, job, plan->jobs) {
        ARRAY_FOREACH(const JobNode, node, job->nodes) {
            if (node->conninfo)
                add_foreign_node(programs->foreign_nodes, node);
            else
                programs->needs_servers = TRUE;
            if (!check_cpus(node->cpus, node->yaml, error))
                return FALSE;
        }
        g_autoptr(GPtrArray) steps = job_all_steps(job);
        ARRAY_FOREACH(const Step, step, steps) {
            programs->needs_pgbench |= step->needs.pgbench;
            if (!check_cpus(step->needs.cpus, step->yaml, error))
                return FALSE;
        }
    }
    return TRUE;
}

/* Only a dry run leaves a variant unbuilt. */
static gboolean is_unbuilt(const Build *build)
{
    return build->identity.commit && !build->bindir;
}

static gboolean add_variant(Programs *programs, const Build *build, const char *usual_bindir,
                            GError **error)
{
    const Plan *plan = programs->plan;
    g_assert(programs->installations->len < plan->common->variants->len);
    const PlanVariant *variant = plan->common->variants->pdata[programs->installations->len];
    Installation *installation = g_new0(Installation, 1);
    g_ptr_array_add(programs->installations, installation);
    const char *bindir = build->bindir ? build->bindir : usual_bindir;
    if (is_unbuilt(build))
        return TRUE;
    const Yaml *place = variant->yaml ? variant->yaml : plan->common->tree->root;
    installation->bindir = bindir;
    if (!programs->needs_servers) {
        if (build->bindir)
            installation_inspect(bindir, installation, NULL);
        return TRUE;
    }
    g_autoptr(GError) failure = NULL;
    if (!bindir || !installation_inspect(bindir, installation, &failure)) {
        yaml_error(place, error, "variant \"%s\": %s", variant->name,
                   bindir ? failure->message : "no PostgreSQL server is installed");
        return error_hint(error, "Say where its programs are, with --variant %s=BINDIR.",
                          variant->name);
    }
    const Experiment *strictest = plan->common;
    ARRAY_FOREACH(const Experiment, experiment, plan->experiments)
        if (!experiment->is_optional && experiment->required_version > strictest->required_version)
            strictest = experiment;
    int required = MAX(strictest->required_version, OLDEST_VERSION);
    if (installation->version >= required)
        return TRUE;
    if (required == strictest->required_version)
        place = yaml_get(strictest->tree->root, "requires");
    yaml_error(place, error,
               "the experiment needs PostgreSQL %d or later, but variant \"%s\" has %d", required,
               variant->name, installation->version);
    return error_hint(error, "Name a newer one, with --variant %s=BINDIR.", variant->name);
}

gboolean programs_add_variant(Programs *programs, const Build *build, GError **error)
{
    return add_variant(programs, build, NULL, error);
}

/* The first variant's pgbench, or else the newest PostgreSQL's, or else the one on the PATH. */
static char *find_usual_pgbench(const Installation *first, const char *newest)
{
    const char *bindirs[] = {first->bindir, newest};
    for (size_t i = 0; i < G_N_ELEMENTS(bindirs); i++) {
        g_autofree char *path = g_build_filename(bindirs[i], "pgbench", NULL);
        char *found = bindirs[i] ? g_find_program_in_path(path) : NULL;
        if (found)
            return found;
    }
    return g_find_program_in_path("pgbench");
}

static gboolean choose_pgbench(Programs *programs, const char *wanted, const char *newest,
                               GError **error)
{
    g_autofree char *path = wanted ? g_find_program_in_path(wanted)
                                   : find_usual_pgbench(programs->installations->pdata[0], newest);
    if (path) {
        g_free(programs->pgbench);
        programs->pgbench = g_canonicalize_filename(path, NULL);
        return TRUE;
    }
    error_input(error, "could not find pgbench");
    return error_hint(error, "Name it with --pgbench.");
}

static void installation_free(gpointer installation)
{
    installation_clear(installation);
    g_free(installation);
}

Programs *programs_find(const Plan *plan, const Build *builds, const char *pgbench, GError **error)
{
    g_autoptr(Programs) programs = g_new(Programs, 1);
    *programs = (Programs){.plan = plan,
                           .pgbench = g_strdup(pgbench),
                           .installations = g_ptr_array_new_with_free_func(installation_free),
                           .foreign_nodes = g_ptr_array_new_with_free_func(g_free)};
    if (!find_needs(plan, programs, error))
        return NULL;
    const char *newest = installation_newest_bindir();
    for (guint i = 0; i < plan->common->variants->len; i++)
        if (!add_variant(programs, &builds[i], newest, error))
            return NULL;
    if (programs->needs_pgbench && !is_unbuilt(&builds[0]) &&
        !choose_pgbench(programs, pgbench, newest, error))
        return NULL;
    return g_steal_pointer(&programs);
}

void programs_free(Programs *programs)
{
    g_ptr_array_unref(programs->installations);
    g_ptr_array_unref(programs->foreign_nodes);
    g_free(programs->pgbench);
    g_free(programs);
}
