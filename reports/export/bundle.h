/* What a reviewer needs to check and repeat an experiment, with nothing private in it. */
#pragma once

#include "model/results.h"

#include <stdio.h>

/*
 * Writes a .tar.gz of RESULTS, which were loaded with their series and the contents of their
 * sources. The caller must check OUT for write errors.
 */
gboolean bundle_write(FILE *out, const Results *results, GError **error);
