#include "schedule/only.h"

#include "base/error.h"

enum { MOST_CASES_NAMED = 6 };

/* The label of ONLY that picks among the members of JOB's suites, rather than among cases. */
static Label members_wanted(const Labels *only, const Job *job)
{
    g_autoptr(GPtrArray) suites = job_suites(job);
    ARRAY_FOREACH(const Step, suite, suites) {
        const char *key = suite->verb->member_label;
        if (labels_get(only, key))
            return (Label){key, labels_get(only, key)};
    }
    return (Label){0};
}

const char *only_queries(const Labels *only, const Job *job)
{
    return members_wanted(only, job).value;
}

static gboolean takes_job(const Labels *only, const Job *job)
{
    Label members = members_wanted(only, job);
    if (members.key && !job_has_query(job, members.value))
        return FALSE;
    LABELS_FOREACH(label, members.key ? labels_with(only, members.key, NULL) : only) {
        const char *value = labels_get(job->labels, label.key);
        g_autoptr(GPtrArray) values = text_split(label.value, ",");
        if (value != label.value && !g_ptr_array_find(values, value, NULL))
            return FALSE;
    }
    return TRUE;
}

gboolean only_takes_block(const Labels *only, const RoundBlock *block)
{
    ARRAY_FOREACH(const Job, job, block->jobs)
        if (takes_job(only, job))
            return TRUE;
    return FALSE;
}

static gboolean check_takes_some(const Labels *only, const Plan *plan, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Job, job, plan->jobs) {
        if (takes_job(only, job))
            return TRUE;
        if (job->labels && job->variant == plan->common->variants->pdata[0])
            g_ptr_array_add(names, (gpointer)text_intern("\"%s\"", labels_text(job->labels)));
    }
    error_input(error, "--only names %s, which no case has", labels_text(only));
    g_autofree char *list = text_list(names, "and", MOST_CASES_NAMED);
    return names->len ? error_hint(error, "The cases are %s.", list) : FALSE;
}

/* Whether some case has LABEL with all its commas, so that it is no list. */
static gboolean is_one_value(const Plan *plan, Label label)
{
    ARRAY_FOREACH(const Job, job, plan->jobs)
        if (labels_get(job->labels, label.key) == label.value)
            return TRUE;
    return FALSE;
}

gboolean only_check(const Labels *only, const Plan *plan, GError **error)
{
    if (!check_takes_some(only, plan, error))
        return FALSE;
    /* A mistyped value among several would otherwise pass unseen. */
    LABELS_FOREACH(label, only) {
        g_autoptr(GPtrArray) values = text_split(label.value, ",");
        ARRAY_FOREACH(const char, value, is_one_value(plan, label) ? NULL : values)
            if (!check_takes_some(labels_with(only, label.key, value), plan, error))
                return FALSE;
    }
    return TRUE;
}
