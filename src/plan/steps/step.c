#include "plan/steps/step.h"

void step_free(gpointer data)
{
    Step *step = data;
    if (step->verb->clear)
        step->verb->clear(step);
    g_clear_pointer(&step->children, g_ptr_array_unref);
    g_clear_pointer(&step->sql_files, g_ptr_array_unref);
    g_clear_pointer(&step->members, g_ptr_array_unref);
    g_free(step->options);
    g_free(step);
}

static void add_flattened(GPtrArray *steps, const Step *step)
{
    g_ptr_array_add(steps, (gpointer)step);
    ARRAY_FOREACH(const Step, child, step->children)
        add_flattened(steps, child);
}

GPtrArray *step_flatten(const Step *step)
{
    GPtrArray *steps = g_ptr_array_new();
    add_flattened(steps, step);
    return steps;
}

const char *step_figure_node(const Experiment *experiment, const Step *step)
{
    return step->node && experiment->nodes->len > 1 ? step->node : "";
}
