/* What the command line adds to the experiment files. */
#pragma once

#include "model/stored_plan.h"

typedef char *(*ScriptReader)(const char *path, GError **error);

typedef struct {
    /*
     * The options that shape the jobs, under their own names. A revision keeps them as they are,
     * and --resume lays those that it is given over them. May be NULL.
     *
     *     set, setting      objects of texts, by NAME or VARIANT:NAME
     *     variant           by machine, an object of bindirs by variant
     *     patch             arrays of paths, by variant; under "" for all but the baseline
     *     next_version      true, by variant: its patches take the place of those under ""
     *     git, ref          texts
     *     twins             pairs of a name and a commit; see plan_option_add_twin()
     *     sole_variant      the name for a variant that is left alone
     *     each_patch        true
     *     build_options     a list of texts
     *     workloads         a list of folders
     *     library           the sets and workloads that it is cut down to, beside the basic ones
     *     switches          an object of values by setting: each gets a variant that has it so
     *     rounds, layouts   integers
     *     turns, budget     seconds; the second only for a review
     *     prewarm, control  true
     */
    json_t *given;

    /* No revision keeps the rest. */
    const char *name;    /* of the plan, in place of the files' own; or NULL */
    const char *machine; /* whose `variant` options hold */
    const char *noise;   /* or NULL */
    gboolean has_budget;
    const Labels *commits;    /* by variant: what `ref` meant when the revision was started */
    const StoredPlan *stored; /* of the revision that is resumed, whose cases all stay; or NULL */
    ScriptReader read_script; /* NULL for experiment_read_file() */
} PlanOptions;

static inline json_t *plan_option(const PlanOptions *options, const char *name)
{
    return json_object_get(options->given, name);
}

/* Asks for a variant NAME that is the baseline at COMMIT. Such twins replace all other variants. */
static inline void plan_option_add_twin(PlanOptions *options, const char *name, const char *commit)
{
    json_array_append_new(json_ensure(options->given, "twins", JSON_ARRAY),
                          json_pack("[ss]", name, commit));
}

/* 0 if it was not given. */
static inline int plan_option_count(const PlanOptions *options, const char *name)
{
    return stored_options_count(options->given, name);
}

/* The bindirs that --variant has named for this machine, by variant. May be NULL. */
static inline json_t *plan_option_bindirs(const PlanOptions *options)
{
    return json_object_get(plan_option(options, "variant"),
                           options->machine ? options->machine : "");
}
