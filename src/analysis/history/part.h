/* Parts of a history whose steps have been found: some of its series, or some of its time. */
#pragma once

#include "analysis/history/history.h"

/*
 * A part can be passed wherever a History is read. It borrows from the whole, so it must be freed
 * with history_part_free().
 */
typedef History HistoryPart;

void history_part_free(HistoryPart *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HistoryPart, history_part_free)

/* The series for which history_watches() holds, which may be none. */
HistoryPart *history_part_watched(const History *history);

/* TREND alone, named as it is among the others. */
HistoryPart *history_part_of(const History *history, const Trend *trend);

/* The view from DATE on, with the series that reach it, which may be none. */
HistoryPart *history_part_since(const History *history, const char *date);

/*
 * The series that have a point at REVISION, as they were judged when that was the newest. No later
 * revision has any say in it. Finding the steps again takes as long as it did for the whole.
 */
HistoryPart *history_part_until(const History *history, const Revision *revision);
