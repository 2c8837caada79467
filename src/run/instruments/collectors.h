/* All the collectors that are at work on one measurement. */
#pragma once

#include "run/instruments/instrument.h"

typedef struct Collectors Collectors;

/* Starts the collector of INSTRUMENT, or the usual ones if that is NULL. */
Collectors *collectors_start(const Observed *observed, const Instrument *instrument);

/* Ticks the frequent ones if LOOK is NULL, and otherwise the rest. */
gboolean collectors_tick(Collectors *collectors, const Look *look, GError **error);

void collectors_begin_stretch(Collectors *collectors, const Stretch *stretch);
void collectors_end_stretch(Collectors *collectors, const Stretch *stretch);
void collectors_begin_span(Collectors *collectors, const Span *span);
void collectors_end_span(Collectors *collectors, const Span *span);
void collectors_rest(Collectors *collectors, const Server *server, int pid);
void collectors_make_way(Collectors *collectors);
void collectors_pass_query(Collectors *collectors, const Stretch *query, double planning_ms);
void collectors_after_start(Collectors *collectors, const Server *server);
void collectors_before_restart(Collectors *collectors, const Server *server, gboolean is_crash);

/* Frees COLLECTORS too. */
void collectors_finish(Collectors *collectors, const Observed *observed);
