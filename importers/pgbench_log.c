/*
 * pgbench -l: a line for each transaction, or with --aggregate-interval for each interval. Ten
 * minutes make ten million lines, so the loop over them is written for speed.
 */
#include "base/error.h"
#include "base/limits.h"
#include "base/platform.h"
#include "base/text.h"
#include "importers/common/latency_log.h"
#include "importers/common/scan.h"
#include "importers/importer.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { CLIENT, NUMBER, LATENCY, SCRIPT, SECOND, MICROSECOND, EXTRA, TRANSACTION_COLUMNS = 8 };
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
    MOST_SECONDS_APART = 5,
    TIME_DIGITS = 10,
    BATCH_ROWS = 128
};

/* Stand-ins for the words that may take the place of a latency. */
#define WAS_SKIPPED (G_MAXUINT64)
#define HAS_FAILED (G_MAXUINT64 - 1)

static gboolean is_time(guint64 seconds)
{
    return seconds > 900000000 && seconds < 9000000000;
}

/* Where the fields are in a line whose spaces and end are the bits of `ends`. */
typedef struct {
    guint64 ends;
    guint8 starts[TRANSACTION_COLUMNS], spare_bits[TRANSACTION_COLUMNS];
} Shape;

/* A log has a few dozen shapes. */
enum { SHAPE_HASH_BITS = 10 };

static inline guint64 load_bytes(const void *start)
{
    guint64 bytes;
    memcpy(&bytes, start, sizeof bytes);
    return GUINT64_FROM_LE(bytes);
}

/* Its one to eight digits, a byte each, with zeros before them. */
static inline guint64 load_digits(const char *line, const Shape *shape, int column)
{
    return load_bytes(line + shape->starts[column]) << shape->spare_bits[column];
}

static inline guint64 digits_value(guint64 bytes)
{
    bytes = ((bytes & 0x0f0f0f0f0f0f0f0f) * 2561) >> 8 & 0x00ff00ff00ff00ff;
    bytes = (bytes * 6553601) >> 16 & 0x0000ffff0000ffff;
    return (bytes * 42949672960001) >> 32;
}

#ifdef __SSE2__
/* The digits of two numbers, in groups of four. */
static inline __m128i group_digits(guint64 first, guint64 second)
{
    __m128i factor = _mm_set1_epi16(2561), low_bits = _mm_set1_epi8(15);
    /* Hidden from GCC, which would rebuild them for each line and spell out the multiplication. */
    __asm__("" : "+x"(factor), "+x"(low_bits));
    __m128i digits = _mm_and_si128(_mm_set_epi64x((gint64)second, (gint64)first), low_bits);
    __m128i pairs = _mm_srli_epi16(_mm_mullo_epi16(digits, factor), 8);
    return _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
}
#endif

/* What counts of a usual line. */
typedef struct {
    guint32 client, number, latency, microsecond;
    guint32 extra[TRANSACTION_COLUMNS - EXTRA];
    const char *start;
} Row;

static inline void convert_columns(const guint64 *digits, int width, Row *row)
{
#ifdef __SSE2__
    __m128i groups = _mm_packs_epi32(group_digits(digits[CLIENT], digits[NUMBER]),
                                     group_digits(digits[LATENCY], digits[MICROSECOND]));
    _mm_storeu_si128((void *)row, _mm_madd_epi16(groups, _mm_set1_epi32(1 << 16 | 10000)));
#else
    row->client = digits_value(digits[CLIENT]);
    row->number = digits_value(digits[NUMBER]);
    row->latency = digits_value(digits[LATENCY]);
    row->microsecond = digits_value(digits[MICROSECOND]);
#endif
    for (int i = EXTRA; i < width; i++)
        row->extra[i - EXTRA] = digits_value(digits[i]);
}

/* A bit for each of the first MARKED_BYTES of a line. Knowing them all lets fields be read at once.
 */
typedef struct {
    guint64 spaces, others; /* the others are neither spaces nor digits */
} Marks;

enum { MARKED_BYTES = 48 };

