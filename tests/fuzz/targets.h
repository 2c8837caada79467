/* Every parser as a function of arbitrary bytes, for libFuzzer and for replaying what it found. */
#pragma once

#include <glib.h>

/* The names of all the targets. */
GPtrArray *fuzz_target_names(void);

/*
 * Gives DATA to the target called NAME, and aborts on a fault. Returns whether the parser accepted
 * it. Writes files into the current folder.
 */
gboolean fuzz_run(const char *name, const void *data, gsize size);
