#include "build/tree_paths.h"

/*
 * The paths that all the functions below take for tests or documents. Each function adds some of
 * its own.
 */
#define TESTS_AND_DOCS                                                                             \
    "^(doc|src/test/modules)/|(^|/)README[^/]*$"                                                   \
    "|/(expected/[^/]*|sql/[^/]*\\.sql|specs/[^/]*\\.spec|t/[^/]*\\.pl)$"

static gboolean matches(const char *pattern, const char *path)
{
    return g_regex_match_simple(pattern, path, G_REGEX_RAW, 0);
}

/* The C files of the test programs are compiled with the server, so they must match its headers. */
gboolean tree_path_is_optional(const char *path)
{
    return matches(TESTS_AND_DOCS "|^src/test/(?!.*\\.[ch]$)|^src/tools/pgindent/typedefs\\.list$",
                   path);
}

/* Not all of src/test, since make reads the makefiles there and builds the test programs. */
gboolean tree_path_is_unread(const char *path)
{
    return matches(TESTS_AND_DOCS "|^src/test/(regress|isolation)/(data/|\\w+_schedule$)"
                                  "|^(\\.github/|\\.cirrus|\\.git-blame|\\.mailmap$)"
                                  "|^src/tools/(ci|pgindent)/|(^|/)(meson\\.build|\\.gitignore)$",
                   path);
}

/* Not src/tools, since some of its scripts generate the server's code. */
gboolean tree_path_is_inert(const char *path)
{
    return tree_path_is_optional(path) || matches("(?i)^src/test/|\\.(po|md)$", path);
}

/* No program has the code of llvmjit_types.c, and a new catalog version changes no work. */
gboolean tree_path_is_untraced(const char *path)
{
    return tree_path_is_inert(path) || matches("^src/(tools|tutorial)/|/(t|test|sql|expected)/"
                                               "|/(catversion\\.h|llvmjit_types\\.c)$",
                                               path);
}
