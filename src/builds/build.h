/* Builds a variant from a commit and patches, in a tree of our own, unless the cache has it. */
#pragma once

#include "experiment/plan.h"

typedef struct Builder Builder;
typedef struct SourceBuild SourceBuild;

/* Borrows HOW. A NULL CACHE means the usual one. Its builds last as long as it does. */
Builder *builder_new(const PlanBuild *how, const char *cache);
void builder_free(Builder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Builder, builder_free)

/* The absolute path of its cache. */
const char *builder_cache(const Builder *builder);

/* Reads VARIANT's patches, and sets its commit and its list of patches. Writes nothing. */
SourceBuild *builder_add(Builder *builder, PlanVariant *variant, int layout, GError **error);

/* Has it keep its objects in the cache, if a patch or a layout could be built from them. */
void build_keep_objects(SourceBuild *build, gboolean has_layouts);

/* Whether it has neither patches nor a shuffled link. Such builds are best made first. */
gboolean build_is_base(const SourceBuild *build);

gboolean build_is_cached(const SourceBuild *build);
const char *build_log_path(const SourceBuild *build);

/* Fails unless the patches apply, which takes seconds where a build takes minutes. */
gboolean build_try_patches(SourceBuild *build, GError **error);

/* Builds it if need be, and sets the variant's bindir, or adds its layout's. */
gboolean build_make(SourceBuild *build, GError **error);

/* Whether that failed in the build itself, and not for want of a cache or through Ctrl-C. */
gboolean build_is_broken(const SourceBuild *build);
