/* A tiny git repository called repo, whose "program" prints the number in its file `level`. */
#pragma once

#include <glib.h>

/* Also writes score.yaml, with MORE after its keys. Each build adds a line to the file $BUILT. */
void repository_create(const char *more);

/* Commits a LEVEL, and returns the commit's id. A level of 0 does not build. */
const char *repository_commit(int level);
