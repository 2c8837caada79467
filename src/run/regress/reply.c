#include "run/regress/reply.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

#define COSTS "  (cost="

typedef enum { IN_OTHER, IN_QUERY_TEXT, IN_PLAN, IN_PLANNER_STATISTICS } Part;

/* What follows "psql:FILE:NUMBER: " in LINE, or NULL. */
static const char *read_prefix(const char *line, int *number)
{
    const char *file = text_after(line, "psql:");
    const char *digits = file ? text_after_first(file, ":") : NULL;
    size_t length = digits ? strspn(digits, "0123456789") : 0;
    g_autofree char *text = g_strndup(digits, length);
    return length && number_parse_int(text, 1, G_MAXINT, number) ? text_after(digits + length, ": ")
                                                                 : NULL;
}

static Part part_opened_by(const char *message)
{
    if (text_after(message, "LOG:  PLANNER STATISTICS"))
        return IN_PLANNER_STATISTICS;
    gboolean is_plan = text_after(message, "INFO:  duration: ") && strstr(message, "  plan:");
    return is_plan ? IN_QUERY_TEXT : IN_OTHER;
}

Reply reply_read(const char *output)
{
    Reply reply = {0};
    g_autoptr(GString) plan = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    Part part = IN_OTHER;
    for (char **line = lines; *line && !reply.has_sequel; line++) {
        int number = 0;
        const char *message = read_prefix(*line, &number), *costs = strstr(*line, COSTS);
        if (message && reply.last_line && number != reply.last_line) {
            reply.has_sequel = TRUE;
        } else if (message) {
            reply.last_line = number;
            reply.has_failed |= text_after(message, "ERROR:  ") || text_after(message, "error: ");
            part = part_opened_by(message);
        } else if (part == IN_PLANNER_STATISTICS) {
            const char *elapsed = text_after_first(*line, " s system, ");
            double seconds;
            if (elapsed && number_scan(elapsed, &seconds))
                reply.planning_seconds += seconds;
        } else if (**line == ' ' ? part == IN_PLAN : part == IN_QUERY_TEXT && costs) {
            g_string_append_printf(plan, "%s%.*s", plan->len ? "\n" : "",
                                   (int)(costs ? (size_t)(costs - *line) : strlen(*line)), *line);
            part = IN_PLAN;
        }
    }
    reply.plan = plan->len ? g_strdup(plan->str) : NULL;
    return reply;
}

void reply_clear(Reply *reply)
{
    g_clear_pointer(&reply->plan, g_free);
}

char *reply_plan_shape(const char *plan)
{
    return text_without(plan,
                        "(?<=Cond:|Filter:|Order By:|Condition:).*|(?<=pg_temp_)\\d+|\\d{5,}");
}

int reply_find_line(const Reply *reply, const char *sql, const GPtrArray *lines, int *passed)
{
    g_autofree char *opening = g_strstrip(g_strndup(sql, strcspn(sql, "\n")));
    int breaks = 0, first = 0;
    for (const char *at = sql; (at = text_after_first(at, "\n"));)
        breaks++;
    int limit = reply->last_line ? MIN(reply->last_line, (int)lines->len) : (int)lines->len;
    for (int i = *passed; !first && i < limit; i++)
        if (text_after(text_skip_spaces(lines->pdata[i]), opening))
            first = i + 1;
    /* Its text is not the file's where psql has put in a variable. */
    if (!first && reply->last_line)
        first = MAX(reply->last_line - breaks, 1);
    if (first)
        *passed = reply->last_line ? reply->last_line : first + breaks;
    return first;
}
