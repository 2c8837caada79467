#include "experiment/advice.h"

#include "experiment/job.h"

GPtrArray *advice_for_plan(const Plan *plan)
{
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const PlanCase, plan_case, plan->cases)
        ARRAY_FOREACH(const PlanVariant, variant, plan->variants) {
            g_autoptr(Job) job = job_new(plan, variant, plan_case, 1, NULL, NULL);
            g_autoptr(GPtrArray) steps = job ? job_all_steps(job) : NULL;
            ARRAY_FOREACH(const Step, step, steps)
                if (step->verb->advise)
                    step->verb->advise(step, warnings);
        }
    return warnings;
}
