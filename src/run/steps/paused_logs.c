#include "run/steps/paused_logs.h"

#include "base/error.h"
#include "model/own_clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct PausedLog {
    char *path;
    GArray *turns;
};

PausedLog *paused_log_new(const char *path, GArray *turns)
{
    return g_memdup2(&(PausedLog){g_strdup(path), g_array_ref(turns)}, sizeof(PausedLog));
}

void paused_log_free(gpointer data)
{
    PausedLog *log = data;
    g_free(log->path);
    g_array_unref(log->turns);
    g_free(log);
}

/* A line has the client, a number, the latency or a word, the script, and the time of the end. */
static void correct_line(const GArray *turns, char *line, FILE *out)
{
    enum { CLIENT, NUMBER, LATENCY, SCRIPT, SECOND, MICROSECOND, COLUMNS };
    char *cells[COLUMNS], *rest = line;
    for (int i = 0; i < COLUMNS; i++)
        if (!(cells[i] = strsep(&rest, " \n")))
            return;
    gint64 end =
        strtoll(cells[SECOND], NULL, 10) * G_USEC_PER_SEC + strtoll(cells[MICROSECOND], NULL, 10);
    gint64 own_end = g_array_index(turns, Turn, 0).from + own_clock_at(turns, end);
    fprintf(out, "%s %s ", cells[CLIENT], cells[NUMBER]);
    if (g_ascii_isdigit(*cells[LATENCY]))
        fprintf(out, "%" G_GINT64_FORMAT,
                own_clock_span(turns, end, strtoll(cells[LATENCY], NULL, 10)));
    else
        fputs(cells[LATENCY], out);
    fprintf(out, " %s %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "%s%s", cells[SCRIPT],
            own_end / G_USEC_PER_SEC, own_end % G_USEC_PER_SEC, rest && *rest ? " " : "\n",
            rest ? rest : "");
}

/* This goes line by line, since a load of ten minutes may log ten million. */
gboolean paused_log_correct(const PausedLog *log, GError **error)
{
    const char *path = log->path;
    FILE *in = fopen(path, "re");
    if (!in)
        return error_errno(error, ERROR_SYSTEM, "read", path);
    FILE *out = remove(path) == 0 ? fopen(path, "we") : NULL;
    for (char line[256]; out && fgets(line, sizeof line, in);)
        correct_line(log->turns, line, out);
    gboolean is_ok = out && !ferror(in) && !ferror(out);
    if (out && fclose(out) != 0)
        is_ok = FALSE;
    if (!is_ok)
        error_errno(error, ERROR_SYSTEM, "write", path);
    fclose(in);
    return is_ok;
}
