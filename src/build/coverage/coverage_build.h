/*
 * A private copy of a build, whose programs count how often they execute some lines.
 *
 * gcov writes a process's counts when the process ends. That cannot tell a timed step from the rest
 * of the life of a checkpointer, and loses all in a crash. These counters are in a file that every
 * process maps, so they can be read at any moment.
 */
#pragma once

#include "build/cached_build.h"
#include "build/coverage/c_source.h"
#include "model/reach.h"
#include "process/janitor.h"

typedef struct CoverageBuild CoverageBuild;

/*
 * SERVER has the tree, and WHOLE is the same or a copy with extensions; both are borrowed. JANITOR
 * removes the files if we are killed.
 */
CoverageBuild *coverage_build_new(const CachedBuild *server, const CachedBuild *whole,
                                  Janitor *janitor, GError **error);
void coverage_build_free(CoverageBuild *build);

/* A folder for small files, which is removed with BUILD. */
const char *coverage_build_folder(const CoverageBuild *build);

/* A file of its tree, which is empty if there is none. BUILD owns it. */
CSource *coverage_build_source(CoverageBuild *build, const char *path);

/* Compiles all that depends on the sources with these PATHS, and notes where they have code. */
gboolean coverage_build_compile(CoverageBuild *build, const GPtrArray *paths, GError **error);

/* After coverage_build_compile(), links programs that count LINES, which are sorted CodeLines. */
gboolean coverage_build_link(CoverageBuild *build, GArray *lines, const Labels *changes,
                             GError **error);

/* NULL until it is linked. */
const Coverage *coverage_build_coverage(const CoverageBuild *build);
const char *coverage_build_bindir(const CoverageBuild *build);
