/* The hash of a text that is known but for one word lets anyone try guesses at that word. */
#pragma once

#include "base/json.h"

/* Takes out of CLEAN, a revision's JSON, the hashes that cover what it hides of ORIGINAL. */
void hashes_drop_telling(const json_t *original, json_t *clean);
