/*
 * pgbench -l: a line for each transaction, or with --aggregate-interval for each interval. Ten
 * minutes make ten million lines, so the loop over them is written for speed.
 */
#include "base/error.h"
#include "base/limits.h"
#include "base/platform.h"
#include "base/text.h"
#include "importers/common/latency_log.h"
#include "importers/common/log_rows.h"
#include "importers/common/scan.h"
#include "importers/importer.h"

#include <string.h>

enum {
    INTERVAL_START,
    SUCCEEDED,
    LATENCY_SUM,
    LATENCY_MAX = 5,
    LAG_SUM,
    SKIPPED = 10,
    RETRIED,
    RETRIES,
    FIRST_FAILURE,
    MOST_COLUMNS = 16
};
enum {
    PROBED_LINES = 10,
    PROBED_UNTIMED_LINES = 100,
    MOST_CLIENTS = 1 << 20,
    MOST_SECONDS_APART = 5
};

/* Stand-ins for the words that may take the place of a latency. */
#define WAS_SKIPPED (G_MAXUINT64)
#define HAS_FAILED (G_MAXUINT64 - 1)

static gboolean is_time(guint64 seconds)
{
    return seconds > 900000000 && seconds < 9000000000;
}

/* Splits the line at TEXT into at most MOST_COLUMNS numbers. Returns how many, or -1. */
static int split_line(const char *text, guint64 *columns, const char **end)
{
    int count = 0;
    for (text = text_skip_spaces(text); *text && *text != '\n'; text = text_skip_spaces(text)) {
        size_t length = strcspn(text, " \t\n");
        if (count == MOST_COLUMNS)
            return -1;
        if (strspn(text, G_CSET_DIGITS) == length && (length < 19 || (count == 3 || count == 7)))
            columns[count] = g_ascii_strtoull(text, NULL, 10);
        else if (count == LATENCY && strspn(text, G_CSET_a_2_z) == length)
            columns[count] = text_after(text, "skipped") ? WAS_SKIPPED : HAS_FAILED;
        else
            return -1;
        text += length;
        count++;
    }
    *end = text;
    return count;
}

static gboolean is_transaction(const guint64 *columns, int count)
{
    return count >= EXTRA && count <= TRANSACTION_COLUMNS && is_time(columns[SECOND]) &&
           columns[MICROSECOND] < G_USEC_PER_SEC && columns[CLIENT] < MOST_CLIENTS;
}

/*
 * Whether a line has no time. Up to 8.2 a line ends with the latency. On Windows, later versions
 * write "0 0" as the time.
 */
static gboolean is_untimed(const guint64 *columns, int count)
{
    return (count == LATENCY + 1 ||
            (count == EXTRA && !columns[SECOND] && !columns[MICROSECOND])) &&
           columns[CLIENT] < MOST_CLIENTS && columns[LATENCY] < HAS_FAILED;
}

static gboolean is_interval(const guint64 *columns, int count)
{
    return (count == 6 || count == 10 || count == 11 || count >= 15) &&
           is_time(columns[INTERVAL_START]) && columns[LATENCY_SUM] < HAS_FAILED &&
           columns[LATENCY_MAX - 1] <= columns[LATENCY_MAX] &&
           columns[LATENCY_MAX] <= columns[LATENCY_SUM];
}

typedef struct {
    guint64 first, last; /* transaction numbers, plus one */
} Client;

typedef struct {
    Sink *sink;
    LatencyLog *log;
    int line, width;
    GArray *clients;
    const char *block;
    const LogRow *rows, *rows_end; /* those of the block that are still to come */
    LogSecond *second;             /* where the last line was counted */
    guint64 time;                  /* the time of the last line, in seconds */
    guint64 first_time;
    double extra_sum, extra_count; /* of a seventh column */
} Parser;

static gboolean enter_second(Parser *parser, guint64 time, GError **error)
{
    parser->time = time;
    parser->first_time = parser->first_time ? parser->first_time : time;
    parser->second = latency_log_second(parser->log, (gint64)time);
    if (parser->second)
        return TRUE;
    return sink_error(
        parser->sink, error, parser->line,
        "this line's time is weeks away from the others, and a log may span at most %d days",
        LIMIT_LOG_SECONDS / (24 * 3600));
}

