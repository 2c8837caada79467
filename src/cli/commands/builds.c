/* pgverdict builds: list or clear the cache of builds. */
#include "build/cache.h"
#include "cli/output.h"
#include "cli/running.h"
#include "cli/terminal.h"

static const Option options[] = {
    {"clear", 0, NULL, "remove every build that is not in use"},
    {NULL},
};

static ExitStatus run(Args *args, GError **error)
{
    Format format = output_format(args);
    if (!args_check(args, error))
        return EXIT_BAD_INPUT;
    g_autofree char *cache = build_cache_folder(args_path(args, args_get(args, "build-cache")));
    terminal_say("The builds are in %s.", cache);
    output_table(build_cache_list(cache, args_has(args, "clear")), "builds", format, error);
    return EXIT_DONE;
}

const Command builds_command = {
    .name = "builds",
    .summary = "list or clear the cache of builds",
    .usage = "[--clear] [OPTION...]",
    .description = "Lists the builds that run, review, bisect and watch have kept. "
                   "One is used again only for the same commit, patches, flags and compiler.",
    .examples = "builds\nbuilds --clear",
    .groups = (const OptionGroup[]){{"Options", options},
                                    {"Options", build_cache_options},
                                    {"Options", format_options},
                                    {NULL}},
    .run = run,
};
