#include "analysis/profiles.h"

#include "base/text.h"
#include "model/suite.h"
#include "stats/shift.h"

#include <math.h>
#include <string.h>

/* A share must move by so many standard errors, since thousands of functions are tried. */
static const double SIGNIFICANCE = 4;

/* It must also move by so many percentage points. */
static const double LEAST_MOVE = 0.5;

/* For the ratio of the sides' CPU times. With one run a side, its error can only be assumed. */
static const double CONFIDENCE = 0.99, LEAST_DOUBT = 0.02, ASSUMED_DOUBT = 0.1;

/* This many samples a side are enough to show that a share moved from 10% to 12%. */
enum { ENOUGH_SAMPLES = 10000 };

double profile_pair_microseconds(const ProfilePair *pair, int side, double percent)
{
    return pair->profiles[side]->seconds_per_unit * 1e4 * percent;
}

double profile_pair_share(const ProfilePair *pair, const SampleCounts *counts, int side)
{
    double sum = 0;
    for (guint run = 0; run < pair->runs[side]->len; run++)
        sum += counts->in[side][run];
    return 100 * sum / pair->profiles[side]->samples;
}

/* The variance that sampling gives the POOLED share, or that among the runs if it is larger. */
static double share_variance(const ProfilePair *pair, const SampleCounts *counts, int side,
                             double pooled)
{
    double samples = pair->profiles[side]->samples, runs = pair->runs[side]->len;
    double share = profile_pair_share(pair, counts, side), squares = 0;
    ARRAY_FOREACH(const Profile, run, pair->runs[side])
        squares += pow((100.0 * counts->in[side][run_index] - share * run->samples) / samples, 2);
    return fmax(fabs(pooled * (100 - pooled)) / samples,
                runs > 1 ? squares * runs / (runs - 1) : 0);
}

/*
 * The share must move, since a machine that is slower for a while adds to the time of everything.
 * And the time must move with it, since one function that grows takes a share from all the rest.
 */
Move profile_pair_judge(const ProfilePair *pair, const SampleCounts *counts)
{
    double before = profile_pair_share(pair, counts, 0),
           after = profile_pair_share(pair, counts, 1);
    double m = pair->profiles[0]->samples, n = pair->profiles[1]->samples;
    double pooled = (m * before + n * after) / (m + n), move = fabs(after - before);
    double error =
        sqrt(share_variance(pair, counts, 0, pooled) + share_variance(pair, counts, 1, pooled));
    if (move < LEAST_MOVE || move < SIGNIFICANCE * error)
        return MOVE_NONE;
    Move direction = after > before ? MOVE_UP : MOVE_DOWN;
    double of_share = fabs(log(after / before));
    double of_time = log(profile_pair_microseconds(pair, 1, after) /
                         profile_pair_microseconds(pair, 0, before)) *
                     (direction == MOVE_UP ? 1 : -1);
    if (isnan(of_time))
        return direction;
    if (of_time < of_share / 2)
        return MOVE_NONE;
    return of_time > pair->doubt + 2 * error / pooled ? direction : MOVE_DOUBTFUL;
}

gboolean profile_pair_can_tell(const ProfilePair *pair)
{
    if (pair->doubtful > 0)
        return FALSE;
    return pair->moves->len > 0 ||
           fmin(pair->profiles[0]->samples, pair->profiles[1]->samples) >= ENOUGH_SAMPLES;
}

typedef struct {
    SampleCounts self, total;
} Function;

static void count_functions(GHashTable *functions, const Profile *profile, int side, guint run)
{
    g_autoptr(GPtrArray) stacks = profile_sorted_stacks(profile);
    ARRAY_FOREACH(const char, stack, stacks) {
        guint count = profile_count(profile, stack);
        g_auto(GStrv) frames = g_strsplit(stack, ";", -1);
        /* A function that calls itself is still in the sample only once. */
        g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
        for (char **frame = frames; *frame; frame++) {
            gpointer name = (gpointer)text_intern_string(*frame);
            Function *function = g_hash_table_lookup(functions, name);
            if (!function)
                g_hash_table_insert(functions, name, function = g_new0(Function, 1));
            function->total.in[side][run] += g_hash_table_add(counted, name) ? count : 0;
            function->self.in[side][run] += frame[1] ? 0 : count;
        }
    }
}

