/*
 * What a job's runs do, in a form that is stored with it and compared. A stored job is resumed, and
 * the runs of two shards merge, only where its spec is the same.
 *
 * A spec has a hash for each long part (nodes, setup, steps, build), so it holds no private text,
 * and the value of each short one (primary, prewarm, turns, limits). Stored hashes depend on every
 * key that a verb's specify() writes, so none may be renamed. What is null, false, 0 or empty is
 * left out, so a new option that defaults to one of those changes no hash. Rounds, layouts
 * and timeouts are left out too, since a follow-up may change them.
 */
#pragma once

#include "plan/job.h"

const Labels *spec_of_job(const Job *job);

/* A hash of the names and specs of JOBS, in order. Interned. */
const char *spec_fingerprint(const GPtrArray *jobs);
