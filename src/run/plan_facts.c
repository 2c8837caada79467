#include "run/plan_facts.h"

#include "base/number.h"
#include "base/text.h"
#include "model/facts.h"
#include "plan/describe.h"

/* A mail has no room for more, and the facts are stored again with every run. */
enum { MOST_DESCRIBED_FILES = 8 };

/* The job of the variant at INDEX in the first case, which is the one that facts describe. */
static const Job *example_job(const Plan *plan, guint index)
{
    return plan->jobs->pdata[index];
}

/* Whether the node at INDEX is set up the same for every variant. START is its case's first job. */
static gboolean is_set_up_alike(const Plan *plan, guint start, guint index)
{
    const JobNode *node = example_job(plan, start)->nodes->pdata[index];
    for (guint i = 1; i < plan->common->variants->len; i++) {
        const JobNode *same = example_job(plan, start + i)->nodes->pdata[index];
        if (same->setup.initdb != node->setup.initdb ||
            same->setup.environment != node->setup.environment)
            return FALSE;
    }
    return TRUE;
}

static char *describe_topology(const Plan *plan, guint start)
{
    const Job *job = example_job(plan, start);
    GString *text = g_string_new(NULL);
    ARRAY_FOREACH(const JobNode, node, job->nodes) {
        g_string_append_printf(text, "%s%s", node_index ? "\n" : "", node->name);
        if (node->standby_of)
            g_string_append_printf(text, ", a physical standby of %s", node->standby_of);
        else if (node->conninfo)
            g_string_append(text, ", a server that was already running");
        if (node->cpus)
            g_string_append_printf(text, " (on CPUs %s)", node->cpus);
        const char *setup = server_setup_describe(node->setup);
        if (setup && is_set_up_alike(plan, start, node_index))
            g_string_append_printf(text, " (%s)", setup);
    }
    return g_string_free(text, text->len == 0);
}

static const Labels *with_lines(const Labels *facts, const char *key, const GPtrArray *lines)
{
    g_autofree char *text = text_join(lines, "\n");
    return labels_with(facts, key, *text ? text : NULL);
}

/*
 * The metrics that a file lists under `primary` are the primary ones. Without that list, a TPS that
 * a rate limit holds fixed becomes secondary and the latency primary, unless some case or node
 * measures the same TPS without a limit.
 */
static const Labels *with_headline(const Labels *facts, const Plan *plan)
{
    g_autoptr(GPtrArray) primary = g_ptr_array_new(), fixed = g_ptr_array_new(),
                         free_running = g_ptr_array_new();
    gboolean all_name_primary = TRUE;
    ARRAY_FOREACH(const Experiment, experiment, plan->experiments) {
        all_name_primary &= experiment->primary->len > 0;
        ARRAY_FOREACH(const char, name, experiment->primary)
            array_add_once(primary, name);
    }
    ARRAY_FOREACH(const Job, job, plan->jobs) {
        g_autoptr(GPtrArray) steps =
            job->experiment->primary->len ? NULL : step_flatten(job->steps);
        ARRAY_FOREACH(const Step, step, steps) {
            if (step->paced_metric)
                array_add_once(primary, step->paced_metric);
            if (step->own_metric)
                array_add_once(step->paced_metric ? fixed : free_running, step->own_metric);
        }
    }
    ARRAY_FOREACH(const char, name, free_running)
        g_ptr_array_remove(fixed, (gpointer)name);
    facts = with_lines(facts, FACT_PRIMARY, primary);
    return all_name_primary ? labels_with(facts, FACT_SECONDARY, FACT_ALL_OTHERS)
                            : with_lines(facts, FACT_SECONDARY, fixed);
}

/* The longest turns of any file; 0 if one names them, but none takes any. */
static const char *describe_turns(const Plan *plan)
{
    double seconds = -1;
    ARRAY_FOREACH(const Experiment, experiment, plan->experiments)
        if (experiment->names_turns)
            seconds = MAX(seconds, experiment->turn_seconds);
    return seconds < 0 ? NULL : text_intern_string(number_exact(seconds).text);
}

static gboolean has_same_commands(const Job *a, const Job *b)
{
    return describe_steps(a->setup) == describe_steps(b->setup) &&
           describe_steps(a->steps) == describe_steps(b->steps) &&
           describe_sql_files(a) == describe_sql_files(b);
}

/* What one experiment file runs. START is the index of its first job. */
static const Labels *describe_file(const Plan *plan, guint start)
{
    const Job *job = example_job(plan, start);
    g_autofree char *topology = describe_topology(plan, start);
    const Labels *facts = labels_with(NULL, FACT_TOPOLOGY, topology);
    facts = labels_with(facts, FACT_SETUP, describe_steps(job->setup));
    facts = labels_with(facts, FACT_STEPS, describe_steps(job->steps));
    facts = labels_with(facts, FACT_SQL_FILES, describe_sql_files(job));
    facts = labels_with(facts, FACT_CASE_VARIABLES, describe_variables(job));
    if (job->experiment->cases->len > 1)
        facts = labels_with(facts, FACT_EXAMPLE_CASE, labels_text(job->labels));
    for (guint i = 1; i < plan->common->variants->len; i++)
        if (!has_same_commands(job, example_job(plan, start + i)))
            facts = labels_with(facts, FACT_EXAMPLE_VARIANT, job->variant->name);
    return facts;
}

