#include "base/reader.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/platform.h"
#include "base/text.h"

#include <gmime/gmime.h>
#include <string.h>

/* Small enough to stay in the processor's cache between the passes over it. */
enum { BLOCK_BYTES = 128 * 1024, FEW_BLOCKS_BYTES = 6 * BLOCK_BYTES, SNIFFED_BYTES = 4096 };

/*
 * This much text that was already read is left at the start of a buffer. Without it, reads would
 * land 1 to 31 bytes past the start of a page, where the kernel's copy is four times slower on AMD
 * processors.
 */
enum { LEAD_BYTES = 64 };

/* Accents are not composed in a longer line, since that takes quadratic time. */
enum { LONGEST_COMPOSED_LINE = 8192 };

struct Reader {
    Stream *stream;
    void (*tap)(gpointer listener, const char *bytes, gsize length);
    gpointer listener;

    ReaderUnclaimed report_unclaimed;
    gpointer unclaimed_listener;
    /* The line handed out while unclaimed lines are reported, so `text` stays whole. */
    GString *copy;
    gsize unclaimed_bytes; /* of the line that ends at `used`, until it is claimed or reported */

    /* In order: text already handed out, clean whole lines, and the raw start of the next line. */
    GString *text;
    gsize used, clean;
    char hidden; /* the byte at `clean`, while a NUL stands there */

    const char *marked_encoding; /* what a byte order mark declares, or NULL */
    GString *undecoded;          /* the bytes that wait for the rest of their character */
    gboolean return_ends_lines, binary, ended, cut;
    int line;
    LineRange selected;
    gint64 lines_sifted; /* how many keep_selected_lines() has seen */
    GError *error;
};

Reader *reader_new(Stream *stream, void (*tap)(gpointer listener, const char *bytes, gsize length),
                   gpointer listener)
{
    Reader *reader = g_new(Reader, 1);
    *reader = (Reader){.stream = stream,
                       .tap = tap,
                       .listener = listener,
                       .text = g_string_new(NULL),
                       .undecoded = g_string_new(NULL),
                       .copy = g_string_new(NULL)};
    gsize length;
    const char *start = stream_peek(stream, SNIFFED_BYTES, &length, &reader->error);
    if (!start) {
        reader->ended = TRUE;
        return reader;
    }
    if (length >= 2 && memcmp(start, "\xff\xfe", 2) == 0)
        reader->marked_encoding = "UTF-16LE";
    if (length >= 2 && memcmp(start, "\xfe\xff", 2) == 0)
        reader->marked_encoding = "UTF-16BE";
    /*
     * A crash can leave NULs after the text, so only NULs with more after them make a file binary.
     */
    while (length > 0 && start[length - 1] == '\0')
        length--;
    reader->binary = !reader->marked_encoding && memchr(start, '\0', length);
    const char *newline = memchr(start, '\n', length);
    reader->return_ends_lines =
        (!newline || newline == start + length - 1) && memchr(start, '\r', length);
    return reader;
}

void reader_free(Reader *reader)
{
    g_string_free(reader->undecoded, TRUE);
    g_string_free(reader->copy, TRUE);
    g_string_free(reader->text, TRUE);
    g_clear_error(&reader->error);
    g_free(reader);
}

/* Replaces the text from FROM on with its UTF-8. */
static void decode_marked(Reader *reader, gsize from)
{
    GString *text = reader->text, *undecoded = reader->undecoded;
    g_string_append_len(undecoded, text->str + from, (gssize)(text->len - from));
    gsize used = 0, length = 0;
    g_autofree char *decoded = g_convert(undecoded->str, (gssize)undecoded->len, "UTF-8",
                                         reader->marked_encoding, &used, &length, NULL);
    g_string_append_len(g_string_truncate(text, from), decoded, decoded ? (gssize)length : 0);
    g_string_erase(undecoded, 0, (gssize)used);
    if (!decoded && !reader->error)
        error_at(&reader->error, stream_name(reader->stream), 0, "it starts as %s, but is damaged",
                 reader->marked_encoding);
    reader->ended |= !decoded;
}

/* Each line is decoded by itself, since the programs that wrote one log may differ in encoding. */
static char *decode_unmarked(const char *line)
{
    static GMimeParserOptions *options;
    if (g_once_init_enter(&options)) {
        g_mime_init();
        GMimeParserOptions *made = g_mime_parser_options_new();
        g_mime_parser_options_set_fallback_charsets(
            made, (const char *[]){"utf-8", "windows-1252", NULL});
        g_once_init_leave(&options, made);
    }
    return g_mime_utils_decode_8bit(options, line, strlen(line));
}

