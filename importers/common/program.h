/* A run that a program reports over several lines, gathered until it is known to be whole. */
#pragma once

#include "base/reader.h"
#include "importers/common/sink.h"

/* What HammerDB prints around the results of any workload. */
#define HAMMERDB_LINES "Vuser \\d+[: ]|^Hammerdb Log|^Timestamp \\d|^Timer: |^\\d+ PostgreSQL tpm"

/* Zero-initialise one with its sink. Strings are interned. */
typedef struct {
    Sink *sink;
    int line;      /* where the run starts, or 0 between runs */
    int last_line; /* the last line that added to the run */
    const Labels *labels, *parameters;
    const char *failure;
    GArray *figures, *rates;
} ProgramRun;

void program_clear(ProgramRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProgramRun, program_clear)

/* Counts LINE as one of the run's lines, and starts the run there unless it has started. */
void program_start(ProgramRun *run, int line);

/* Keeps the first figure for a metric, and leaves out NaN. */
void program_figure(ProgramRun *run, Metric metric, double value, int line);
gboolean program_has(const ProgramRun *run, const char *metric);

/* Makes the first figure's metric primary, unless the run has a primary one (a headline). */
void program_ensure_headline(ProgramRun *run);

/* Whether a progress line's RATE can be true. If not, says that LINE is left out. */
gboolean program_rate_is_possible(const Sink *sink, double rate, int line);

/* Adds POINT to the run's tps series, unless its rate is impossible. */
void program_rate(ProgramRun *run, Point point, int line);

/*
 * Gives the run, if there is one, to the sink, and empties RUN. A run without a primary figure
 * counts as unfinished.
 */
gboolean program_emit(ProgramRun *run, GError **error);

/* Calls READ with each line past its quoting, and then emits the last run. */
typedef gboolean (*ProgramLine)(ProgramRun *run, const char *text, int line, GError **error);
gboolean program_read(Reader *reader, Sink *sink, ProgramLine read, GError **error);

/* The same, but leaves the last run in RUN. */
gboolean program_read_lines(Reader *reader, ProgramRun *run, ProgramLine read, GError **error);

/* Says that the source ends inside LINE, which is left out. */
void program_notice_cut(const Sink *sink, int line);

/* The number at the start of TEXT, or NaN. TEXT may be NULL. */
double program_number(const char *text);
