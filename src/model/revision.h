/* A revision of an experiment, and its variants. A Results owns them. */
#pragma once

#include "base/array.h"
#include "model/labels.h"
#include "model/metric.h"
#include "model/stored_plan.h"

/* One execution of an experiment. */
typedef struct {
    const char *experiment; /* NULL until someone names it */
    const char *name;       /* NULL until someone names it, or the store does */
    const char *date;       /* NULL until someone gives it, or the store does */
    const Labels *facts;    /* title, description, workload, ... */
    GPtrArray *variants;    /* Variant, in the order declared */
    StoredPlan *plan;       /* a reference; NULL if it was imported, and not run */
} Revision;

typedef struct {
    Revision *revision;
    const char *name;
    const char *commit;  /* or NULL */
    const Labels *facts; /* version, configure flags, patches, ... */
} Variant;

/* Whether METRIC is primary in REVISION, whose experiment file may overrule the importer. */
gboolean revision_is_primary(const Revision *revision, const Metric *metric);

/* The whole number that is its fact under KEY, or 0. */
int revision_count(const Revision *revision, const char *key);

/* Whether pgverdict ran both revisions, and started them with different jobs. */
gboolean revisions_differ_in_fingerprint(const Revision *a, const Revision *b);

/* Its variant called NAME, or NULL. */
const Variant *revision_variant(const Revision *revision, const char *name);

/* Whether the variant called NAME is a control: a repeat of the baseline, to show the noise. */
gboolean revision_is_control(const Revision *revision, const char *name);

/* "NAME@REVISION", or as much of that as is known. */
const char *revision_title(const Revision *revision);