static double size_of(const ProfilePair *pair, const FunctionMove *move)
{
    const double *shares = move->has_moved_itself ? move->self : move->total;
    double cost = profile_pair_microseconds(pair, 1, shares[1]) -
                  profile_pair_microseconds(pair, 0, shares[0]);
    /*
     * Every caller of a function moves by as much as that function does. The nearest caller ranks
     * first, since the move is the largest part of its share.
     */
    double weight =
        move->has_moved_itself ? 1 : fabs(shares[1] - shares[0]) / fmax(shares[0], shares[1]);
    return weight * fabs(isnan(cost) ? shares[1] - shares[0] : cost);
}

static int largest_first(gconstpointer a, gconstpointer b, gpointer pair)
{
    const FunctionMove *x = a, *y = b;
    if (x->has_moved_itself != y->has_moved_itself)
        return y->has_moved_itself - x->has_moved_itself;
    double difference = size_of(pair, y) - size_of(pair, x);
    return difference != 0 ? (difference > 0) - (difference < 0) : g_strcmp0(x->name, y->name);
}

static void add_move(ProfilePair *pair, const char *name, const Function *function)
{
    Move self = profile_pair_judge(pair, &function->self);
    Move total = profile_pair_judge(pair, &function->total);
    FunctionMove move = {.name = name, .has_moved_itself = self >= MOVE_UP};
    for (int side = 0; side < 2; side++) {
        move.self[side] = profile_pair_share(pair, &function->self, side);
        move.total[side] = profile_pair_share(pair, &function->total, side);
    }
    if (self >= MOVE_UP || total >= MOVE_UP)
        g_array_append_val(pair->moves, move);
    else
        pair->doubtful += self == MOVE_DOUBTFUL;
}

static void find_moves(ProfilePair *pair)
{
    g_autoptr(GHashTable) functions = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (int side = 0; side < 2; side++)
        ARRAY_FOREACH(const Profile, run, pair->runs[side])
            count_functions(functions, run, side, run_index);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, functions);
    for (gpointer name, function; g_hash_table_iter_next(&iterator, &name, &function);)
        add_move(pair, name, function);
    g_array_sort_with_data(pair->moves, largest_first, pair);
}

static Profile *join_runs(const GPtrArray *runs)
{
    Profile *all = profile_new();
    all->seconds_per_unit = 0;
    ARRAY_FOREACH(const Profile, run, runs) {
        profile_add_all(all, run);
        all->seconds_per_unit += run->seconds_per_unit / runs->len;
        all->unit = run->unit;
    }
    return all;
}

static double doubt_of(const ProfilePair *pair)
{
    double m = pair->runs[0]->len, n = pair->runs[1]->len, squares = 0;
    if (m + n < 3)
        return ASSUMED_DOUBT;
    for (int side = 0; side < 2; side++)
        ARRAY_FOREACH(const Profile, run, pair->runs[side])
            squares += pow(log(run->seconds_per_unit / pair->profiles[side]->seconds_per_unit), 2);
    Shift shift = {.error = sqrt(squares / (m + n - 2) * (1 / m + 1 / n)), .freedom = m + n - 2};
    return fmax(shift_half_width(shift, CONFIDENCE), LEAST_DOUBT);
}

ProfilePair *profile_pair_new(GPtrArray *runs[2])
{
    ProfilePair *pair = g_new0(ProfilePair, 1);
    for (int side = 0; side < 2; side++) {
        if (runs[side]->len > MOST_PROFILE_RUNS)
            g_ptr_array_remove_range(runs[side], 0, runs[side]->len - MOST_PROFILE_RUNS);
        pair->runs[side] = runs[side];
        pair->profiles[side] = join_runs(runs[side]);
    }
    pair->doubt = doubt_of(pair);
    pair->moves = g_array_new(FALSE, FALSE, sizeof(FunctionMove));
    find_moves(pair);
    return pair;
}

void profile_pair_free(ProfilePair *pair)
{
    for (int side = 0; side < 2; side++) {
        g_ptr_array_unref(pair->runs[side]);
        profile_free(pair->profiles[side]);
    }
    g_array_unref(pair->moves);
    g_free(pair);
}

