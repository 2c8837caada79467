#include "tests/support/bisections.h"

#include "analysis/bisection.h"

#include <gsl/gsl_randist.h>
#include <math.h>

enum { COMMITS = 64 };

typedef struct {
    Histories histories;
    gsl_rng *random;
    guint culprit, runs;
    double machine;
} World;

static ProbeOutcome prepare(gpointer data G_GNUC_UNUSED, guint commit G_GNUC_UNUSED)
{
    return PROBE_READY;
}

static gboolean measure(gpointer data, const guint *commits, guint count, double *values)
{
    World *world = data;
    const Histories *histories = &world->histories;
    world->machine *= exp(histories->drift * gsl_ran_ugaussian(world->random));
    for (guint i = 0; i < count; i++) {
        double share =
            histories->is_gradual ? commits[i] / (COMMITS - 1.0) : commits[i] >= world->culprit;
        values[i] = world->machine * (1 - share * histories->loss) *
                    (1 + histories->noise * gsl_ran_ugaussian(world->random));
        values[i] *= gsl_rng_uniform(world->random) < histories->outliers ? 0.7 : 1;
    }
    world->runs += count;
    return TRUE;
}

BisectionScores bisections_score(Histories histories, guint copies)
{
    World world = {histories, gsl_rng_alloc(gsl_rng_mt19937)};
    BisectionScores scores = {0};
    for (guint i = 0; i < copies; i++) {
        world.culprit = 1 + gsl_rng_uniform_int(world.random, COMMITS - 1);
        world.machine = 1000;
        Bisection result =
            bisection_run(COMMITS, &(Prober){prepare, measure, &world}, DEFAULT_CRITERIA);
        gboolean is_right =
            result.after == world.culprit && histories.loss > 0 && !histories.is_gradual;
        if (result.outcome == BISECTION_FOUND)
            *(is_right ? &scores.right : &scores.wrong) += 1.0 / copies;
    }
    gsl_rng_free(world.random);
    scores.runs = (double)world.runs / copies;
    return scores;
}
