/*
 * Nothing can seed the sample of an ANALYZE, so some plans are a matter of luck. A difference
 * counts only if each side gives the very same plan again on new servers, REPEATS times.
 */
#include "run/regress/plans.h"

#include "base/text.h"
#include "stats/shift.h"

#include <math.h>
#include <string.h>

enum {
    REPEATS = 2,
    MOST_KEPT = 200,
    MOST_SHOWN = 10, /* of those, with their SQL and their plans */
    LEAST_TIMED_STATEMENTS = 20,
    LEAST_TIMED_TESTS = 3,
};

#define CONFIDENCE 0.95
#define RESERVE_MARGIN 1.3

/* What one side made of a statement. Its references are counted. */
typedef struct {
    int line, last_line;
    int place; /* among those that end on that line */
    char *sql, *plan, *shape;
    double seconds;
} Planned;

typedef struct {
    const Test *test;
    Planned *sides[2];
    int repeats;
    gboolean is_unsteady;
} Difference;

typedef struct {
    Tester *testers[2];
    GPtrArray *planned[2]; /* in the latest test */
    GPtrArray *differences;
    GArray *ratios; /* for each test, the logarithm of the typical ratio of planning times */
    RegressResult *result;
} Comparing;

static void planned_clear(gpointer data)
{
    Planned *planned = data;
    g_free(planned->sql);
    g_free(planned->plan);
    g_free(planned->shape);
}

static void planned_release(gpointer planned)
{
    g_rc_box_release_full(planned, planned_clear);
}

static void difference_free(gpointer difference)
{
    for (int side = 0; side < 2; side++)
        planned_release(((Difference *)difference)->sides[side]);
    g_free(difference);
}

static void note_plan(const Executed *executed, gpointer data)
{
    GPtrArray *all = ((Comparing *)data)->planned[executed->side];
    const Reply *reply = executed->reply;
    if (!executed->sql || !reply->plan || reply->has_failed)
        return;
    const Planned *last = array_at(all, all->len - 1);
    Planned planned = {.line = executed->line,
                       .last_line = reply->last_line,
                       .place = last && last->last_line == reply->last_line ? last->place + 1 : 0,
                       .sql = g_strdup(executed->sql),
                       .plan = g_strdup(reply->plan),
                       .shape = reply_plan_shape(reply->plan),
                       .seconds = reply->planning_seconds};
    g_ptr_array_add(all, g_rc_box_dup(sizeof planned, &planned));
}

/* What SIDE made of the same statement in the latest test, or NULL. */
static Planned *find_twin(const Comparing *comparing, int side, const Planned *planned)
{
    ARRAY_FOREACH(Planned, other, comparing->planned[side])
        if (other->last_line == planned->last_line && other->place == planned->place)
            return other;
    return NULL;
}

static gboolean run_test(Comparing *comparing, const Test *test, const Deadline *deadline,
                         GError **error)
{
    for (int side = 0; side < 2; side++)
        g_ptr_array_set_size(comparing->planned[side], 0);
    return testers_run(comparing->testers, 2, test, note_plan, comparing, deadline, error);
}

static Centre centre_of(GArray *values, gboolean trims)
{
    double *sorted = &g_array_index(values, double, 0);
    sample_sort(sorted, values->len);
    return sample_centre(sorted, values->len, trims);
}

/* Returns whether some plan differs. */
static gboolean compare_test(Comparing *comparing, const Test *test)
{
    guint known = comparing->differences->len;
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    ARRAY_FOREACH(Planned, before, comparing->planned[0]) {
        Planned *after = find_twin(comparing, 1, before);
        if (!after)
            continue;
        comparing->result->compared++;
        if (!text_equal(before->shape, after->shape)) {
            Difference found = {.test = test,
                                .sides = {g_rc_box_acquire(before), g_rc_box_acquire(after)}};
            g_ptr_array_add(comparing->differences, g_memdup2(&found, sizeof found));
        } else if (before->seconds > 0 && after->seconds > 0) {
            g_array_append_vals(ratios, &(double){log(after->seconds / before->seconds)}, 1);
        }
    }
    if (ratios->len >= LEAST_TIMED_STATEMENTS) {
        g_array_append_vals(comparing->ratios, &(double){centre_of(ratios, TRUE).mean}, 1);
        comparing->result->planning.statements += (int)ratios->len;
    }
    return comparing->differences->len > known;
}

static gboolean open_both(const Comparing *comparing, const Suite *suite, const Deadline *deadline,
                          GError **error)
{
    return tester_open(comparing->testers[0], suite, deadline, error) &&
           tester_open(comparing->testers[1], suite, deadline, error);
}

/*
 * Runs the tests for as long as there would still be time to repeat those with differences, which
 * it adds to AGAIN with all that they need.
 */
