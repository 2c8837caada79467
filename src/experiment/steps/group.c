/* The steps that are made of steps. A repeat is what a step with `repeat` unrolls into. */
#include "experiment/steps/step.h"

static void describe(const Step *step, GString *out)
{
    if (step->verb->is_repeat)
        g_string_append_printf(out, "%u times, the first being:", step->children->len);
    else
        g_string_append(out, step->verb->is_parallel ? "at the same time:" : "in order:");
}

const Verb group_verb = {.name = "group", .has_children = TRUE, .describe = describe};
const Verb parallel_verb = {
    .name = "parallel", .has_children = TRUE, .is_parallel = TRUE, .describe = describe};
const Verb repeat_verb = {
    .name = "repeat", .has_children = TRUE, .is_repeat = TRUE, .describe = describe};
