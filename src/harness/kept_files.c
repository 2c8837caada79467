#include "harness/kept_files.h"

#include "experiment/job.h"
#include "model/facts.h"

static const Labels *with_file(const Labels *facts, const Plan *plan, const char *name)
{
    const char *key = text_intern(FACT_FILE_PREFIX "%s", name), *path = plan_path(plan, name);
    if (labels_get(facts, key) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return facts;
    g_autofree char *text = plan_read_file(path, NULL);
    return labels_with(facts, key, text);
}

/* A command may name any file, so only what is plainly a script of the experiment is kept. */
static const Labels *with_scripts_of(const Labels *facts, const Plan *plan, const char *command)
{
    static GRegex *regex;
    text_regex(&regex, "^(?:\\./)?(?:\\w[\\w.-]*/)*\\w[\\w.-]*\\.(?:sh|sql|py|pl|lua|tcl|awk)$");
    g_auto(GStrv) words = g_strsplit_set(command, " \t\n;|&<>()'\"=", -1);
    for (char **word = words; *word; word++)
        if (g_regex_match(regex, *word, 0, NULL))
            facts = with_file(facts, plan, *word);
    return facts;
}

const Labels *kept_files_describe(const Plan *plan)
{
    const Labels *facts = NULL;
    ARRAY_FOREACH(const PlanCase, plan_case, plan->cases)
        ARRAY_FOREACH(const PlanVariant, variant, plan->variants) {
            g_autoptr(Job) job = job_new(plan, variant, plan_case, 1, NULL, NULL);
            g_autoptr(GPtrArray) steps = job ? job_all_steps(job) : NULL;
            ARRAY_FOREACH(const Step, step, steps)
                if (step->file)
                    facts = with_file(facts, plan, step->file);
                else if (step->verb == STEP_COMMAND)
                    facts = with_scripts_of(facts, plan, step->text);
        }
    return facts;
}
