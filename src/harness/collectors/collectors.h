/* All the collectors at work on one measurement. */
#pragma once

#include "harness/collectors/collector.h"

typedef struct Collectors Collectors;

Collectors *collectors_start(const Observed *observed);
gboolean collectors_any_frequent(const Collectors *collectors);

/* Ticks the frequent ones if LOOK is NULL, and otherwise the rest. */
gboolean collectors_tick(Collectors *collectors, const Look *look, GError **error);

/* Frees COLLECTORS too. */
void collectors_finish(Collectors *collectors, const Observed *observed);
