/* A differential flame graph, written as SVG without gnuplot. */
#pragma once

#include "analysis/profiles.h"

/* Both profiles, one above the other, so that what only one of them has is seen too. */
char *flame_draw(const ProfilePair *pair, const char *title);
