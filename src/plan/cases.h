/* The `cases` of an experiment file. */
#pragma once

#include "plan/experiment.h"

/* Fills EXPERIMENT's cases, and takes out of its `set` the values that replace an axis. */
gboolean cases_read(Experiment *experiment, const Yaml *node, GError **error);

/* Reads a map of plain values, leaving $(name) for later. */
gboolean cases_read_variables(const Yaml *node, const Labels **variables, GError **error);

/* For one of several files in a plan: gives every case LABEL_WORKLOAD, with the file's name. */
gboolean cases_label_as_workload(Experiment *experiment, GError **error);

/*
 * Adds, in front, the cases that STORED has and that the file and the options no longer give, as
 * when --set names only a new value.
 */
void cases_keep_stored(Experiment *experiment, const StoredPlan *stored);