/* The first file under the plain keys, and each of several under KEY.NAME. */
static const Labels *describe_files(const Plan *plan)
{
    const Labels *facts = describe_file(plan, 0);
    if (plan->experiments->len == 1)
        return facts;
    facts = labels_with(facts, FACT_EXAMPLE_CASE, labels_text(example_job(plan, 0)->labels));
    g_autoptr(GPtrArray) described = g_ptr_array_new();
    ARRAY_FOREACH(const Job, job, plan->jobs) {
        guint count = described->len;
        if (count < MOST_DESCRIBED_FILES && array_add_once(described, job->experiment) == count)
            LABELS_FOREACH(fact, describe_file(plan, job_index))
                facts = labels_with(facts, text_intern("%s.%s", fact.key, job->experiment->name),
                                    fact.value);
    }
    return facts;
}

static const Labels *with_metric_titles(const Labels *facts, const Experiment *experiment)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, experiment->metrics);
    for (gpointer value; g_hash_table_iter_next(&each, NULL, &value);) {
        const Metric *metric = value;
        if (metric->title)
            facts = labels_with(facts, text_intern(FACT_METRIC_TITLE_PREFIX "%s", metric->name),
                                metric->title);
    }
    return facts;
}

const Labels *plan_facts(const Plan *plan)
{
    const Experiment *common = plan->common;
    const Job *first = example_job(plan, 0);
    const Labels *facts = describe_files(plan);
    if (plan->experiments->len == 1) {
        facts = labels_with(facts, FACT_TITLE, common->title);
        facts = labels_with(facts, FACT_DESCRIPTION, common->description);
    }
    ARRAY_FOREACH(const PlanVariant, variant, common->variants)
        facts = labels_with(facts, text_intern(FACT_VARIANT_TITLE_PREFIX "%s", variant->name),
                            variant->title);
    ARRAY_FOREACH(const Experiment, experiment, plan->experiments)
        facts = with_metric_titles(facts, experiment);
    facts = labels_with(facts, FACT_PREWARM, common->prewarm ? "yes" : NULL);
    facts = labels_with(facts, FACT_TURNS, describe_turns(plan));
    facts = labels_with(facts, FACT_LAYOUTS,
                        common->layouts ? text_intern("%d", common->layouts) : NULL);
    facts = labels_with(facts, FACT_NOISE, common->noise);
    facts = with_headline(facts, plan);
    if (common->compare->len == 0)
        return facts;
    g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const char, key, common->compare)
        g_ptr_array_add(pairs, g_strdup_printf("%s=%s", key, labels_get(first->labels, key)));
    g_autofree char *by = text_join(common->compare, ","), *baseline = text_join(pairs, ",");
    return labels_with(labels_with(facts, FACT_BY, by), FACT_BASELINE, baseline);
}

/* What sets a variant apart in the file: its own variables and settings, as they come out. */
static const Labels *declared_in(const Job *job)
{
    const Experiment *experiment = job->experiment;
    const PlanVariant *variant = job->declared;
    g_autoptr(GError) ignored = NULL;
    Variables variables = {.values = experiment_variables(experiment, variant, job->plan_case),
                           .error = &ignored};
    const Labels *expanded = variables_expanded_variables(&variables, experiment->tree->root),
                 *declared = NULL;
    LABELS_FOREACH(variable, variant->variables)
        if (*labels_get(expanded, variable.key))
            declared = labels_with(declared, variable.key,
                                   text_intern("\"%s\"", labels_get(expanded, variable.key)));
    LABELS_FOREACH(setting, variables_map(&variables, variant->yaml, "settings"))
        declared = labels_with(declared, setting.key, *setting.value ? setting.value : NULL);
    return labels_merge(declared,
                        server_setup_applied_settings(experiment, variant, job->lacked_settings));
}

/* A value that differs between cases must not be shown as that of all. */
static const char *describe_declared(const Plan *plan, const Job *example)
{
    const Labels *any = NULL, *every = declared_in(example);
    ARRAY_FOREACH(const Job, job, plan->jobs)
        if (job->variant == example->variant) {
            const Labels *own = declared_in(job);
            any = labels_merge(own, any);
            every = labels_common(every, own);
        }
    LABELS_FOREACH(varying, labels_except(any, every))
        any = labels_with(any, varying.key, text_intern("%s (varies by case)", varying.value));
    return any ? labels_text(any) : NULL;
}

/* How its servers are made and started, where the variants differ in that. */
static const char *describe_server_setup(const Plan *plan, const Job *job)
{
    g_autoptr(GString) text = g_string_new(NULL);
    ARRAY_FOREACH(const JobNode, node, job->nodes) {
        const char *setup = server_setup_describe(node->setup);
        if (!setup || is_set_up_alike(plan, 0, node_index))
            continue;
        g_string_append_printf(text, "%s%s", text->len ? "; " : "", setup);
        if (job->nodes->len > 1)
            g_string_append_printf(text, " on %s", node->name);
    }
    return text->len ? text_intern_string(text->str) : NULL;
}

void plan_facts_of_variant(const Plan *plan, const PlanVariant *planned, const Build *build,
                           const Installation *installation, Variant *variant)
{
    const Job *job = example_job(plan, experiment_variant_index(plan->common, planned));
    const Labels *facts = labels_merge(variant->facts, installation->facts);
    facts = labels_with(facts, FACT_CONTROL_OF,
                        text_equal(planned->name, CONTROL_VARIANT) ? planned->acts_as : NULL);
    facts = labels_with(facts, FACT_PATCHES, build->identity.patches);
    facts = labels_with(facts, FACT_EXTENSIONS, build->extensions);
    facts = labels_with(facts, FACT_OWN_CFLAGS, planned->git ? planned->cflags : NULL);
    facts = labels_with(facts, FACT_SERVER_SETUP, describe_server_setup(plan, job));
    variant->facts = labels_with(facts, FACT_DECLARED, describe_declared(plan, job));
    variant->commit = build->identity.commit;
}
