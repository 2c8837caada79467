#include "analysis/estimate/pooled_variance.h"

#include "analysis/estimate/estimator.h"
#include "analysis/estimate/noise.h"
#include "analysis/parallel.h"
#include "stats/prior.h"

#include <math.h>
#include <string.h>

/* A prior is itself an estimate, so it gets only a share of the freedom behind it, up to a cap. */
#define FAMILY_SHARE 0.25
#define FAMILY_MOST_FREEDOM 9
#define HISTORY_SHARE 0.5
#define HISTORY_MOST_FREEDOM 20

/*
 * The least share of their degrees of freedom that untrimmed estimates keep. With less, the stalls
 * of a few cases would discount the runs of all the others.
 */
#define LEAST_WORTH 0.75

enum { REMEMBERED_CASES = 100 }; /* more would only slow down each round of a large experiment */

/* What one comparison's runs say about its noise. */
typedef struct {
    Variance difference;    /* of the difference between two single runs, on the logarithms */
    Variance before, after; /* of each side's centre */
    /* Paired, or counted by layouts. Its freedom then does not follow from that of its sides. */
    gboolean is_paired;
    gboolean is_trimmed;
    const Labels *labels;
} Evidence;

/*
 * Says which comparisons may share their noise. Another machine or node has other noise, and so may
 * another patch.
 */
typedef struct {
    const char *measure, *node, *machine, *candidate;
    const Labels *labels; /* only in the key of a case */
} Key;

/* From a Key to an array of Evidence. */
struct NoiseMemory {
    GHashTable *by_pool, *by_case;
};

static guint key_hash(gconstpointer data)
{
    const Key *key = data;
    gconstpointer parts[] = {key->measure, key->node, key->machine, key->candidate, key->labels};
    guint hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        hash = 31 * hash + GPOINTER_TO_UINT(parts[i]);
    return hash;
}

static gboolean key_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Key)) == 0;
}

static Key pool_key(const Comparison *one)
{
    return (Key){.measure = one->measure,
                 .node = one->subject.node,
                 .machine = subject_machine_name(&one->subject),
                 .candidate = one->candidate->name};
}

static Key case_key(const Comparison *one)
{
    Key key = pool_key(one);
    key.measure = one->subject.metric->name;
    key.labels = one->subject.labels;
    return key;
}

/*
 * A figure that never varies is exact, however noisy the others are, and a count of instructions
 * does not have the machine's noise. So neither lends or borrows any.
 */
static gboolean takes_part(const Comparison *one)
{
    return estimator_has_shift(one) && !one->is_count && one->scale == SCALE_LOGARITHM &&
           (one->own_shift.error > 0 || one->own_shift.rounding > 0);
}

static Variance variance_of_centre(const Side *side)
{
    Centre centre = noise_of_side(side, SCALE_LOGARITHM).trimmed;
    return (Variance){.value = centre.variance, .freedom = centre.freedom};
}

static Evidence evidence_of(const Comparison *one)
{
    return (Evidence){
        .difference = {.value = pow(one->own_shift.error, 2) * noise_runs_behind(one),
                       .freedom = one->own_shift.freedom},
        .before = variance_of_centre(one->baseline),
        .after = variance_of_centre(one->candidate),
        .is_paired =
            one->pairs > 0 || (one->layouts > 0 && one->layouts < side_count(one->baseline)),
        .is_trimmed = comparison_is_trimmed(one),
        .labels = one->subject.labels,
    };
}

static GHashTable *evidence_table_new(void)
{
    return g_hash_table_new_full(key_hash, key_equal, g_free, (GDestroyNotify)g_array_unref);
}

NoiseMemory *noise_memory_new(void)
{
    NoiseMemory memory = {.by_pool = evidence_table_new(), .by_case = evidence_table_new()};
    return g_memdup2(&memory, sizeof memory);
}

void noise_memory_free(NoiseMemory *memory)
{
    g_hash_table_unref(memory->by_pool);
    g_hash_table_unref(memory->by_case);
    g_free(memory);
}

static void remember(NoiseMemory *memory, const Comparison *one, MemoryKind kind)
{
    if (!takes_part(one))
        return;
    GHashTable *table = kind == MEMORY_OF_CASES ? memory->by_pool : memory->by_case;
    Key key = kind == MEMORY_OF_CASES ? pool_key(one) : case_key(one);
    GArray *known = g_hash_table_lookup(table, &key);
    if (!known) {
        known = g_array_new(FALSE, FALSE, sizeof(Evidence));
        g_hash_table_insert(table, g_memdup2(&key, sizeof key), known);
    }
    Evidence evidence = evidence_of(one);
    g_array_append_val(known, evidence);
}

void noise_memory_add(NoiseMemory *memory, const Study *study, MemoryKind kind)
{
    ARRAY_FOREACH(const Comparison, one, study->all_comparisons)
        remember(memory, one, kind);
    ARRAY_FOREACH(const Comparison, one, study->relatives)
        remember(memory, one, kind);
}

/*
 * The candidate's share of the variance, over all the cases. Three runs estimate it so badly that
 * Welch's test would lose many degrees of freedom. An imbalance that chance explains counts as
 * none.
 */
static double candidate_share(const GArray *pool)
{
    g_autofree double *shares = g_new(double, pool->len);
    guint count = 0;
    for (guint i = 0; i < pool->len; i++) {
        const Evidence *one = &g_array_index(pool, Evidence, i);
        if (one->before.value + one->after.value > 0)
            shares[count++] = one->after.value / (one->before.value + one->after.value);
    }
    if (count < 3)
        return NAN;
    double lean = sample_mean(shares, count) - 0.5;
    return 0.5 +
           copysign(fmax(0, fabs(lean) - sample_deviation(shares, count) / sqrt(count)), lean);
}

