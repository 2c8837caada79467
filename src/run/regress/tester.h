/* A server of one build, on which psql runs regression tests a statement at a time. */
#pragma once

#include "model/regress.h"
#include "run/postgres/server.h"
#include "run/regress/reply.h"
#include "run/regress/suites.h"

/* All is borrowed. */
typedef struct {
    const char *variant;
    const Workspace *workspace;
    Installation installation;
    const char *built_tree; /* its own, which has the tests' C functions */
    const char *tests_tree; /* it is only read */
    const Labels *settings; /* of its own, on top of the usual ones */
} TestedBuild;

typedef struct Tester Tester;

/* Two at once need different values of SIDE, 0 and 1. Each crash is added to CRASHES. */
Tester *tester_new(const TestedBuild *build, int side, const Labels *settings, GPtrArray *crashes);
void tester_free(Tester *tester);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tester, tester_free)

/* Starts a new server with an empty database, in the place of any earlier one. */
gboolean tester_open(Tester *tester, const Suite *suite, const Deadline *deadline, GError **error);

typedef struct {
    int side;
    const Test *test;
    const char *sql; /* NULL for the start of the session */
    int line;        /* 0 if it is not known */
    const Reply *reply;
} Executed;

/* Is called after each statement, while its session is idle. */
typedef void (*Onlooker)(const Executed *executed, gpointer data);

/*
 * Runs TEST on COUNT TESTERS, which take each statement at the same time. A server that crashes is
 * started again, and a test that hangs is given up; neither is an error.
 */
gboolean testers_run(Tester *const *testers, int count, const Test *test, Onlooker onlooker,
                     gpointer data, const Deadline *deadline, GError **error);

/*
 * Returns TRUE if FAILURE only means that the search's time is up. Otherwise moves FAILURE to
 * ERROR.
 */
gboolean tester_excuse(GError **failure, const Deadline *deadline, GError **error);
