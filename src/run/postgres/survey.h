/* A summary of the data that a set-up left, which shows whether two set-ups came out the same. */
#pragma once

#include "run/postgres/connections.h"

typedef struct {
    /* A hash of the tables' sizes, of a sample of their rows, and of statistics that are kept. */
    const char *digest; /* NULL if there are no tables */
    GArray *analyses;   /* the ANALYZE commands that draw the other statistics anew */
} Survey;

/* Looks at the primaries among SERVERS, which are ours and have just been set up. */
Survey *survey_take(const GPtrArray *servers, const Deadline *deadline, GError **error);
void survey_free(Survey *survey);

/* Gives SERVERS, a copy of those that were surveyed, samples of their own for their statistics. */
gboolean survey_redraw_statistics(const Survey *survey, const GPtrArray *servers,
                                  const Deadline *deadline, GError **error);