static inline Marks mark_bytes(const char *line)
{
    guint64 spaces = 0, digits = 0;
#ifdef __SSE2__
#pragma GCC unroll 3
    for (int i = 0; i < MARKED_BYTES; i += 16) {
        __m128i bytes = _mm_loadu_si128((const void *)(line + i));
        /* Moves '9' to the greatest signed byte, so that one comparison finds the digits. */
        __m128i moved = _mm_add_epi8(bytes, _mm_set1_epi8(127 - '9'));
        spaces |= (guint64)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(' '))) << i;
        digits |= (guint64)_mm_movemask_epi8(_mm_cmpgt_epi8(moved, _mm_set1_epi8(117))) << i;
    }
#else
    const guint64 ones = 0x0101010101010101, tops = 0x80 * ones, gather = 0x0002040810204081;
    for (int i = 0; i < MARKED_BYTES; i += 8) {
        guint64 bytes = load_bytes(line + i), low = bytes & ~tops, ascii = ~bytes & tops;
        spaces |= (~((low ^ ' ' * ones) + 127 * ones) & ascii) * gather >> 56 << i;
        digits |= (~((low ^ '0' * ones) + 118 * ones) & ascii) * gather >> 56 << i;
    }
#endif
    return (Marks){.spaces = spaces, .others = ~(spaces | digits)};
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

/* Up to 8.2 a line ends with the latency. On Windows, later versions write "0 0" as the time. */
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
    Shape *shapes;
    LogSecond *second; /* where the last line was counted */
    guint64 time;      /* and its time */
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

/* Any line at all, checked in full. Returns the start of the next, or NULL. */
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

/* Leaves SHAPE alone unless ENDS give WIDTH columns, of at most eight digits but for the time. */
__attribute__((cold)) static gboolean learn_shape(Shape *shape, guint64 ends, int width)
{
    Shape learnt = {.ends = ends};
    if (__builtin_popcountll(ends) != width)
        return FALSE;
    for (int i = CLIENT, start = 0; i < width; i++, ends &= ends - 1) {
        int length = __builtin_ctzll(ends) - start;
        if (length == 0 || (i == SECOND ? length != TIME_DIGITS : length > 8))
            return FALSE;
        learnt.starts[i] = start;
        learnt.spare_bits[i] = 64 - 8 * MIN(length, 8);
        start += length + 1;
    }
    *shape = learnt;
    return TRUE;
}

/*
 * Reads a line that is usual: single spaces, no word, no number over eight digits, and the SECOND
 * of the line before, which is known by its bytes without being read. Returns its length, or 0.
 */
__attribute__((always_inline)) static inline guint
split_usual_line(Shape *shapes, const char *line, int width, const guint64 second[2], Row *row)
{
    guint64 digits[TRANSACTION_COLUMNS];
    Marks marks = mark_bytes(line);
    guint stop = __builtin_ctzll(marks.others);
    if (G_UNLIKELY(stop >= MARKED_BYTES || line[stop] != '\n'))
        return 0;
    guint64 ends = (marks.spaces | marks.others) & (marks.others ^ (marks.others - 1));
    Shape *shape = &shapes[ends * 0x9e3779b97f4a7c15 >> (64 - SHAPE_HASH_BITS)];
    if (G_UNLIKELY(shape->ends != ends) && !learn_shape(shape, ends, width))
        return 0;
    const char *time = line + shape->starts[SECOND];
    if (G_UNLIKELY((load_bytes(time) ^ second[0]) | (load_bytes(time + 2) ^ second[1])))
        return 0;
#pragma GCC unroll 8
    for (int i = CLIENT; i < width; i++)
        digits[i] = load_digits(line, shape, i);
    convert_columns(digits, width, row);
    return stop + 1;
}

