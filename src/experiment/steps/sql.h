/* The sql and check steps, which have no options but their text. */
#pragma once

#include "experiment/steps/step.h"

extern const Verb sql_verb, check_verb;
