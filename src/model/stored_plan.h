/*
 * What a revision that pgverdict ran was asked to do: its jobs, the files and options that they
 * were compiled from, and the pins that its runs have added since. Jobs and pins are only ever
 * added, and the latest options and files win, so the copies in shards, run folders and bundles can
 * be merged in any order.
 */
#pragma once

#include "base/array.h"
#include "model/labels.h"

typedef struct {
    int first, last;
    const char *queries; /* the only ones to run, with commas between; NULL for all */
} RoundSpan;

/* One variant in one case. Only its rounds change once it is stored. */
typedef struct {
    const char *variant;
    const Labels *labels;
    const Labels *variables; /* the case's variables that are not labels */
    const Labels *spec;      /* what its runs do; see plan/spec.h */
    GArray *rounds;          /* RoundSpan, rising; empty if the experiment's `rounds` apply */
} StoredJob;

typedef enum {
    PIN_INPUT,   /* a name or glob of the experiment, with a line "HASH NAME" for each file */
    PIN_PROGRAM, /* the same for VARIANT:GLOB among its programs */
    PIN_OUTPUT,  /* a name or glob that the steps write on any machine, and so is no input */
    PIN_BUILD,   /* a variant, with its build on a machine that did not start the revision */
} PinRole;

/*
 * The value of a PIN_OUTPUT that was taken for an input, until a second run showed that the steps
 * write it.
 */
#define PIN_REWRITTEN "rewritten"

/* What all the runs on one machine must have in common. Strings are interned. */
typedef struct {
    PinRole role;
    const char *machine; /* "" for an output */
    const char *name, *value;
} Pin;

/* Revisions share one by reference. */
typedef struct {
    json_t *experiment_files; /* their texts, by name */
    json_t *files;            /* the same for the scripts and inputs that they name */
    json_t *options;          /* as PlanOptions has them */
    GPtrArray *jobs;          /* StoredJob; none if release 1.1.0 or an earlier one ran it */
    GHashTable *job_index;
    GPtrArray *pins; /* Pin */
} StoredPlan;

/*
 * The name of a plan's only experiment file. If there are several, each has a folder for all its
 * files.
 */
#define SOLE_EXPERIMENT_FILE "experiment.yaml"

StoredPlan *stored_plan_new(void);
StoredPlan *stored_plan_ref(StoredPlan *plan);
void stored_plan_unref(StoredPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoredPlan, stored_plan_unref)

/* The whole number NAME among a plan's OPTIONS, or 0. An imported plan has it as a JSON real. */
int stored_options_count(const json_t *options, const char *name);

/* The job of the interned VARIANT in the case with LABELS, or NULL. PLAN may be NULL. */
StoredJob *stored_plan_job(const StoredPlan *plan, const char *variant, const Labels *labels);

/* Finds the job with the variant and labels of LIKE, or adds one like it, with no rounds. */
StoredJob *stored_plan_add_job(StoredPlan *plan, StoredJob like);

/* "patched, pairs=3". Interned. */
const char *job_name(const char *variant, const Labels *labels);

/* SPAN must come after the job's other rounds. */
void stored_job_add_rounds(StoredJob *job, RoundSpan span);

/* The span that holds ROUND, or NULL. */
const RoundSpan *stored_job_span(const StoredJob *job, int round);

/* 0 if it has no rounds of its own. */
int stored_job_last_round(const StoredJob *job);

/* The value of a pin, or NULL. PLAN may be NULL. MACHINE and NAME must be interned. */
const char *stored_plan_pin(const StoredPlan *plan, PinRole role, const char *machine,
                            const char *name);
void stored_plan_set_pin(StoredPlan *plan, Pin pin);

/*
 * The name under which PLAN keeps the file in LINE, a "HASH NAME" line of the input PIN. Interned.
 */
const char *stored_plan_pinned_file(const StoredPlan *plan, const Pin *pin, const char *line);

const char *pin_role_name(PinRole role);
gboolean pin_role_parse(const char *name, PinRole *role);

/*
 * Marks the options and files of PLAN as given now, and as later than any that were merged into it.
 */
void stored_plan_mark_as_latest(StoredPlan *plan);

/*
 * Merges all of FROM but its jobs into PLAN. FROM replaces an option or a file if FROM is the later
 * plan, or if it has the text that a bundle had hidden there.
 */
void stored_plan_merge_common(StoredPlan *plan, const StoredPlan *from);

/* Adds JOB, or its later rounds. */
void stored_plan_merge_job(StoredPlan *plan, const StoredJob *job);

void stored_plan_merge(StoredPlan *plan, const StoredPlan *from);

/*
 * Why the runs of two plans cannot be of one revision, as "another \"load.sh\""; or NULL. Either
 * may be NULL. Interned.
 */
const char *stored_plan_find_conflict(const StoredPlan *one, const StoredPlan *other);
