/*
 * The sampled stacks of one node in one run, kept among that run's facts. Sorted stacks share most
 * frames with their neighbours, so each stored line says how many frames it takes from the line
 * before.
 */
#pragma once

#include "model/results.h"

#define FACTS_PROFILE "profile" /* of the timed steps */
/* Followed by QUERY, or by SUITE/QUERY if the suite has a name. */
#define FACTS_QUERY_PROFILE_PREFIX "profile:"
/* Followed by the workload's name. */
#define FACTS_WORKLOAD_PROFILE_PREFIX FACTS_QUERY_PROFILE_PREFIX "/"

typedef struct {
    GHashTable *stacks;      /* from "outer;inner", which it owns, to a count */
    double samples;          /* in all */
    double seconds_per_unit; /* CPU seconds for one `unit`; NaN if not known */
    const char *unit;        /* of work: "transaction", "execution" or "run"; NULL up to 1.1.0 */
} Profile;

Profile *profile_new(void);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

void profile_add(Profile *profile, const char *stack, guint count);
void profile_add_all(Profile *profile, const Profile *more);
guint profile_count(const Profile *profile, const char *stack);

/*
 * The profile's stacks, sorted so that those with the same outer frames are adjacent. The profile
 * still owns the strings.
 */
GPtrArray *profile_sorted_stacks(const Profile *profile);

const Labels *profile_to_facts(const Profile *profile);
Profile *profile_from_facts(const Labels *facts);
