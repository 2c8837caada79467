/*
 * libpq either keeps a whole result in memory or, before release 17, builds a PGresult for each
 * row, which costs as much as the server spends on making the row. That time would be part of every
 * query's, on both sides, and would dilute what a patch changes.
 *
 * So the RowDescription and DataRow messages of a long result are read here. The socket is peeked
 * at first, and only the bytes before the statement's CommandComplete or ErrorResponse are taken
 * out of it. libpq finds the rest, which is a valid answer by itself, and so still keeps the state
 * of the session. Short results and encrypted connections are left to it altogether.
 */
#include "run/postgres/row_stream.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

/* A server sends nothing of a long result until it has 8 kB. */
enum { LONG_RESULT_BYTES = 4096, READ_BYTES = 64 * 1024 };

/* From "Message Formats" in PostgreSQL's manual. A message's length counts all but its type. */
enum { ROW_DESCRIPTION = 'T', DATA_ROW = 'D', NOTICE = 'N', COMPLETE = 'C', FAILED = 'E' };
enum { HEADER_BYTES = 5, BYTES_BEFORE_TYPE = 6, BYTES_AFTER_TYPE = 8 };

typedef struct {
    const RowStreamTakers *takers;
    GByteArray *bytes; /* begins with a message that has not been handled */
    PGresult *columns;
    Row row;
} Stream;

static void stream_clear(Stream *stream)
{
    g_byte_array_unref(stream->bytes);
    PQclear(stream->columns);
    g_free(stream->row.fields);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stream, stream_clear)

/* What is left of a message. Once a read has gone past the end, `next` is NULL. */
typedef struct {
    const char *next, *end;
} Cursor;

static const char *take_bytes(Cursor *cursor, gsize count)
{
    const char *start = cursor->next;
    cursor->next = start && count <= (gsize)(cursor->end - start) ? start + count : NULL;
    return cursor->next ? start : NULL;
}

static guint32 number_at(const char *bytes)
{
    guint32 number;
    memcpy(&number, bytes, sizeof number);
    return GUINT32_FROM_BE(number);
}

static guint32 take_number(Cursor *cursor)
{
    const char *bytes = take_bytes(cursor, sizeof(guint32));
    return bytes ? number_at(bytes) : 0;
}

static int take_count(Cursor *cursor)
{
    const char *bytes = take_bytes(cursor, sizeof(guint16));
    return bytes ? (guchar)bytes[0] << 8 | (guchar)bytes[1] : 0;
}

static const char *take_text(Cursor *cursor)
{
    return cursor->next ? take_bytes(cursor, strnlen(cursor->next, cursor->end - cursor->next) + 1)
                        : NULL;
}

static gboolean read_description(Stream *stream, Cursor message)
{
    if (stream->columns)
        return FALSE;
    int count = take_count(&message);
    g_autofree PGresAttDesc *columns = g_new0(PGresAttDesc, count);
    stream->columns = PQmakeEmptyPGresult(NULL, PGRES_TUPLES_OK);
    stream->row = (Row){stream->columns, g_new(Field, count), count};
    for (int i = 0; i < count; i++) {
        columns[i].name = (char *)take_text(&message);
        take_bytes(&message, BYTES_BEFORE_TYPE);
        stream->row.fields[i].type = take_number(&message);
        take_bytes(&message, BYTES_AFTER_TYPE);
    }
    return message.next == message.end && PQsetResultAttrs(stream->columns, count, columns);
}

static gboolean read_row(Stream *stream, Cursor message)
{
    if (take_count(&message) != stream->row.count)
        return FALSE;
    for (int i = 0; i < stream->row.count; i++) {
        Field *field = &stream->row.fields[i];
        int length = (int)take_number(&message);
        field->value = length < 0 ? NULL : take_bytes(&message, length);
        field->length = MAX(length, 0);
    }
    if (message.next != message.end)
        return FALSE;
    stream->takers->take_row(&stream->row, stream->takers->row_data);
    return TRUE;
}

