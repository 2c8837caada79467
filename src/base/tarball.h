/* Writes a .tar.gz in memory. Its headers name no owner and no time, so they give nothing away. */
#pragma once

#include <glib.h>

typedef struct Tarball Tarball;

Tarball *tarball_new(void);

/* TEXT that starts with "#!" becomes executable. */
void tarball_add(Tarball *tarball, const char *path, const char *text);

/* Frees TARBALL, and reports the first failure of any call. */
GBytes *tarball_finish(Tarball *tarball, GError **error);
