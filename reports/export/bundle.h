/* What a reviewer needs to check and repeat an experiment, with nothing private in it. */
#pragma once

#include "model/results.h"

/* A .tar.gz of RESULTS, which were loaded with their series and the contents of their sources. */
GBytes *bundle_new(const Results *results, GError **error);
