/* Writes a .tar.gz. Its headers name no owner and no time, so they give nothing away. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct Tarball Tarball;

/* BYTES is about how much will be added. The caller must check that OUT took everything. */
Tarball *tarball_new(FILE *out, gint64 bytes);

/*
 * An archive that is only measured, not written. It stops growing once it has more than MOST bytes.
 */
Tarball *tarball_new_trial(gsize most);
gboolean tarball_is_overfull(const Tarball *tarball);

/* TEXT that starts with "#!" becomes executable. */
void tarball_add(Tarball *tarball, const char *path, const char *text);
void tarball_add_file(Tarball *tarball, const char *path, FILE *contents);

/* Reports the first failure of any call. */
gboolean tarball_finish(Tarball *tarball, GError **error);
void tarball_free(Tarball *tarball);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tarball, tarball_free)