PLATFORM_TUNED static gboolean is_plain(const char *text, gsize length)
{
    /* Written without branches, in steps of a fixed size, so that compilers vectorise it. */
    guchar odd = 0, lanes[32] = {0};
    gsize i = 0;
    for (; i + sizeof lanes <= length; i += sizeof lanes)
        for (gsize j = 0; j < sizeof lanes; j++) {
            signed char c = (signed char)text[i + j];
            lanes[j] |= -(c < ' ') & ~(-(c == '\n') | -(c == '\t'));
        }
    for (gsize j = 0; j < sizeof lanes; j++)
        odd |= lanes[j];
    for (; i < length; i++)
        odd |= (signed char)text[i] < ' ' && text[i] != '\n' && text[i] != '\t';
    return !odd;
}

/* The length of what LINE starts with, if that should be dropped or become *REPLACEMENT. */
static gsize unwanted_length(const char *line, const char *end, char *replacement)
{
    static const struct {
        const char *bytes;
        char replacement;
    } unwanted[] = {
        {"\xc2\xa0", ' '},      {"\xe2\x80\xaf", ' '},  {"\xe2\x80\x89", ' '}, /* odd spaces */
        {"\xef\xbb\xbf", '\0'}, {"\xe2\x80\x8b", '\0'},                        /* invisible ones */
        {"\x1a", '\0'},                                                        /* DOS end of file */
    };
    *replacement = '\0';
    if (line[0] == '\x1b' && line[1] == '[') {
        gsize length = 2 + strspn(line + 2, "0123456789;?");
        return line + length < end && g_ascii_isalpha(line[length]) ? length + 1 : 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(unwanted); i++)
        if (*line == *unwanted[i].bytes &&
            strncmp(line, unwanted[i].bytes, strlen(unwanted[i].bytes)) == 0) {
            *replacement = unwanted[i].replacement;
            return strlen(unwanted[i].bytes);
        }
    return 0;
}

static void append_clean_line(GString *out, char *line, gsize length)
{
    gsize kept = 0;
    for (gsize i = 0; i < length; i++)
        if (line[i] != '\0')
            line[kept++] = line[i];
    while (kept > 0 && line[kept - 1] == '\r')
        kept--;
    line[kept] = '\0';

    g_autofree char *converted = g_utf8_validate(line, -1, NULL) ? NULL : decode_unmarked(line);
    line = converted ? converted : line;
    /* macOS writes an accented letter as two characters, which would make one name two. */
    g_autofree char *composed = kept > LONGEST_COMPOSED_LINE || g_str_is_ascii(line)
                                    ? NULL
                                    : g_utf8_normalize(line, -1, G_NORMALIZE_NFC);
    line = composed ? composed : line;
    for (const char *next = line, *end = line + strlen(line); next < end;) {
        char replacement = '\0';
        gboolean suspect = (signed char)*next < ' ';
        gsize skipped = suspect ? unwanted_length(next, end, &replacement) : 0;
        if (skipped == 0)
            g_string_append_c(out, *next++);
        else if (replacement)
            g_string_append_c(out, replacement);
        next += skipped;
    }
    g_string_append_c(out, '\n');
}

/* Cleans the whole lines from `clean` up to END. */
static void clean_lines(Reader *reader, gsize end)
{
    char *start = reader->text->str + reader->clean, *stop = reader->text->str + end;
    if (is_plain(start, stop - start)) {
        reader->clean = end;
        return;
    }
    g_autoptr(GString) out = g_string_sized_new(stop - start);
    for (char *line = start, *newline; line < stop; line = newline + 1) {
        newline = memchr(line, '\n', stop - line);
        append_clean_line(out, line, newline - line);
    }
    g_string_erase(reader->text, (gssize)reader->clean, stop - start);
    g_string_insert_len(reader->text, (gssize)reader->clean, out->str, (gssize)out->len);
    reader->clean += out->len;
}

void reader_select_lines(Reader *reader, LineRange lines)
{
    reader->selected = lines;
}

/* Applies the selection to the clean lines from FROM on. */
static void keep_selected_lines(Reader *reader, gsize from)
{
    char *out = reader->text->str + from, *stop = reader->text->str + reader->clean;
    for (char *line = out, *next; line < stop; line = next) {
        next = (char *)memchr(line, '\n', stop - line) + 1;
        gint64 number = ++reader->lines_sifted;
        if (number > reader->selected.last) {
            reader->cut = FALSE;
            continue;
        }
        char *kept = number < reader->selected.first ? next - 1 : line;
        memmove(out, kept, next - kept);
        out += next - kept;
    }
    reader->clean = out - reader->text->str;
    g_string_erase(reader->text, (gssize)reader->clean, stop - out);
}

/* A text of more than a few blocks is given megabytes at once, so that it is seldom copied. */
static void make_room(GString *text, gsize length)
{
    gsize room = text->allocated_len;
    g_string_set_size(text,
                      length > FEW_BLOCKS_BYTES ? MAX(length, 2 * PLATFORM_HUGE_PAGE) : length);
    if (text->allocated_len > room)
        platform_prefer_huge_pages(text->str, text->allocated_len);
}

