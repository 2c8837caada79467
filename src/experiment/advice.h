/* What is allowed in an experiment file, but is unlikely to be meant. */
#pragma once

#include "experiment/plan.h"

/* A warning for each such thing in PLAN, with its file and line. The array owns them. */
GPtrArray *advice_for_plan(const Plan *plan);
