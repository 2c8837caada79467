/* How far each subscriber and standby is behind, second by second. */
#pragma once

#include "harness/postgres/links.h"
#include "harness/run_folder.h"

typedef struct Lag Lag;

Lag *lag_new(void);
void lag_free(Lag *lag);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lag, lag_free)

/* LINKS have just been read. */
gboolean lag_sample(Lag *lag, Connections *connections, const GArray *links,
                    const Deadline *deadline, GError **error);

/* Adds the series, with their time counted from ZERO, or from the start if that is 0. */
void lag_record(const Lag *lag, RunFolderWriter *writer, gint64 zero);
