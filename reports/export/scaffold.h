/* An experiment that times the statements of the regression tests that execute a patch. */
#pragma once

#include "model/labels.h"

#define SCAFFOLD_FILE "experiment.yaml"

/* Fails unless FOLDER is new or empty. */
gboolean scaffold_check_folder(const char *folder, GError **error);

/*
 * Writes the experiment into FOLDER, which must be new or empty, from the FACTS of a revision and
 * the source tree that they name. Sets *CASES to the number of statements. If that is 0, nothing is
 * written.
 */
gboolean scaffold_write(const Labels *facts, const char *folder, guint *cases, GError **error);
