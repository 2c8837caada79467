/* --set gives a variable to the files that declare or mention it, and to no others. */
#pragma once

#include "plan/experiment.h"

/* Leaves each of EXPERIMENTS the variables of SET that it uses. Fails for one that none uses. */
gboolean set_option_share_out(const GPtrArray *experiments, const Labels *set, GError **error);