static void read_block(Reader *reader)
{
    GString *text = reader->text;
    gsize from = text->len;
    make_room(text, from + BLOCK_BYTES);
    gssize got = stream_read(reader->stream, text->str + from, BLOCK_BYTES, &reader->error);
    g_string_truncate(text, from + MAX(got, 0));
    reader->ended = got < BLOCK_BYTES;
    if (reader->tap)
        reader->tap(reader->listener, text->str + from, text->len - from);
    if (reader->marked_encoding)
        decode_marked(reader, from);
    for (gsize i = from; reader->return_ends_lines && i < text->len; i++)
        if (text->str[i] == '\r' && text->str[i + 1] != '\n')
            text->str[i] = '\n';

    if (reader->ended && text->len > reader->clean && text->str[text->len - 1] != '\n') {
        reader->cut = TRUE;
        g_string_append_c(text, '\n');
    }
    gsize end = text->len;
    while (end > from && text->str[end - 1] != '\n')
        end--;
    if (end > from) {
        gsize old_end = reader->clean;
        clean_lines(reader, end);
        if (reader->selected.first)
            keep_selected_lines(reader, old_end);
    } else if (text->len - reader->clean > LIMIT_LINE_BYTES && !reader->error) {
        error_at(&reader->error, stream_name(reader->stream), 0, "a line is longer than %d MiB",
                 LIMIT_LINE_BYTES / MEBIBYTE);
        reader->ended = TRUE;
    }
}

const char *reader_peek(Reader *reader, gsize size)
{
    GString *text = reader->text;
    if (reader->clean - reader->used < size && !reader->ended) {
        text->str[reader->clean] = reader->hidden;
        gsize spent = reader->used - MIN(reader->used, LEAD_BYTES);
        g_string_erase(text, 0, (gssize)spent);
        reader->clean -= spent;
        reader->used -= spent;
        while (reader->clean - reader->used < size && !reader->ended)
            read_block(reader);

        gsize length = text->len;
        g_string_set_size(text, length + READER_PADDING);
        memset(text->str + length, 0, READER_PADDING);
        g_string_truncate(text, length);
        reader->hidden = text->str[reader->clean];
        text->str[reader->clean] = '\0';
    }
    return text->str + reader->used;
}

void reader_report_unclaimed(Reader *reader, ReaderUnclaimed report, gpointer listener)
{
    reader->report_unclaimed = report;
    reader->unclaimed_listener = listener;
}

void reader_claim_line(Reader *reader)
{
    reader->unclaimed_bytes = 0;
}

static char *copy_line(Reader *reader, const char *line, gsize length)
{
    reader->copy->len = 0;
    text_append_span(reader->copy, line, length);
    return reader->copy->str;
}

char *reader_line(Reader *reader)
{
    gsize unclaimed = reader->unclaimed_bytes;
    if (reader->report_unclaimed && unclaimed)
        reader->report_unclaimed(
            reader->unclaimed_listener, reader->line,
            copy_line(reader, reader->text->str + reader->used - 1 - unclaimed, unclaimed));
    reader_claim_line(reader);
    if (reader->used == reader->clean)
        reader_peek(reader, 1);
    char *line = reader->text->str + reader->used;
    char *newline = memchr(line, '\n', reader->clean - reader->used);
    if (!newline)
        return NULL;
    reader->used += newline + 1 - line;
    reader->line++;
    if (reader->report_unclaimed) {
        reader->unclaimed_bytes = newline - line;
        return copy_line(reader, line, newline - line);
    }
    *newline = '\0';
    return line;
}

void reader_skip(Reader *reader, gsize length)
{
    g_assert(length <= reader->clean - reader->used);
    const char *next = reader->text->str + reader->used, *end = next + length;
    for (; (next = memchr(next, '\n', end - next)); next++)
        reader->line++;
    reader->used += length;
}

int reader_line_number(const Reader *reader)
{
    return reader->line;
}

gboolean reader_line_is_cut(const Reader *reader)
{
    return reader->cut && reader->used == reader->clean;
}

/*
 * Once AMPLE_BATCHES are waiting, the reading thread splits the next one itself, which keeps both
 * threads busy.
 */
enum { BATCHES = 8, AMPLE_BATCHES = 2 };

typedef struct {
    GString *text;
    ReaderBlock block;
    gboolean is_split, is_last;
} Batch;

typedef struct {
    Reader *reader;
    ReaderSplit split;
    GAsyncQueue *spent, *filled;
    gint is_abandoned;
} ReadAhead;