static void add_transaction(Parser *parser, const guint64 *columns)
{
    LatencyLog *log = parser->log;
    guint64 latency = columns[LATENCY];
    if (G_UNLIKELY(columns[CLIENT] >= parser->clients->len))
        g_array_set_size(parser->clients, columns[CLIENT] + 1);
    Client *client = &g_array_index(parser->clients, Client, columns[CLIENT]);
    client->last = columns[NUMBER] + 1;
    if (G_UNLIKELY(!client->first))
        client->first = client->last;

    gint64 end = (gint64)(columns[SECOND] * G_USEC_PER_SEC + columns[MICROSECOND]);
    log->end = MAX(log->end, end);
    if (G_UNLIKELY(latency >= HAS_FAILED)) {
        if (latency == WAS_SKIPPED) {
            log->skipped++;
            log->has_skipped = TRUE;
        } else {
            log->failed++;
            log->has_failures = TRUE;
        }
    } else {
        log->start = MIN(log->start, end - (gint64)latency);
        log->latency_max = MAX(log->latency_max, latency);
        log->buckets[latency_bucket(latency)]++;
        parser->second->count++;
        parser->second->latency_sum += (double)(gint64)latency;
    }
    if (G_LIKELY(parser->width <= EXTRA))
        return;
    guint64 last = columns[parser->width - 1];
    parser->extra_sum += (double)last;
    parser->extra_count += last > 0;
    if (latency < HAS_FAILED)
        log->lag_sum += (double)columns[EXTRA];
}

static void add_interval(Parser *parser, const guint64 *columns)
{
    LatencyLog *log = parser->log;
    parser->second->count += (double)columns[SUCCEEDED];
    parser->second->latency_sum += (double)columns[LATENCY_SUM];
    log->latency_max = MAX(log->latency_max, columns[LATENCY_MAX]);
    if (parser->width > LAG_SUM) {
        log->lag_sum += (double)columns[LAG_SUM];
        log->has_lag |= columns[LAG_SUM] > 0;
    }
    if (parser->width > SKIPPED) {
        log->skipped += (double)columns[SKIPPED];
        log->has_skipped = TRUE;
    }
    /* Before version 15 the count includes the skipped transactions. */
    if (parser->width == SKIPPED + 1)
        parser->second->count -= (double)MIN(columns[SKIPPED], columns[SUCCEEDED]);
    if (parser->width > RETRIES) {
        log->retried += (double)columns[RETRIED];
        log->retries += (double)columns[RETRIES];
        log->has_retries = TRUE;
    }
    /* These are zero without --failures-detailed, so a zero proves nothing. */
    for (int i = FIRST_FAILURE; i < parser->width; i++)
        log->failed += (double)columns[i];
    log->has_failures = log->failed > 0;
}

static gboolean is_like_the_others(const LatencyLog *log, const guint64 *columns, int count)
{
    if (log->is_aggregated)
        return is_interval(columns, count);
    return log->is_untimed ? is_untimed(columns, count) : is_transaction(columns, count);
}

/* Reads one line of any kind, and checks it in full. Returns the start of the next, or NULL. */
static const char *read_line_carefully(Parser *parser, const char *line, GError **error)
{
    LatencyLog *log = parser->log;
    guint64 columns[MOST_COLUMNS] = {0};
    const char *end = NULL;
    int count = split_line(line, columns, &end);
    if (count == 0)
        return end + 1;
    if (!parser->width) {
        parser->width = count;
        if (log->rows == 0) {
            log->is_aggregated = is_interval(columns, count);
            log->is_untimed = is_untimed(columns, count);
        }
    }
    if (count != parser->width || !is_like_the_others(log, columns, count)) {
        g_autofree char *text = scan_next_line(&line);
        sink_error(parser->sink, error, parser->line,
                   "\"%s\" is not like the other lines of this pgbench log",
                   text_excerpt(text).text);
        return NULL;
    }
    guint64 time = columns[log->is_aggregated ? INTERVAL_START : SECOND];
    gint64 step = (gint64)(time - parser->time);
    if (log->is_aggregated && parser->time && step > 0 && (!log->interval || step < log->interval))
        log->interval = step;
    if (!enter_second(parser, time, error))
        return NULL;
    (log->is_aggregated ? add_interval : add_transaction)(parser, columns);
    log->rows++;
    return end + 1;
}

