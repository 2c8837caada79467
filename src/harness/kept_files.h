/* The files whose text is kept with a revision, so that its bundle can be run again. */
#pragma once

#include "experiment/plan.h"

/* The facts that hold the scripts of PLAN as written, before variables are replaced. */
const Labels *kept_files_describe(const Plan *plan);
