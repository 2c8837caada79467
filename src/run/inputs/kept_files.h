/* The files whose text is kept with a revision, so that its bundle can be run again. */
#pragma once

#include "plan/plan.h"

/* Adds to FILES the scripts of PLAN as written, before variables are replaced. */
void kept_files_add_scripts(const Plan *plan, json_t *files);

/*
 * The text of the input called NAME, whose length is taken off *ROOM. NULL if it may not be kept.
 */
char *kept_files_read(const Experiment *experiment, const char *name, gsize *room);

/* Whether the file called NAME still has the TEXT that was kept of it. */
gboolean kept_files_match(const Experiment *experiment, const char *name, const char *text);

/*
 * These two judge by the name alone. Not even the hash of a secret file is kept, since a guess at
 * the secret could be checked against it.
 */
gboolean kept_files_is_script(const char *name);
gboolean kept_files_is_secret(const char *name);