/*
 * A faster add_transaction() for the consecutive LogRows from *LINE on, which keeps the totals in
 * registers. Moves *LINE past them.
 */
PLATFORM_TUNED static void add_rows(Parser *parser, const char **line, const char *end)
{
    LatencyLog *log = parser->log;
    Client *clients = &g_array_index(parser->clients, Client, 0);
    guint64 client_count = parser->clients->len, most = log->latency_max;
    guint64 sum = 0, lag = 0, extra_sum = 0, extra_count = 0;
    gint64 base = (gint64)parser->time * G_USEC_PER_SEC, first = G_MAXINT32, last = 0;
    const LogRow *row = parser->rows, *rows_end = parser->rows_end;
    guint at = *line - parser->block, limit = end - parser->block;
    int extras = parser->width - EXTRA;
    for (; row < rows_end && row->start == at && at < limit; at = row++->end) {
        if (G_UNLIKELY(row->microsecond >= G_USEC_PER_SEC || row->client >= client_count ||
                       !clients[row->client].first))
            break;
        clients[row->client].last = row->number + 1;
        last = MAX(last, (gint64)row->microsecond);
        first = MIN(first, (gint64)row->microsecond - row->latency);
        most = MAX(most, row->latency);
        sum += row->latency;
        log->buckets[latency_bucket(row->latency)]++;
        if (extras) {
            lag += row->extra[0];
            extra_sum += row->extra[extras - 1];
            extra_count += row->extra[extras - 1] > 0;
        }
    }
    int count = (int)(row - parser->rows);
    log->start = MIN(log->start, base + first);
    log->end = MAX(log->end, base + last);
    log->latency_max = most;
    log->lag_sum += (double)lag;
    log->rows += count;
    parser->second->count += count;
    parser->second->latency_sum += (double)sum;
    parser->extra_sum += (double)extra_sum;
    parser->extra_count += (double)extra_count;
    parser->line += count;
    parser->rows = row;
    *line = parser->block + at;
}

static void read_usual_lines(Parser *parser, const char **line, const char *end)
{
    while (parser->rows < parser->rows_end && parser->block + parser->rows->start < *line)
        parser->rows++;
    if (parser->rows < parser->rows_end && parser->block + parser->rows->start == *line)
        add_rows(parser, line, end);
}

/* From version 15 a seventh column is either the schedule lag or the retries. */
static void settle_extra_columns(const Parser *parser)
{
    LatencyLog *log = parser->log;
    SeventhColumn meaning = parser->sink->options->seventh_column;
    if (log->is_aggregated || parser->width <= EXTRA)
        return;
    if (log->has_skipped && !meaning)
        meaning = SEVENTH_IS_LAG;
    gboolean has_both = parser->width == TRANSACTION_COLUMNS;
    log->has_lag |= has_both || meaning == SEVENTH_IS_LAG;
    log->has_retries |= has_both || meaning == SEVENTH_IS_RETRIES;
    log->retries += parser->extra_sum;
    log->retried += parser->extra_count;
    if (!has_both && !meaning && !parser->sink->place.run)
        results_notice(parser->sink->results,
                       "%s: the seventh column is left out, since it could be the schedule lag or "
                       "the retries\n"
                       "hint: Say which with --seventh-column lag or --seventh-column retries.",
                       parser->sink->source->name);
}

/* Whether LINE has all its columns, and no digit could follow the last. */
static gboolean is_whole(const Parser *parser, const char *line)
{
    guint64 columns[MOST_COLUMNS];
    const char *end;
    int count = split_line(line, columns, &end);
    return count > 0 && count == parser->width &&
           (columns[count - 1] == 0 ||
            (count == EXTRA && !parser->log->is_aggregated && columns[MICROSECOND] >= 100000));
}

static gboolean read_lines(Parser *parser, const char *line, const char *end, GError **error)
{
    while (line < end) {
        if (!(line = read_line_carefully(parser, line, error)))
            return FALSE;
        parser->line++;
        read_usual_lines(parser, &line, end);
    }
    return TRUE;
}

