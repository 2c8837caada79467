/* Where the time went: a baseline's profile against a candidate's. */
#pragma once

#include "analysis/study.h"
#include "model/profile.h"

/* Shares are in percent of the samples: first the baseline's, then the candidate's. */
typedef struct {
    const char *name;
    double self[2], total[2];
    gboolean has_moved_itself; /* its own time moved, and not only that of its callees */
} FunctionMove;

/* Only so many of the newest runs of a side are used. */
enum { MOST_PROFILE_RUNS = 6 };

typedef struct {
    const Labels *labels;
    const char *node, *variants[2];
    GPtrArray *runs[2];   /* the Profile of each run */
    Profile *profiles[2]; /* all of those together, with their mean CPU time */
    double doubt;         /* how far the logarithm of the ratio of those times may be off */
    GArray *moves;        /* FunctionMove: those that noise does not explain, the largest first */
    guint doubtful;       /* how many functions more runs might add to `moves` */
} ProfilePair;

/* Takes over RUNS, two arrays that each own a Profile or more. The caller sets the names. */
ProfilePair *profile_pair_new(GPtrArray *runs[2]);
void profile_pair_free(ProfilePair *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProfilePair, profile_pair_free)

/* A ProfilePair for each case, query, node and candidate of STUDY that has both profiles. */
GPtrArray *profiles_of_study(const Study *study);

/* How many microseconds for each unit of work PERCENT of SIDE's profile stands for, or NaN. */
double profile_pair_microseconds(const ProfilePair *pair, int side, double percent);

/* Whether more runs are unlikely to show more. */
gboolean profile_pair_can_tell(const ProfilePair *pair);

/* The samples of a function or a call path, in each run of either side. */
typedef struct {
    guint in[2][MOST_PROFILE_RUNS];
} SampleCounts;

/* In percent. */
double profile_pair_share(const ProfilePair *pair, const SampleCounts *counts, int side);

/* How a function's time moved in the candidate; without CPU times, how its share did. */
typedef enum { MOVE_NONE, MOVE_DOUBTFUL, MOVE_UP, MOVE_DOWN } Move;

Move profile_pair_judge(const ProfilePair *pair, const SampleCounts *counts);
