/* Builds a variant from a commit and patches, in a tree of our own, unless the cache has it. */
#pragma once

#include "build/cached_build.h"
#include "model/provenance.h"
#include "plan/cost.h"

typedef struct Builder Builder;

/* One commit with its patches, whether or not it has been built yet. */
typedef struct SourceBuild SourceBuild;

/* Borrows HOW. A NULL CACHE means the usual one. It owns all that builder_add() returns. */
Builder *builder_new(const PlanBuild *how, const char *cache);
void builder_free(Builder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Builder, builder_free)

/* The absolute path of its cache. */
const char *builder_cache(const Builder *builder);

/* Resolves REF, which is NULL for HEAD, in VARIANT's repository, and reads the patches. */
SourceBuild *builder_add(Builder *builder, const PlanVariant *variant, const char *ref,
                         GError **error);

/* Its layout is LAYOUT_AS_BUILT. */
BuildIdentity source_build_identity(const SourceBuild *build);

/* Whether it has no patches. Such builds are best made first, since others start from them. */
gboolean source_build_is_base(const SourceBuild *build);

/* Changes the $layout that a build command gets, which is 1 at first. */
void source_build_set_layout(SourceBuild *build, int layout);

gboolean source_build_is_cached(const SourceBuild *build);
const char *source_build_log(const SourceBuild *build);

/*
 * How much work BUILD will take, given that the bases and the builds added before it are made
 * first.
 */
BuildWork source_build_foresee(const SourceBuild *build);

/* Fails unless the patches apply, which takes a moment and leaves nothing in the cache. */
gboolean source_build_try_patches(SourceBuild *build, GError **error);

/* Builds it if need be. IS_BROKEN is as for compilation_run(). */
CachedBuild *source_build_make(SourceBuild *build, gboolean *is_broken, GError **error);
