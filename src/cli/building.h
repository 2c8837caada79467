/* The options for building from source, and seeing the builds through. */
#pragma once

#include "builds/build.h"
#include "cli/command.h"

extern const Option source_options[], build_cache_options[];

/* PATH from the command line as an absolute one, or NULL for NULL. */
const char *building_path(const char *path);

/* Reads --git, --ref and --patch. The caller frees the array of patches. */
void building_parse_options(const Args *args, PlanOverrides *overrides);

/* Gives each variant that has a repository its programs. A dry run only looks in the cache. */
gboolean building_prepare(const Args *args, Builder *builder, const Plan *plan,
                          const Labels *commits, GError **error);

/* Builds one, saying so unless the cache has it. */
gboolean building_make(SourceBuild *build, const PlanVariant *variant, GError **error);
