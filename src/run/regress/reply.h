/*
 * What psql prints for one statement of a file. Under log_duration and client_min_messages=log,
 * each draws a message, in front of which psql puts the line where the statement ends.
 */
#pragma once

#include <glib.h>

typedef struct {
    int last_line; /* 0 if there was no message */
    gboolean has_failed;
    gboolean has_sequel; /* a later line, such as a \d, sent queries before the next statement */
    char *plan;          /* from auto_explain, without costs; or NULL */
    double planning_seconds; /* from log_planner_stats */
} Reply;

/* OUTPUT is valid UTF-8. */
Reply reply_read(const char *output);
void reply_clear(Reply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reply, reply_clear)

/*
 * The nodes of PLAN, their keys, and which have conditions. Numbers that may be OIDs are left out.
 */
char *reply_plan_shape(const char *plan);

/*
 * The line, from 1, where SQL starts among the LINES of its file; or 0. *PASSED is where the last
 * statement ended, and moves to where this one does.
 */
int reply_find_line(const Reply *reply, const char *sql, const GPtrArray *lines, int *passed);
