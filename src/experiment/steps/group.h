/* The steps that are made of steps. A repeat is what a step with `repeat` unrolls into. */
#pragma once

#include "experiment/steps/step.h"

extern const Verb group_verb, parallel_verb, repeat_verb;
