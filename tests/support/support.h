/*
 * What the tests share. Each test runs in an empty folder of its own. Strings that these functions
 * return are interned, so tests free nothing.
 */
#pragma once

#include "base/json.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/* AddressSanitizer reserves terabytes of address space, and only Linux enforces `ulimit -v`. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1 /* NOLINT: gcc's name for it */
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || !defined(__linux__)
#define CAN_CAP_MEMORY 0
#else
#define CAN_CAP_MEMORY 1
#endif

/* Defines a test called /FILE/NAME. The main() in support.c runs them all. */
#define TEST(name)                                                                                 \
    static void test_##name(void);                                                                 \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        support_register(__FILE__, #name, test_##name);                                            \
    }                                                                                              \
    static void test_##name(void)

void support_register(const char *file, const char *name, void (*test)(void));

#define assert_equal(found, wanted) g_assert_cmpstr(found, ==, wanted)
#define assert_near(found, wanted, share)                                                          \
    g_assert_cmpfloat_with_epsilon(found, wanted, fabs((double)(wanted)) * (share) + 1e-300)
#define assert_has(text, part) support_assert_has(text, part, TRUE, G_STRLOC)
#define assert_lacks(text, part) support_assert_has(text, part, FALSE, G_STRLOC)

/* Runs of white space count as one space, so that wrapping and alignment do not matter. */
void support_assert_has(const char *text, const char *part, gboolean wanted, const char *where);

/* Fails unless TEXT is what tests/golden/NAME holds. With UPDATE_GOLDEN set, rewrites that. */
void assert_golden(const char *name, const char *text);

void put(const char *path, const char *text);
const char *get(const char *path);

/*
 * Copies experiments/NAME.yaml, from beside the calling file, into the test's folder, with NAME.sh
 * if there is one. Returns "NAME.yaml".
 */
#define copy_experiment(name) support_copy_experiment(__FILE__, name)
const char *support_copy_experiment(const char *caller, const char *name);

typedef struct {
    int status;
    const char *out, *err;
} Outcome;

/* Runs a command line through sh, with `pgverdict` on the PATH and $SOURCE the source tree. */
Outcome shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Runs a command line that must succeed, and returns its output. */
const char *sh(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Runs pgverdict with these arguments. It must succeed; returns its output. */
const char *tool(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Runs pgverdict, which must end with STATUS; returns its messages. */
const char *tool_fails(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The rows of a query on pgverdict.db, with "|" between columns and " " between rows. */
const char *sql(const char *query);

/* The part of the JSON TEXT at a PATH such as "comparisons.0.verdict"; "*" takes every element. */
const char *json_at(const char *text, const char *path);
double json_number_at(const char *text, const char *path);

/* Imports TEXT as the file input.txt into a new database, with OPTIONS. Returns the messages. */
const char *import_text(const char *text, const char *options);

/* The values of METRIC in ok runs, in the order of their lines. */
const char *stored(const char *metric);

/* The summary that pgbench 18 prints for a consistent ten-second run. */
const char *pgbench_summary(const char *script, int clients, double tps);