/* As add_transaction() does, with the totals in registers. Returns how many rows it could take. */
__attribute__((always_inline)) static inline int add_rows(Parser *parser, const Row *rows,
                                                          int count, int width)
{
    LatencyLog *log = parser->log;
    Client *clients = &g_array_index(parser->clients, Client, 0);
    guint64 client_count = parser->clients->len, most = log->latency_max;
    guint64 sum = 0, lag = 0, extra_sum = 0, extra_count = 0;
    gint64 base = (gint64)parser->time * G_USEC_PER_SEC, first = G_MAXINT32, last = 0;
    guint buckets[BATCH_ROWS];
    int taken = 0;
    for (const Row *row = rows; taken < count; row++, taken++) {
        if (G_UNLIKELY(row->microsecond >= G_USEC_PER_SEC || row->client >= client_count ||
                       !clients[row->client].first))
            break;
        clients[row->client].last = row->number + 1;
        last = MAX(last, (gint64)row->microsecond);
        first = MIN(first, (gint64)row->microsecond - row->latency);
        most = MAX(most, row->latency);
        sum += row->latency;
        buckets[taken] = latency_bucket(row->latency);
        if (width > EXTRA) {
            lag += row->extra[0];
            extra_sum += row->extra[width - 1 - EXTRA];
            extra_count += row->extra[width - 1 - EXTRA] > 0;
        }
    }
    for (int i = 0; i < taken; i++)
        log->buckets[buckets[i]]++;
    log->start = MIN(log->start, base + first);
    log->end = MAX(log->end, base + last);
    log->latency_max = most;
    log->lag_sum += (double)lag;
    log->rows += taken;
    parser->second->count += taken;
    parser->second->latency_sum += (double)sum;
    parser->extra_sum += (double)extra_sum;
    parser->extra_count += (double)extra_count;
    parser->line += taken;
    return taken;
}

/*
 * Lines are split a batch at a time and only then counted: in one loop, each line waits for the
 * last one's count. WIDTH is a constant in each caller.
 */
__attribute__((always_inline)) static inline const char *
add_usual_lines(Parser *parser, const char *line, const char *end, int width, const char *time)
{
    const guint64 second[] = {load_bytes(time), load_bytes(time + 2)};
    Row rows[BATCH_ROWS];
    Shape *shapes = parser->shapes;
    /* Batches start small, or a log of many clients would be split again for each new one. */
    for (int size = 1;; size = MIN(2 * size, BATCH_ROWS)) {
        int count = 0;
        for (guint length; count < size && line < end &&
                           (length = split_usual_line(shapes, line, width, second, &rows[count]));
             line += length)
            rows[count++].start = line;
        int taken = add_rows(parser, rows, count, width);
        if (taken < size)
            return taken < count ? rows[taken].start : line;
    }
}

/* Reads lines for as long as they are usual, and returns the first that is not. */
PLATFORM_TUNED static const char *read_usual_lines(Parser *parser, const char *line,
                                                   const char *end)
{
    char second[24];
    if (!parser->second || parser->log->is_aggregated ||
        g_snprintf(second, sizeof second, "%" G_GUINT64_FORMAT, parser->time) != TIME_DIGITS)
        return line;
    if (parser->width == EXTRA)
        return add_usual_lines(parser, line, end, EXTRA, second);
    if (parser->width == EXTRA + 1)
        return add_usual_lines(parser, line, end, EXTRA + 1, second);
    return add_usual_lines(parser, line, end, TRANSACTION_COLUMNS, second);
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
    while ((line = read_usual_lines(parser, line, end)) < end) {
        if (!(line = read_line_carefully(parser, line, error)))
            return FALSE;
        parser->line++;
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

static gboolean take_block(gpointer parser, const char *block, gsize length, gboolean is_cut,
                           GError **error)
{
    return (is_cut ? read_cut_lines : read_lines)(parser, block, block + length, error);
}

/* The threads of a run work at the same time. Files that did not only happen to be named alike. */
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
    g_autofree Shape *shapes = g_new0(Shape, 1 << SHAPE_HASH_BITS);
    Parser parser = {.sink = sink, .log = log, .line = 1, .clients = clients, .shapes = shapes};
    gint64 others_from = log->first_second, others_seconds = log->seconds->len;
    if (!reader_each_block(reader, take_block, &parser, error))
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
