/*
 * A bundle hides private text and has no logs, and a CSV export has no series or settings. Whether
 * such a copy is imported before its original or after it, the database ends up with the original.
 */
#pragma once

#include "store/saver.h"

/* Gives REVISION and its variants the stored text wherever theirs is a cleared copy of that. */
void originals_restore_revision(Store *store, Revision *revision);

/* The facts of MACHINE, with the stored text wherever theirs is a cleared copy of it. */
const Labels *originals_machine_facts(Store *store, const Machine *machine);

/* Whether RUN should take the place of the stored run ID, which is the same run. */
gboolean originals_supersede(Saver *saver, const Run *run, gint64 id);

/* Deletes what only the runs that were superseded referred to. */
void originals_sweep(Saver *saver);
