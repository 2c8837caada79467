/* Takes what is private out of results on their way to JSON. */
#pragma once

#include "model/interchange.h"

typedef struct Disguise Disguise;

Disguise *disguise_new(const Results *results);
void disguise_free(Disguise *disguise);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Disguise, disguise_free)

/* An InterchangeFilter, whose data is a Disguise. */
json_t *disguise_piece(InterchangePiece piece, json_t *value, gpointer disguise);
