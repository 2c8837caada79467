/*
 * Warns when imported runs join a case that has runs already and neither names a machine, since
 * they may be from different machines. The runs that come in one bundle, export or database are a
 * "delivery". A stored run is a "stranger" to a delivery that does not have it too, which is known
 * only once the whole delivery has been seen.
 */
#pragma once

#include "store/db.h"

typedef struct Pooling Pooling;

Pooling *pooling_new(void);
void pooling_free(Pooling *pooling);

/* RUN was found to be stored already, as RUN_ID. */
void pooling_note_known(Pooling *pooling, const Run *run, gint64 run_id);

/* RUN has been stored as RUN_ID. */
void pooling_note_added(Pooling *pooling, const Run *run, gint64 variant_id, gint64 label_set_id,
                        gint64 run_id);

/* Adds the warning to the note of each added run that has joined strangers. */
void pooling_warn(const Pooling *pooling, Store *store);