static gboolean survey(Comparing *comparing, const Suite *suite, GPtrArray *again,
                       const Deadline *deadline, GError **error)
{
    gint64 began = g_get_monotonic_time();
    if (!open_both(comparing, suite, deadline, error))
        return FALSE;
    gint64 opening = g_get_monotonic_time() - began;
    g_autofree gint64 *costs = g_new0(gint64, suite->tests->len);
    Deadline own = *deadline;
    ARRAY_FOREACH(const Test, test, suite->tests) {
        gint64 start = g_get_monotonic_time();
        g_autoptr(GError) failure = NULL;
        if (!run_test(comparing, test, &own, &failure))
            return tester_excuse(&failure, &own, error);
        costs[test_index] = g_get_monotonic_time() - start;
        comparing->result->tests_run++;
        if (!compare_test(comparing, test))
            continue;
        guint affordable = again->len;
        tests_add_with_needs(again, test);
        gint64 cost = opening;
        ARRAY_FOREACH(const Test, other, suite->tests)
            cost += g_ptr_array_find(again, other, NULL) ? costs[other_index] : 0;
        own.at = deadline->at - (gint64)(RESERVE_MARGIN * REPEATS * (double)cost);
        /* A late test must not take the time that the earlier differences need. */
        if (affordable && own.at < g_get_monotonic_time()) {
            g_ptr_array_set_size(again, (gint)affordable);
            break;
        }
    }
    return TRUE;
}

static gboolean repeat(Comparing *comparing, const Suite *suite, const GPtrArray *again,
                       const Deadline *deadline, GError **error)
{
    if (!open_both(comparing, suite, deadline, error))
        return FALSE;
    ARRAY_FOREACH(const Test, test, again) {
        if (!run_test(comparing, test, deadline, error))
            return FALSE;
        ARRAY_FOREACH(Difference, difference, comparing->differences) {
            difference->repeats += difference->test == test;
            for (int side = 0; difference->test == test && side < 2; side++) {
                const Planned *twin = find_twin(comparing, side, difference->sides[side]);
                difference->is_unsteady |=
                    !twin || !text_equal(twin->shape, difference->sides[side]->shape);
            }
        }
    }
    return TRUE;
}

static gboolean compare_suite(Comparing *comparing, const Suite *suite, const Deadline *deadline,
                              GError **error)
{
    g_autoptr(GPtrArray) again = g_ptr_array_new();
    gboolean is_ok = survey(comparing, suite, again, deadline, error);
    for (int i = 0; is_ok && again->len && i < REPEATS; i++)
        is_ok = repeat(comparing, suite, again, deadline, error);
    return is_ok;
}

/*
 * Differences outside the patch's own tests come first, since its author may not know of them. Then
 * come the short ones.
 */
static int difference_compare(gconstpointer a, gconstpointer b)
{
    const Difference *x = a, *y = b;
    if (x->test->is_own != y->test->is_own)
        return x->test->is_own ? 1 : -1;
    return (int)strlen(x->sides[1]->sql) - (int)strlen(y->sides[1]->sql);
}

static void conclude(const Comparing *comparing)
{
    RegressResult *result = comparing->result;
    array_sort(comparing->differences, difference_compare);
    ARRAY_FOREACH(const Difference, difference, comparing->differences) {
        const Planned *before = difference->sides[0], *after = difference->sides[1];
        RegressStatement statement = {.file = difference->test->file, .line = after->line};
        if (difference->is_unsteady) {
            result->unsteady++;
        } else if (difference->repeats < REPEATS) {
            result->unconfirmed++;
        } else if (++result->changed <= MOST_KEPT) {
            if (result->changed <= MOST_SHOWN) {
                statement.sql = text_intern_string(after->sql);
                statement.plan_before = text_intern_string(before->plan);
                statement.plan_after = text_intern_string(after->plan);
            }
            regress_add(result->statements, statement);
        }
    }
    /* The statements of a test share a session and its luck, so the tests are the sample. */
    result->planning.tests = (int)comparing->ratios->len;
    if (comparing->ratios->len < LEAST_TIMED_TESTS)
        return;
    Percentages change =
        shift_percentages(shift_from_pairs(centre_of(comparing->ratios, FALSE)), CONFIDENCE);
    result->planning.change = change.change;
    result->planning.low = change.low;
    result->planning.high = change.high;
}

gboolean regress_compare_plans(const TestedBuild builds[2], const GPtrArray *changed,
                               const Deadline *deadline, RegressResult *result, GError **error)
{
    /* A message of the level INFO gets through even where a test has raised client_min_messages. */
    const Labels *settings = labels_with(NULL, "session_preload_libraries", "auto_explain");
    settings = labels_with(settings, "auto_explain.log_min_duration", "0");
    settings = labels_with(settings, "auto_explain.log_level", "info");
    settings = labels_with(settings, "log_planner_stats", "on");
    g_autoptr(Tester) baseline = tester_new(&builds[0], 0, settings, result->crashes);
    g_autoptr(Tester) candidate = tester_new(&builds[1], 1, settings, result->crashes);
    g_autoptr(GPtrArray) before = g_ptr_array_new_with_free_func(planned_release),
                         after = g_ptr_array_new_with_free_func(planned_release),
                         differences = g_ptr_array_new_with_free_func(difference_free);
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    Comparing comparing = {{baseline, candidate}, {before, after}, differences, ratios, result};

    g_autoptr(GPtrArray) clues = text_array(WORDS("explain", "join"));
    g_autoptr(GPtrArray) suites = suites_find(builds[1].tests_tree, changed, clues);
    result->tests = suites_count_tests(suites);
    g_autoptr(GError) failure = NULL;
    ARRAY_FOREACH(const Suite, suite, suites)
        if (!compare_suite(&comparing, suite, deadline, &failure))
            break;
    conclude(&comparing);
    return tester_excuse(&failure, deadline, error);
}
