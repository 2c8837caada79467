#include "cli/running.h"

#include "base/text.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/progress.h"

#include <string.h>

const Option harness_options[] = {
    {"set", 0, "NAME=VALUE", "override a variable, or replace a case axis, as in pairs=1,3", TRUE},
    {"setting", 0, "[VARIANT:]NAME=VALUE", "a server setting, for all variants or for one", TRUE},
    {"prewarm", 0, NULL, "read the tables into shared buffers before each run"},
    {"wait-events", 0, NULL, "sample what the servers wait for, ten times a second"},
    {"pgbench", 0, "PROGRAM", "the pgbench for all variants; by default the first variant's"},
    {"work-dir", 0, "FOLDER", "where the data directories go; by default beside the database"},
    {"user", 0, "NAME", "whom root runs the servers as"},
    {"machine", 0, "NAME", "what to call this machine"},
    {"quiet", 'q', NULL, "show no progress, but only notes, warnings, errors and the result"},
    {NULL},
};

const Option build_cache_options[] = {
    {"build-cache", 0, "FOLDER",
     "where builds are kept; by default $PGVERDICT_BUILD_CACHE, or else ~/.cache/pgverdict/builds"},
    {NULL},
};

ExecutionOptions running_parse_options(Args *args, json_t *given)
{
    for (const char *const *name = WORDS("set", "setting"); *name; name++)
        if (args_has(args, *name))
            json_object_set_new(given, *name, labels_to_json(args_labels(args, *name)));
    if (args_has(args, "git"))
        json_object_set_new(given, "git", json_from_text(args_path(args, args_get(args, "git"))));
    if (args_has(args, "prewarm"))
        json_object_set_new(given, "prewarm", json_true());
    return (ExecutionOptions){.files = args_operands(args),
                              .database = database_path(args),
                              .listener = progress_listener(args_has(args, "quiet")),
                              .criteria = comparing_criteria(args),
                              .plan = {.given = given},
                              .harness = {.work_folder = args_get(args, "work-dir"),
                                          .user = args_get(args, "user"),
                                          .pgbench = args_get(args, "pgbench"),
                                          .machine = args_get(args, "machine"),
                                          .samples_waits = args_has(args, "wait-events")},
                              .build_cache = args_get(args, "build-cache"),
                              .revision = args_get(args, "revision"),
                              .resumes = args_has(args, "resume")};
}

void running_parse_plan(Args *args, PlanOptions *plan)
{
    plan->name = args_get(args, "experiment");
    if (plan->name && (!*plan->name || strchr(plan->name, '@')))
        error_input(args_error(args),
                    "-e needs a name without an @; --revision names the revision");
    plan->noise = comparing_noise(args);
    ARRAY_FOREACH(const char, folder, args_all(args, "workloads"))
        json_array_append_new(json_ensure(plan->given, "workloads", JSON_ARRAY),
                              json_from_text(args_path(args, folder)));
}
