#include "run/regress/search.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

enum { MOST_KEPT = 5, LONGEST_SQL = 2000, FRUITLESS_TESTS = 10 };

/*
 * Matches SQL that makes no sense outside its session, or that has a "$(", which an experiment
 * would take for a variable.
 */
#define NEEDS_SESSION                                                                              \
    "^(begin|start|commit|end|abort|rollback|savepoint|release|prepare|deallocate|declare|fetch|"  \
    "move|close|set|reset|lock)\\b|^(explain\\b[^;]*)?\\bexecute\\b|\\bcurrent\\s+of\\b|"          \
    "\\bfrom\\s+stdin\\b|\\$[(\\d]"

typedef struct {
    const Test *test;
    int line;
    char *sql;
    gboolean stands_alone;
    char *hits; /* '1' or '0' for each wanted line */
} Candidate;

typedef struct {
    const Coverage *coverage;
    GArray *wanted; /* CodeLine, sorted */
    guint64 *counters;
    GPtrArray *candidates;
    GHashTable *by_hits; /* the best Candidate for each set of lines */
    char *reached;       /* as `hits` */
    int fruitless_tests; /* since the last that reached a new line */
} Search;

static void candidate_free(gpointer candidate)
{
    g_free(((Candidate *)candidate)->sql);
    g_free(((Candidate *)candidate)->hits);
    g_free(candidate);
}

static const CodeLine *wanted_line(const Search *search, guint index)
{
    return &g_array_index(search->wanted, CodeLine, index);
}

/* The wanted lines that have run since the last call, or NULL for none. */
static char *take_hits(Search *search)
{
    gsize length = 0;
    guint count = search->coverage->counters;
    g_autofree guint64 *growth = (gpointer)file_read(search->coverage->path, &length, NULL);
    if (!growth || length < count * sizeof *growth)
        return NULL;
    for (guint i = 0; i < count; i++) {
        growth[i] -= search->counters[i];
        search->counters[i] += growth[i];
    }
    g_autoptr(GArray) lines = coverage_executed_lines(search->coverage, growth);
    g_autofree char *hits = g_strnfill(search->wanted->len, '0');
    for (guint i = 0, at; i < lines->len; i++)
        if (g_array_binary_search(search->wanted, &g_array_index(lines, CodeLine, i),
                                  code_line_compare, &at))
            hits[at] = '1';
    return strchr(hits, '1') ? g_steal_pointer(&hits) : NULL;
}

/* How many of HITS are not in COVERED, which may be NULL. */
static int count_new(const char *hits, const char *covered)
{
    int count = 0;
    for (size_t i = 0; hits[i]; i++)
        count += hits[i] == '1' && (!covered || covered[i] == '0');
    return count;
}

static void cover(char *covered, const char *hits)
{
    for (size_t i = 0; hits[i]; i++)
        covered[i] = MAX(covered[i], hits[i]);
}

/*
 * Chooses between candidates that execute the same lines. The patch's own tests show what its
 * author had in mind.
 */
static gboolean is_better(const Candidate *a, const Candidate *b)
{
    if (a->stands_alone != b->stands_alone)
        return a->stands_alone;
    if (a->test->is_own != b->test->is_own)
        return a->test->is_own;
    return strlen(a->sql) < strlen(b->sql);
}

static void consider(const Executed *executed, gpointer data)
{
    Search *search = data;
    g_autofree char *hits = take_hits(search);
    if (!hits || !executed->sql || !executed->line || executed->reply->has_sequel ||
        strlen(executed->sql) > LONGEST_SQL)
        return;
    if (count_new(hits, search->reached))
        search->fruitless_tests = 0;
    cover(search->reached, hits);
    Candidate found = {.test = executed->test,
                       .line = executed->line,
                       .sql = (char *)executed->sql,
                       .stands_alone = !executed->reply->has_failed &&
                                       !text_says(executed->sql, NEEDS_SESSION)};
    const Candidate *rival = g_hash_table_lookup(search->by_hits, hits);
    if (rival && !is_better(&found, rival))
        return;
    found.sql = g_strdup(found.sql);
    found.hits = g_steal_pointer(&hits);
    Candidate *kept = g_memdup2(&found, sizeof found);
    g_ptr_array_add(search->candidates, kept);
    g_hash_table_insert(search->by_hits, kept->hits, kept);
}

/* The interned functions that have some of HITS, or all of them for NULL. */
static GPtrArray *functions_of(const Search *search, const char *hits)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < search->wanted->len; i++)
        if (!hits || hits[i] == '1')
            array_add_once(names, wanted_line(search, i)->function);
    return names;
}

/*
 * The search cannot go on until every line is reached, since some handle errors that no test can
 * cause.
 */
