#include "run/regress/suites.h"

#include "base/array.h"
#include "base/file.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/*
 * By the rule of PostgreSQL's schedule, a test may need the first test, this one, and those that a
 * comment names.
 */
#define COMMON_NEED "create_index"

/* Starting a test takes about as long as running START_BYTES of its SQL. */
enum { START_BYTES = 10000, SHORTEST_TELLING_NAME = 3 };

static void test_free(gpointer test)
{
    g_ptr_array_unref(((Test *)test)->needs);
    g_free(test);
}

static void suite_free(gpointer suite)
{
    g_ptr_array_unref(((Suite *)suite)->tests);
    g_free(suite);
}

/* Empty if there is no such file. */
static char *read_text(const char *tree, const char *path)
{
    g_autofree char *whole = g_build_filename(tree, path, NULL);
    g_autofree char *bytes = file_read(whole, NULL, NULL);
    return g_utf8_make_valid(bytes ? bytes : "", -1);
}

/* The interned words that the first group of PATTERN takes from TEXT, in all its matches. */
static GPtrArray *words_matching(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GString) all = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *words = g_match_info_fetch(match, 1);
        g_string_append_printf(all, "%s ", g_strdelimit(words, "\t\r\n\\,", ' '));
    }
    return text_split(all->str, " ");
}

void tests_add_with_needs(GPtrArray *tests, const Test *test)
{
    ARRAY_FOREACH(const Test, need, test->needs)
        array_add_once(tests, need);
    array_add_once(tests, test);
}

static void add_test(Suite *suite, const char *tree, const char *name, const char *schedule)
{
    const char *file = text_intern("%s/sql/%s.sql", suite->folder, name);
    g_autofree char *path = g_build_filename(tree, file, NULL);
    if (!text_says(name, "^\\w[\\w.-]*$") || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    g_autofree char *pattern = g_strdup_printf("^#\\s*\\Q%s\\E depends on (.*)", name);
    g_autoptr(GPtrArray) named = words_matching(schedule, pattern);
    Test test = {.name = name, .file = file, .needs = g_ptr_array_new()};
    ARRAY_FOREACH(const Test, earlier, suite->tests)
        if (earlier_index == 0 || text_equal(earlier->name, COMMON_NEED) ||
            g_ptr_array_find(named, earlier->name, NULL))
            tests_add_with_needs(test.needs, earlier);
    g_ptr_array_add(suite->tests, g_memdup2(&test, sizeof test));
}

/* The core lists its tests in a schedule, and a module in its makefile. NULL if there are none. */
static Suite *read_suite(const char *tree, const char *folder)
{
    gboolean is_core = text_equal(folder, CORE_SUITE);
    g_autofree char *list =
        read_text(tree, text_intern("%s/%s", folder, is_core ? "parallel_schedule" : "Makefile"));
    g_autoptr(GPtrArray) names =
        words_matching(list, is_core ? "^test:(.*)" : "^REGRESS\\s*[+:]?=((?:.*\\\\\\n)*.*)");
    g_autoptr(GPtrArray) configs = words_matching(list, "--temp-config[ =]\\S*/(\\S+)");
    Suite suite = {.folder = folder, .tests = g_ptr_array_new_with_free_func(test_free)};
    if (configs->len)
        suite.config = text_intern("%s/%s", folder, (const char *)configs->pdata[0]);
    ARRAY_FOREACH(const char, name, names)
        add_test(&suite, tree, name, list);
    if (suite.tests->len)
        return g_memdup2(&suite, sizeof suite);
    g_ptr_array_unref(suite.tests);
    return NULL;
}

/* A likeness of names counts for more than any number of mentions, which count by their density. */
static double worth_of(const Test *test, const char *tree, const GPtrArray *clues)
{
    g_autofree char *text = read_text(tree, test->file), *lower = g_ascii_strdown(text, -1);
    double likenesses = 0, mentions = 0;
    ARRAY_FOREACH(const char, clue, clues) {
        likenesses += strstr(test->name, clue) ||
                      (strlen(test->name) >= SHORTEST_TELLING_NAME && strstr(clue, test->name));
        for (const char *at = lower; *clue && (at = text_after_first(at, clue));)
            mentions++;
    }
    return likenesses + mentions / ((double)strlen(lower) + START_BYTES);
}

static int test_compare(gconstpointer a, gconstpointer b)
{
    const Test *x = a, *y = b;
    return (x->worth < y->worth) - (x->worth > y->worth);
}

static void order_tests(Suite *suite, const char *tree, const GPtrArray *changed,
                        const GPtrArray *clues)
{
    ARRAY_FOREACH(Test, test, suite->tests) {
        const char *expected = text_intern("%s/expected/%s.out", suite->folder, test->name);
        ARRAY_FOREACH(const char, path, changed)
            test->is_own |= text_equal(path, test->file) || text_equal(path, expected);
        test->worth = test->is_own ? INFINITY : worth_of(test, tree, clues);
    }
    array_sort(suite->tests, test_compare);
    GPtrArray *ordered = g_ptr_array_new_with_free_func(test_free);
    ARRAY_FOREACH(const Test, test, suite->tests)
        tests_add_with_needs(ordered, test);
    g_ptr_array_set_free_func(suite->tests, NULL);
    g_ptr_array_unref(suite->tests);
    suite->tests = ordered;
}

GPtrArray *suites_find(const char *tree, const GPtrArray *changed, const GPtrArray *clues)
{
    g_autofree char *paths = text_join(changed, "\n"), *valid = g_utf8_make_valid(paths, -1);
    g_autoptr(GPtrArray) folders =
        words_matching(valid, "^(contrib/[\\w-]+|src/pl/[\\w-]+(?:/src)?)/");
    g_ptr_array_add(folders, (gpointer)text_intern_string(CORE_SUITE));
    GPtrArray *suites = g_ptr_array_new_with_free_func(suite_free);
    ARRAY_FOREACH(const char, folder, folders) {
        Suite *suite = read_suite(tree, folder);
        if (!suite)
            continue;
        order_tests(suite, tree, changed, clues);
        g_ptr_array_add(suites, suite);
    }
    return suites;
}

int suites_count_tests(const GPtrArray *suites)
{
    int count = 0;
    ARRAY_FOREACH(const Suite, suite, suites)
        count += (int)suite->tests->len;
    return count;
}
