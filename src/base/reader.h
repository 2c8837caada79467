/*
 * Text from a stream, however it was saved. Whatever comes out is valid UTF-8 in lines that end
 * with \n: UTF-16 and Windows-1252 are converted, and byte order marks, carriage returns, colour
 * codes and non-breaking spaces are gone. Line numbers are those of the original.
 *
 * A failure ends the text early, so check reader_finish() before believing it.
 */
#pragma once

#include "base/stream.h"

typedef struct Reader Reader;

/* Borrows STREAM. TAP, if not NULL, sees every original byte once, in order. */
Reader *reader_new(Stream *stream, void (*tap)(gpointer listener, const char *bytes, gsize length),
                   gpointer listener);
void reader_free(Reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

/* Lines of a file, counted from 1. All zero is the whole file. */
typedef struct {
    int first, last;
} LineRange;

/*
 * Call before reading. The text then ends where LINES end. The lines before them come out empty, so
 * that line numbers stay right.
 */
void reader_select_lines(Reader *reader, LineRange lines);

/* The unread text, at least SIZE bytes of it if there is that much. Valid until the next call. */
const char *reader_peek(Reader *reader, gsize size);

/* The next line without its end, or NULL. The caller may change it, until the next call. */
char *reader_line(Reader *reader);

/*
 * From now on, REPORT is called with LISTENER for each line of reader_line() that is not claimed. A
 * NULL REPORT ends that. Meanwhile the text may only be read by lines. The lines are copies, so
 * text that reader_peek() has given in full stays valid and unchanged.
 */
typedef void (*ReaderUnclaimed)(gpointer listener, int number, const char *line);
void reader_report_unclaimed(Reader *reader, ReaderUnclaimed report, gpointer listener);

/*
 * Marks the line last returned as the caller's own, so that it is not taken for a heading or a row
 * of a table.
 */
void reader_claim_line(Reader *reader);

/* Steps over LENGTH bytes of what reader_peek() gave. */
void reader_skip(Reader *reader, gsize length);

/* The number of the line that reader_line() last returned. */
int reader_line_number(const Reader *reader);

/* Whether the line last returned ends the text without a newline, and so may be cut short. */
gboolean reader_line_is_cut(const Reader *reader);

enum { READER_PADDING = 64 };

/* Whole lines. READER_PADDING bytes past them may be read. */
typedef struct {
    const char *text;
    gsize length;
    gboolean is_cut;   /* as reader_line_is_cut(), for the last line */
    GByteArray *split; /* what the ReaderSplit function has made of the lines */
} ReaderBlock;

typedef void (*ReaderSplit)(ReaderBlock *block);
typedef gboolean (*ReaderTake)(gpointer taker, const ReaderBlock *block, GError **error);

/*
 * For a parser that splits and counts lines itself. Calls TAKE with each block in order until TAKE
 * fails, while another thread reads ahead. SPLIT is called on each block before TAKE, by whichever
 * thread has time. Neither function may use the reader.
 */
gboolean reader_each_block(Reader *reader, ReaderSplit split, ReaderTake take, gpointer taker,
                           GError **error);

/* All the unread text. */
char *reader_rest(Reader *reader, gsize *length);

/*
 * The same for text that will be split into lines and cells. The reader fails if there are too many
 * of either.
 */
char *reader_table(Reader *reader, gsize *length);

/* Whether the stream starts with bytes that no text has. */
gboolean reader_is_binary(Reader *reader);

/* Fails if reading has failed so far. */
gboolean reader_check(const Reader *reader, GError **error);

/* Reads to the end, and tells whether all went well. */
gboolean reader_finish(Reader *reader, GError **error);