static gboolean has_answer(const Search *search)
{
    g_autoptr(GPtrArray) all = functions_of(search, NULL);
    g_autoptr(GPtrArray) reached = functions_of(search, search->reached);
    return !strchr(search->reached, '0') ||
           (reached->len == all->len && search->fruitless_tests > FRUITLESS_TESTS);
}

/* The names of the wanted functions, of their files and of those files' folders. */
static GPtrArray *find_clues(const Search *search)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < search->wanted->len; i++) {
        const CodeLine *line = wanted_line(search, i);
        g_autofree char *end = text_without(line->path, "^.*/(?=[^/]*/)|\\.\\w+$");
        g_string_append_printf(names, "%s/%s/", line->function, end);
    }
    return text_split(g_string_ascii_down(names)->str, "/");
}

static void keep(const Search *search, const Candidate *candidate, RegressResult *result)
{
    g_autoptr(GPtrArray) functions = functions_of(search, candidate->hits);
    g_autofree char *names = text_join(functions, "\n");
    g_autoptr(GString) needs = g_string_new(NULL);
    ARRAY_FOREACH(const Test, need, candidate->test->needs)
        g_string_append_printf(needs, "%s\n", need->file);
    regress_add(result->statements, (RegressStatement){.file = candidate->test->file,
                                                       .line = candidate->line,
                                                       .sql = text_intern_string(candidate->sql),
                                                       .lines = count_new(candidate->hits, NULL),
                                                       .functions = text_intern_string(names),
                                                       .needs = text_intern_string(needs->str),
                                                       .stands_alone = candidate->stands_alone});
}

/* The one that adds most to COVERED, or NULL. One that can be timed beats any that cannot. */
static const Candidate *find_best(const Search *search, const char *covered)
{
    const Candidate *best = NULL;
    int most = 0;
    ARRAY_FOREACH(const Candidate, candidate, search->candidates) {
        int gain = count_new(candidate->hits, covered);
        if (gain && candidate->stands_alone)
            gain += (int)search->wanted->len;
        if (gain > most || (best && gain == most && is_better(candidate, best))) {
            best = candidate;
            most = gain;
        }
    }
    return best;
}

static void choose(const Search *search, RegressResult *result)
{
    g_autofree char *covered = g_strnfill(search->wanted->len, '0');
    for (const Candidate *best;
         result->statements->len < MOST_KEPT && (best = find_best(search, covered));) {
        cover(covered, best->hits);
        keep(search, best, result);
    }
    result->wanted = (int)search->wanted->len;
    result->reached = count_new(search->reached, NULL);
    result->covered = count_new(covered, NULL);
}

static gboolean has_own_test(const Suite *suite, guint from)
{
    ARRAY_FOREACH(const Test, test, suite->tests)
        if (test_index >= from && test->is_own)
            return TRUE;
    return FALSE;
}

static gboolean search_suite(Search *search, Tester *tester, const Suite *suite,
                             const Deadline *deadline, RegressResult *result, GError **error)
{
    ARRAY_FOREACH(const Test, test, suite->tests) {
        if (has_answer(search) && !has_own_test(suite, test_index))
            break;
        if ((test_index == 0 && !tester_open(tester, suite, deadline, error)) ||
            !testers_run(&tester, 1, test, consider, search, deadline, error))
            return FALSE;
        result->tests_run++;
        search->fruitless_tests++;
    }
    return TRUE;
}

gboolean regress_search(const TestedBuild *build, const Coverage *coverage, const GArray *wanted,
                        const GPtrArray *changed, const Deadline *deadline, RegressResult *result,
                        GError **error)
{
    if (!workspace_hand_over(build->workspace, coverage->path, error))
        return FALSE;
    g_autoptr(GArray) sorted = g_array_copy((GArray *)wanted);
    g_array_sort(sorted, code_line_compare);
    g_autofree guint64 *counters = g_new0(guint64, coverage->counters + 1);
    g_autofree char *reached = g_strnfill(wanted->len, '0');
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(candidate_free);
    g_autoptr(GHashTable) by_hits = g_hash_table_new(g_str_hash, g_str_equal);
    Search search = {coverage, sorted, counters, candidates, by_hits, reached, 0};

    g_autoptr(GPtrArray) clues = find_clues(&search);
    g_autoptr(GPtrArray) suites = suites_find(build->tests_tree, changed, clues);
    result->tests = suites_count_tests(suites);
    g_autoptr(Tester) tester = tester_new(build, 0, NULL, result->crashes);
    g_autoptr(GError) failure = NULL;
    ARRAY_FOREACH(const Suite, suite, suites)
        if (!search_suite(&search, tester, suite, deadline, result, &failure))
            break;
    choose(&search, result);
    return tester_excuse(&failure, deadline, error);
}