/* A killed pgbench leaves half a line, whose last number may look whole. */
static gboolean read_cut_lines(Parser *parser, const char *line, const char *end, GError **error)
{
    const char *last = end - 1;
    while (last > line && last[-1] != '\n')
        last--;
    if (!read_lines(parser, line, last, error))
        return FALSE;
    if (parser->line == 1 || is_whole(parser, last))
        return read_lines(parser, last, end, error);
    results_notice(parser->sink->results, "%s: the last line has no end, and is left out",
                   parser->sink->source->name);
    return TRUE;
}

static gboolean take_block(gpointer data, const ReaderBlock *block, GError **error)
{
    Parser *parser = data;
    parser->block = block->text;
    parser->rows = (const LogRow *)block->split->data;
    parser->rows_end = parser->rows + block->split->len / sizeof(LogRow);
    return (block->is_cut ? read_cut_lines : read_lines)(parser, block->text,
                                                         block->text + block->length, error);
}

/*
 * The threads of a run work at the same time, so logs whose times do not overlap are of different
 * runs that happen to be named alike.
 */
static gboolean check_overlap(const Parser *parser, gint64 others_from, gint64 others_to,
                              GError **error)
{
    gint64 slack = MOST_SECONDS_APART + parser->log->interval;
    if (parser->sink->place.run || !parser->time ||
        ((gint64)parser->first_time <= others_to + slack &&
         (gint64)parser->time >= others_from - slack))
        return TRUE;
    sink_error(parser->sink, error, 0,
               "this log is named as part of a run that took place at another time");
    return error_hint(error, "Give the logs of different runs different prefixes or folders.");
}

static gboolean emit(gconstpointer log, Sink *sink, Run *run, GError **error)
{
    return latency_log_emit(log, sink, run, error);
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    Run *run = sink_run(sink, 1, NULL, NULL, error);
    if (!run)
        return FALSE;
    LatencyLog *log = sink_pending(sink, run);
    if (!log)
        sink_defer(sink, run, log = latency_log_new(), emit, latency_log_free);
    g_autoptr(GArray) clients = g_array_new(FALSE, TRUE, sizeof(Client));
    Parser parser = {.sink = sink, .log = log, .line = 1, .clients = clients};
    gint64 others_from = log->first_second, others_seconds = log->seconds->len;
    if (!reader_each_block(reader, log_rows_split, take_block, &parser, error))
        return FALSE;
    if (others_seconds && !check_overlap(&parser, others_from, others_from + others_seconds, error))
        return FALSE;
    if (log->is_aggregated && parser.time)
        log->last_shared = MIN(log->last_shared, (gint64)parser.time);
    for (guint i = 0; i < clients->len; i++) {
        const Client *client = &g_array_index(clients, Client, i);
        log->numbered += client->first && client->last >= client->first
                             ? (double)(client->last - client->first + 1)
                             : 0;
    }
    settle_extra_columns(&parser);
    return TRUE;
}

/* Any table may have three whole numbers a row, but here each client counts up from 0. */
static gboolean probe_untimed(const char *start)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    int lines = 0, width = 0;
    for (const char *end; *start && lines < PROBED_UNTIMED_LINES; start = end + 1) {
        guint64 columns[MOST_COLUMNS];
        int count = split_line(start, columns, &end);
        if (count < 0)
            return FALSE;
        if (!*end || (!end[1] && count < width))
            break;
        if (count == 0)
            continue;
        gpointer client = GSIZE_TO_POINTER(columns[CLIENT]);
        gsize seen = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, client));
        if (!is_untimed(columns, count) || columns[NUMBER] != seen)
            return FALSE;
        g_hash_table_insert(counts, client, GSIZE_TO_POINTER(seen + 1));
        width = count;
        lines++;
    }
    if (width == EXTRA || lines == PROBED_UNTIMED_LINES)
        return lines > 1;
    return lines > (int)g_hash_table_size(counts) && g_hash_table_contains(counts, NULL);
}

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    if (probe_untimed(start))
        return TRUE;
    int transactions = 0, intervals = 0, lines = 0;
    for (const char *end; *start && lines < PROBED_LINES; start = end + 1) {
        guint64 columns[MOST_COLUMNS];
        int count = split_line(start, columns, &end);
        if (count < 0 || !*end)
            break;
        lines += count > 0;
        transactions += is_transaction(columns, count);
        intervals += is_interval(columns, count);
    }
    return 2 * MAX(transactions, intervals) > lines;
}

const Importer pgbench_log_importer = {.name = "pgbench-log", .probe = probe, .parse = parse};
