/* The regression tests of a source tree, with those first that may say most about a patch. */
#pragma once

#include <glib.h>

#define CORE_SUITE "src/test/regress"

/* Strings are interned, and paths are in the tree. */
typedef struct {
    const char *name, *file;
    GPtrArray *needs; /* all the Tests that must have run before it, in their order */
    gboolean is_own;  /* the patch changes it, or what it should print */
    double worth;
} Test;

/* Tests that share a database. */
typedef struct {
    const char *folder;
    const char *config; /* a file of settings that its server needs; or NULL */
    GPtrArray *tests;   /* each after those that it needs */
} Suite;

/*
 * The Suites of the modules that the CHANGED paths are in, and then the core's. A test comes early
 * if its name or its text has some of the CLUES, which are in lower case.
 */
GPtrArray *suites_find(const char *tree, const GPtrArray *changed, const GPtrArray *clues);

int suites_count_tests(const GPtrArray *suites);

/* Adds to TESTS what TEST needs and then TEST, unless they are there. */
void tests_add_with_needs(GPtrArray *tests, const Test *test);