static double worth_of_freedom(const GArray *pool)
{
    g_autofree Variance *before = g_new(Variance, pool->len), *after = g_new(Variance, pool->len);
    guint count = 0;
    for (guint i = 0; i < pool->len; i++) {
        before[count] = g_array_index(pool, Evidence, i).before;
        after[count] = g_array_index(pool, Evidence, i).after;
        count += before[count].value > 0 && after[count].value > 0;
    }
    return prior_worth_of_freedom(before, after, count);
}

/* What some cases, or some revisions of one case, have to lend. */
typedef struct {
    double share; /* the candidate's, or NaN */
    double worth; /* of each degree of freedom */
    Estimates estimates;
} Lender;

static Variance difference_for(const Lender *lender, const Evidence *one)
{
    Variance difference = one->difference;
    if (!one->is_paired && !isnan(lender->share))
        difference.freedom = 1 / (pow(lender->share, 2) / one->after.freedom +
                                  pow(1 - lender->share, 2) / one->before.freedom);
    double worth = one->is_trimmed ? lender->worth : fmax(LEAST_WORTH, lender->worth);
    difference.freedom = fmax(1, worth * difference.freedom);
    return difference;
}

static Lender lender_of(const GArray *known)
{
    Lender lender = {.share = candidate_share(known), .worth = worth_of_freedom(known)};
    for (guint i = 0; i < known->len; i++)
        estimates_add(&lender.estimates,
                      difference_for(&lender, &g_array_index(known, Evidence, i)));
    return lender;
}

/* Adds the latest cases of MORE to POOL, except those that POOL has with all their runs. */
static void join_remembered(GArray *pool, const GArray *more)
{
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pool->len; i++)
        g_hash_table_add(present, (gpointer)g_array_index(pool, Evidence, i).labels);
    for (guint i = more->len - MIN(more->len, REMEMBERED_CASES); i < more->len; i++)
        if (!g_hash_table_contains(present, g_array_index(more, Evidence, i).labels))
            g_array_append_val(pool, g_array_index(more, Evidence, i));
}

static Lender *lender_of_pool(GArray *pool, const NoiseMemory *memory, const Key *key)
{
    const GArray *more = memory ? g_hash_table_lookup(memory->by_pool, key) : NULL;
    if (more)
        join_remembered(pool, more);
    Lender lender = lender_of(pool);
    return g_memdup2(&lender, sizeof lender);
}

/*
 * The prior leaves out the case's own variance, or one that is quiet by chance would count twice.
 */
static Variance prior_of_others(const Lender *pool, Variance own)
{
    Estimates others = estimates_without(pool->estimates, own);
    return prior_fit(others, fmin(FAMILY_MOST_FREEDOM, FAMILY_SHARE * others.freedom));
}

static Variance prior_of_history(Study *study, const Comparison *one)
{
    const NoiseMemory *memory = study->options.memory;
    if (!memory || g_hash_table_size(memory->by_case) == 0)
        return (Variance){0};
    Key key = case_key(one);
    const GArray *earlier = g_hash_table_lookup(memory->by_case, &key);
    if (!earlier)
        return (Variance){0};
    study->earlier_revisions = MAX(study->earlier_revisions, earlier->len);
    Estimates revisions = lender_of(earlier).estimates;
    return prior_fit(revisions, fmin(HISTORY_MOST_FREEDOM, HISTORY_SHARE * revisions.freedom));
}

/* With nothing to borrow, ONE keeps the shift that its own runs gave. */
static void borrow(Study *study, Comparison *one, const Lender *pool)
{
    Evidence evidence = evidence_of(one);
    Variance own = difference_for(pool, &evidence);
    Variance joined =
        prior_apply(prior_of_others(pool, own), prior_apply(prior_of_history(study, one), own));
    if (joined.freedom == own.freedom)
        return;
    Shift shift = one->shift;
    shift.error = sqrt(joined.value / noise_runs_behind(one));
    shift.freedom = joined.freedom;
    shift.lent_freedom = joined.freedom - own.freedom;
    /* Where runs were trimmed, the untrimmed interval is there to show this case's own stalls. */
    if (!evidence.is_trimmed)
        one->untrimmed_shift = shift;
    one->shift = shift;
}

static void conclude(gpointer item, gconstpointer data)
{
    Comparison *one = item;
    const Criteria *criteria = data;
    if (takes_part(one))
        estimator_conclude_despite_skew(one, *criteria);
    else
        estimator_conclude(one, *criteria);
}

void pooled_variance_apply(Study *study, const GPtrArray *family)
{
    g_autoptr(NoiseMemory) here = noise_memory_new();
    ARRAY_FOREACH(const Comparison, one, family)
        remember(here, one, MEMORY_OF_CASES);
    g_autoptr(GHashTable) lenders = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    ARRAY_FOREACH(Comparison, one, family) {
        if (!takes_part(one))
            continue;
        Key key = pool_key(one);
        GArray *pool = g_hash_table_lookup(here->by_pool, &key);
        if (!g_hash_table_contains(lenders, pool))
            g_hash_table_insert(lenders, pool, lender_of_pool(pool, study->options.memory, &key));
        borrow(study, one, g_hash_table_lookup(lenders, pool));
    }
    parallel_for_each(family, conclude, &study->options.criteria);
}