/* The profiles of one side that go together. */
typedef struct {
    Subject subject;
    const Machine *machine;
    const char *side;
    GPtrArray *facts; /* Labels, for each run */
} Pile;

static void pile_free(gpointer pile)
{
    g_ptr_array_unref(((Pile *)pile)->facts);
    g_free(pile);
}

static gboolean are_of_one_thing(const Pile *a, const Pile *b)
{
    return a->subject.labels == b->subject.labels && a->subject.node == b->subject.node &&
           a->machine == b->machine;
}

static const Labels *labels_of_profile(const Run *run, const RunFacts *facts)
{
    const char *workload = text_after(facts->kind, FACTS_WORKLOAD_PROFILE_PREFIX);
    if (workload)
        return labels_with(NULL, LABEL_WORKLOAD, workload);
    const char *query = text_after(facts->kind, FACTS_QUERY_PROFILE_PREFIX);
    const char *slash = query ? strrchr(query, '/') : NULL;
    if (slash)
        return labels_with(labels_with(NULL, "query", slash + 1), "suite",
                           text_intern("%.*s", (int)(slash - query), query));
    /* Up to 1.1.0, one profile had all the queries that its run was limited to. */
    if (!query && !labels_get(facts->facts, "unit"))
        query = run_instrumented_queries(run);
    return labels_with(NULL, "query", query);
}

static void add_to_pile(GPtrArray *piles, const Study *study, const Run *run, const RunFacts *facts)
{
    Pile new = {.subject = grouping_case_of(study->grouping, run),
                .machine = run->machine,
                .side = study_side_of(study, run)};
    new.subject.node = facts->node;
    new.subject.labels = labels_merge(new.subject.labels, labels_of_profile(run, facts));
    ARRAY_FOREACH(const Pile, pile, piles)
        if (pile->side == new.side && are_of_one_thing(pile, &new)) {
            g_ptr_array_add(pile->facts, (gpointer)facts->facts);
            return;
        }
    new.facts = g_ptr_array_new();
    g_ptr_array_add(new.facts, (gpointer)facts->facts);
    g_ptr_array_add(piles, g_memdup2(&new, sizeof new));
}

static GPtrArray *read_pile(const Pile *pile)
{
    GPtrArray *profiles = g_ptr_array_new_with_free_func((GDestroyNotify)profile_free);
    ARRAY_FOREACH(const Labels, facts, pile->facts) {
        g_autoptr(Profile) profile = profile_from_facts(facts);
        if (profile->samples > 0)
            g_ptr_array_add(profiles, g_steal_pointer(&profile));
    }
    return profiles;
}

static void add_pair(GPtrArray *pairs, const Pile *baseline, const Pile *candidate)
{
    g_autoptr(GPtrArray) before = read_pile(baseline), after = read_pile(candidate);
    if (before->len == 0 || after->len == 0)
        return;
    ProfilePair *pair =
        profile_pair_new((GPtrArray *[]){g_steal_pointer(&before), g_steal_pointer(&after)});
    pair->labels = candidate->subject.labels;
    pair->node = candidate->subject.node;
    pair->variants[0] = baseline->side;
    pair->variants[1] = candidate->side;
    g_ptr_array_add(pairs, pair);
}

GPtrArray *profiles_of_study(const Study *study)
{
    g_autoptr(GPtrArray) piles = g_ptr_array_new_with_free_func(pile_free);
    ARRAY_FOREACH(const Run, run, study->runs)
        ARRAY_FOREACH(const RunFacts, facts, run_details(run)->facts)
            if (text_equal(facts->kind, FACTS_PROFILE) ||
                text_after(facts->kind, FACTS_QUERY_PROFILE_PREFIX))
                add_to_pile(piles, study, run, facts);
    GPtrArray *pairs = g_ptr_array_new_with_free_func((GDestroyNotify)profile_pair_free);
    ARRAY_FOREACH(const Pile, before, piles)
        ARRAY_FOREACH(const Pile, after, before->side == study_baseline(study) ? piles : NULL)
            if (after->side != before->side && are_of_one_thing(before, after) &&
                grouping_is_wanted(&study->options, &after->subject, after->side))
                add_pair(pairs, before, after);
    return pairs;
}