/* Each field is a letter and a text. */
static void read_notice(const Stream *stream, Cursor message)
{
    const char *severity = NULL, *text = NULL;
    for (const char *field; (field = take_text(&message));)
        if (*field == PG_DIAG_SEVERITY_NONLOCALIZED)
            severity = field + 1;
        else if (*field == PG_DIAG_MESSAGE_PRIMARY)
            text = field + 1;
    if (text && text_equal(severity, "WARNING"))
        stream->takers->take_warning(text, stream->takers->warning_data);
}

/* The others that may come are notifications and changed settings, which nothing here asks for. */
static gboolean read_message(Stream *stream, char type, Cursor message)
{
    if (type == DATA_ROW)
        return read_row(stream, message);
    if (type == NOTICE)
        read_notice(stream, message);
    return type != ROW_DESCRIPTION || read_description(stream, message);
}

static gboolean is_for_libpq(char type)
{
    return type == COMPLETE || type == FAILED;
}

/* Reads the whole messages up to the first that is for libpq. Returns their bytes, or -1. */
static gssize read_messages(Stream *stream)
{
    const char *start = (const char *)stream->bytes->data, *end = start + stream->bytes->len;
    const char *next = start;
    while (end - next >= HEADER_BYTES && !is_for_libpq(*next)) {
        guint32 length = number_at(next + 1);
        if (length < sizeof length || length > G_MAXINT)
            return -1;
        if (length >= end - next)
            break;
        if (!read_message(stream, *next, (Cursor){next + HEADER_BYTES, next + 1 + length}))
            return -1;
        next += 1 + length;
    }
    return next - start;
}

/* Returns the bytes that it has peeked at: 0 if the connection is lost, which libpq will say. */
static gssize peek(int socket, void *into, gsize room, const Deadline *deadline, GError **error)
{
    while (deadline_poll(deadline, socket, POLLIN, "a query", error)) {
        ssize_t got = recv(socket, into, room, MSG_PEEK);
        if (got >= 0 || (errno != EAGAIN && errno != EINTR))
            return MAX(got, 0);
    }
    return -1;
}

static gboolean read_rows(Stream *stream, int socket, const Deadline *deadline, GError **error)
{
    GByteArray *bytes = stream->bytes;
    for (;;) {
        guint kept = bytes->len;
        g_byte_array_set_size(bytes, kept + READ_BYTES);
        gssize got = peek(socket, bytes->data + kept, READ_BYTES, deadline, error);
        if (got <= 0)
            return got == 0;
        g_byte_array_set_size(bytes, kept + got);
        gssize used = read_messages(stream);
        gboolean is_over = used >= 0 && used < bytes->len && is_for_libpq((char)bytes->data[used]);
        gssize ours = is_over ? used - kept : got;
        if (used < 0 || (ours > 0 && recv(socket, bytes->data + kept, ours, 0) != ours))
            return error_system(error, "the rows of a query could not be read");
        if (is_over)
            return TRUE;
        g_byte_array_remove_range(bytes, 0, used);
    }
}

gboolean row_stream_read(PGconn *connection, const RowStreamTakers *takers,
                         const Deadline *deadline, GError **error)
{
    int socket = PQsocket(connection);
    if (socket < 0 || PQsslInUse(connection) || PQgssEncInUse(connection))
        return TRUE;
    char start[LONG_RESULT_BYTES];
    gssize got = peek(socket, start, sizeof start, deadline, error);
    if (got < LONG_RESULT_BYTES || *start != ROW_DESCRIPTION)
        return got >= 0;
    g_auto(Stream) stream = {.takers = takers, .bytes = g_byte_array_new()};
    if (read_rows(&stream, socket, deadline, error))
        return TRUE;
    /* libpq would otherwise go on in the middle of a message. */
    shutdown(socket, SHUT_RDWR);
    return FALSE;
}