/* Trades buffers with the reader, so that only the start of the next line is copied. */
static void fill_batch(Reader *reader, Batch *batch)
{
    reader_peek(reader, BLOCK_BYTES);
    GString *full = reader->text, *next = batch->text ? batch->text : g_string_new(NULL);
    g_string_set_size(next, LEAD_BYTES);
    g_string_append_len(next, full->str + reader->clean, (gssize)(full->len - reader->clean));
    *batch = (Batch){.text = full,
                     .block = {.text = full->str + reader->used,
                               .length = reader->clean - reader->used,
                               .is_cut = reader->cut,
                               .split = batch->block.split},
                     .is_last = reader->ended};
    next->str[LEAD_BYTES] = '\0'; /* the byte that belongs there is in `hidden` */
    reader->text = next;
    reader->used = reader->clean = LEAD_BYTES;
}

static gpointer read_ahead(gpointer data)
{
    ReadAhead *ahead = data;
    for (gboolean is_last = FALSE; !is_last;) {
        Batch *batch = g_async_queue_pop(ahead->spent);
        fill_batch(ahead->reader, batch);
        batch->is_last |= g_atomic_int_get(&ahead->is_abandoned);
        is_last = batch->is_last;
        batch->is_split = g_async_queue_length(ahead->filled) >= AMPLE_BATCHES;
        if (batch->is_split)
            ahead->split(&batch->block);
        g_async_queue_push(ahead->filled, batch);
    }
    return NULL;
}

gboolean reader_each_block(Reader *reader, ReaderSplit split, ReaderTake take, gpointer taker,
                           GError **error)
{
    g_autoptr(GAsyncQueue) spent = g_async_queue_new();
    g_autoptr(GAsyncQueue) filled = g_async_queue_new();
    Batch batches[BATCHES] = {{0}};
    for (int i = 0; i < BATCHES; i++) {
        batches[i].block.split = g_byte_array_new();
        g_async_queue_push(spent, &batches[i]);
    }
    ReadAhead ahead = {.reader = reader, .split = split, .spent = spent, .filled = filled};
    GThread *thread = g_thread_new("reader", read_ahead, &ahead);
    gboolean is_ok = TRUE;
    for (gboolean is_last = FALSE; !is_last;) {
        Batch *batch = g_async_queue_pop(filled);
        is_last = batch->is_last;
        if (is_ok && !batch->is_split)
            split(&batch->block);
        if (is_ok && batch->block.length > 0)
            is_ok = take(taker, &batch->block, error);
        g_atomic_int_set(&ahead.is_abandoned, !is_ok);
        g_async_queue_push(spent, batch);
    }
    g_thread_join(thread);
    for (int i = 0; i < BATCHES; i++) {
        g_byte_array_unref(batches[i].block.split);
        if (batches[i].text)
            g_string_free(batches[i].text, TRUE);
    }
    return is_ok;
}

char *reader_rest(Reader *reader, gsize *length)
{
    char *rest = (char *)reader_peek(reader, LIMIT_DOCUMENT_BYTES);
    *length = reader->clean - reader->used;
    reader->used = reader->clean;
    if (reader->ended)
        return rest;
    error_at(&reader->error, stream_name(reader->stream), 0,
             "a file of this format may have at most %d MiB", LIMIT_DOCUMENT_BYTES / MEBIBYTE);
    reader->ended = TRUE;
    *length = 0;
    *rest = '\0';
    return rest;
}

char *reader_table(Reader *reader, gsize *length)
{
    char *rest = reader_rest(reader, length);
    gsize lines = 0, cells = 0;
    /* The header is not counted, so that a table with exactly the limit of rows is accepted. */
    const char *header_end = memchr(rest, '\n', MIN(*length, SNIFFED_BYTES));
    for (const char *c = header_end ? header_end + 1 : rest; *c; c++) {
        lines += *c == '\n';
        cells += *c == ',' || *c == ';' || *c == '|' || *c == '\t' || *c == '\n' ||
                 (*c == ' ' && c[1] != ' ' && c[1] != '|' && (c == rest || !strchr(",;|", c[-1])));
    }
    if (reader->error || (lines <= LIMIT_TABLE_LINES && cells <= LIMIT_TABLE_CELLS))
        return rest;
    error_at(&reader->error, stream_name(reader->stream), 0,
             "a file of this format may have at most %d lines and %d cells", LIMIT_TABLE_LINES,
             LIMIT_TABLE_CELLS);
    *length = 0;
    *rest = '\0';
    return rest;
}

gboolean reader_is_binary(Reader *reader)
{
    return reader->binary;
}

gboolean reader_check(const Reader *reader, GError **error)
{
    if (reader->error)
        g_propagate_error(error, g_error_copy(reader->error));
    return !reader->error;
}

gboolean reader_finish(Reader *reader, GError **error)
{
    do {
        reader_peek(reader, 1);
        reader->used = reader->clean;
    } while (!reader->ended);
    return reader_check(reader, error);
}
