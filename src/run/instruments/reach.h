/* The instrument that finds which of a patch's lines the timed steps execute. */
#pragma once

#include "run/instruments/instrument.h"

enum { SHORT_LOAD_SECONDS = 1 };

/* Both time each query once. Only the first also cuts a pgbench short. */
extern const Instrument reach_instrument, long_reach_instrument;

/* Whether reach_instrument shortens STEP, which long_reach_instrument never does. */
gboolean reach_shortens_load(const Step *step);
