#include "importers/text/mail.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "importers/text/mime.h"

#include <string.h>

enum { SNIFFED_BYTES = 64 * 1024 };

typedef struct {
    const char *name;
    GPtrArray *notices;
    const char *raw;
    gint64 offset; /* how far the lines of `raw` have been counted */
    int raw_line;  /* the number of the line at `offset` */
    GString *text;
    int line; /* the number of the next line of `text` */
} Mail;

/* "Name: text" is a line of many programs too, so the names must be those of a mail. */
gboolean mail_recognise(Stream *stream)
{
    gsize length;
    const char *start = stream_peek(stream, 1, &length, NULL);
    if (!start || length == 0 || !g_ascii_isalpha(*start))
        return FALSE;
    start = stream_peek(stream, SNIFFED_BYTES, &length, NULL);
    if (!start)
        return FALSE;
    int evidence = 0;
    const char *end = start + length;
    for (const char *line = start, *next; (next = memchr(line, '\n', end - line));
         line = next + 1) {
        if (line == next || *line == '\r')
            return evidence >= 2;
        size_t span = strcspn(line, ": \t\n");
        g_autofree char *field = g_strndup(line, span);
        if (line[span] != ':' && span > 0 && !(line == start && text_equal(field, "From")))
            return FALSE;
        if (text_find_word(field, WORDS("From", "To", "Subject", "Date")) >= 0)
            evidence++;
        if (text_find_word(field, WORDS("Received", "Message-ID", "MIME-Version", "Content-Type",
                                        "Content-Transfer-Encoding")) >= 0)
            evidence += 2;
    }
    return FALSE;
}

static int line_at(Mail *mail, gint64 offset)
{
    for (; mail->offset < offset; mail->offset++)
        mail->raw_line += mail->raw[mail->offset] == '\n';
    return mail->raw_line;
}

static void pad_to(Mail *mail, int line)
{
    for (; mail->line < line; mail->line++)
        g_string_append_c(mail->text, '\n');
}

static void notice(const Mail *mail, int line, const char *what, const char *fate)
{
    if (mail->notices)
        g_ptr_array_add(mail->notices,
                        (gpointer)text_intern("%s:%d: %s %s", mail->name, line, what, fate));
}

/* The part's content in UTF-8, if it says what it is in. */
static GString *decode(GMimePart *part)
{
    OWNED GMimeStream *memory = g_mime_stream_mem_new();
    OWNED GMimeStream *filtered = g_mime_stream_filter_new(memory);
    const char *charset = g_mime_object_get_content_type_parameter(GMIME_OBJECT(part), "charset");
    OWNED GMimeFilter *filter = charset ? g_mime_filter_charset_new(charset, "UTF-8") : NULL;
    if (filter)
        g_mime_stream_filter_add(GMIME_STREAM_FILTER(filtered), filter);
    g_mime_data_wrapper_write_to_stream(g_mime_part_get_content(part), filtered);
    g_mime_stream_flush(filtered);
    const GByteArray *bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(memory));
    return g_string_new_len((const char *)bytes->data, bytes->len);
}

/* Moves past the lines of quoted-printable that make one line of text, and returns their number. */
static int skip_encoded_line(const char **raw, const char *end)
{
    for (int count = 1;; count++) {
        const char *start = *raw, *newline = memchr(start, '\n', end - start);
        if (!newline)
            return count;
        *raw = newline + 1;
        const char *stop = newline - (newline > start && newline[-1] == '\r');
        gboolean is_soft = stop > start && stop[-1] == '=';
        if (!is_soft || (stop - start >= 4 && text_after(stop - 4, "=0A=")))
            return count;
    }
}

/* RFC 3676: a line that ends in a space goes on in the next of the same depth of quoting. */
static void append_flowed(Mail *mail, const char *line, gboolean deletes_space, int *open_depth)
{
    int depth = (int)strspn(line, ">");
    const char *words = line + depth + (line[depth] == ' ');
    if (*open_depth == depth && *words) {
        g_string_truncate(mail->text, mail->text->len - 1 - deletes_space);
        mail->line--;
    } else if (depth > 0) {
        g_string_append_printf(mail->text, "%.*s ", depth, line);
    }
    g_string_append(mail->text, words);
    *open_depth = g_str_has_suffix(words, " ") && !text_equal(words, "-- ") ? depth : -1;
}

static void append_lines(Mail *mail, GMimePart *part, char *text, const GMimeStream *place)
{
    GMimeContentEncoding encoding = g_mime_part_get_content_encoding(part);
    gboolean is_flowed = mime_has_parameter(part, "format", "flowed");
    gboolean deletes_space = mime_has_parameter(part, "delsp", "yes");
    g_assert(place->bound_start <= place->bound_end);
    const char *raw = mail->raw + place->bound_start, *raw_end = mail->raw + place->bound_end;
    int origin = mail->line, open_depth = -1;
    for (char *line, *rest = text; rest && *rest && (line = strsep(&rest, "\n"));) {
        if (g_str_has_suffix(line, "\r"))
            line[strlen(line) - 1] = '\0';
        if (is_flowed)
            append_flowed(mail, line, deletes_space, &open_depth);
        else
            g_string_append(mail->text, line);
        pad_to(mail, mail->line + 1);
        origin += encoding == GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE
                      ? skip_encoded_line(&raw, raw_end)
                      : 1;
        /*
         * Decoding joins lines, so blank ones are added to keep the line numbers of the mail. That
         * is done only between paragraphs, where it cannot split a table.
         */
        if (!*line)
            pad_to(mail, origin);
    }
}

static void add_part(Mail *mail, GMimePart *part)
{
    GMimeDataWrapper *content = g_mime_part_get_content(part);
    if (!content)
        return;
    const GMimeStream *place = g_mime_data_wrapper_get_stream(content);
    int line = line_at(mail, place->bound_start);
    const char *file = g_mime_part_get_filename(part);
    g_autofree char *declared =
        g_mime_content_type_get_mime_type(g_mime_object_get_content_type(GMIME_OBJECT(part)));
    g_autofree char *type = g_utf8_make_valid(declared, -1);
    /* The tables in a patch are the expected output of tests. */
    if (text_says(type, "patch|diff|signature") || (file && text_says(file, "\\.(?:patch|diff)$")))
        return;

    const char *what = file ? text_intern("the attachment \"%s\"", text_excerpt(file).text)
                            : text_intern("the %s part", text_excerpt(type).text);
    g_autoptr(GString) text = decode(part);
    if (strlen(text->str) < text->len || text_says(type, "html|json|xml|pdf|^image") ||
        (file && text_says(file, "\\.(?:html?|json|svg|pdf)$"))) {
        notice(mail, line, what, "is left out; save it as a file to have it read");
        return;
    }
    pad_to(mail, MAX(line - 1, mail->line + (mail->line > 1)));
    if (file) {
        g_autofree char *stem = g_regex_replace_literal(text_caseless_regex("\\.[a-z]+$|[\r\n]"),
                                                        file, -1, 0, "", 0, NULL);
        g_string_append_printf(mail->text, "%s:", stem);
    }
    g_string_append_c(mail->text, '\f');
    pad_to(mail, mail->line + 1);
    if (mail->line != line ||
        g_mime_part_get_content_encoding(part) == GMIME_CONTENT_ENCODING_BASE64)
        notice(mail, line, what,
               text_intern("is decoded, and its lines are numbered from %d", mail->line));
    append_lines(mail, part, text->str, place);
}

/* Of several forms of one text, the plain one. */
static GMimeObject *plainest(GMimeMultipart *forms)
{
    for (int i = 0; i < g_mime_multipart_get_count(forms); i++) {
        GMimeObject *form = g_mime_multipart_get_part(forms, i);
        if (g_mime_content_type_is_type(g_mime_object_get_content_type(form), "text", "plain"))
            return form;
    }
    return NULL;
}

static void add_object(Mail *mail, GMimeObject *object)
{
    if (GMIME_IS_PART(object)) {
        add_part(mail, GMIME_PART(object));
    } else if (GMIME_IS_MESSAGE_PART(object)) {
        GMimeMessage *message = g_mime_message_part_get_message(GMIME_MESSAGE_PART(object));
        if (message)
            add_object(mail, g_mime_message_get_mime_part(message));
    } else if (GMIME_IS_MULTIPART(object)) {
        GMimeMultipart *parts = GMIME_MULTIPART(object);
        GMimeObject *plain = plainest(parts);
        gboolean has_forms = g_mime_content_type_is_type(g_mime_object_get_content_type(object),
                                                         "multipart", "alternative");
        for (int i = 0; i < g_mime_multipart_get_count(parts); i++) {
            GMimeObject *part = g_mime_multipart_get_part(parts, i);
            /* Some mailers put the attachments inside the other form. */
            if (!has_forms || !plain || part == plain || GMIME_IS_MULTIPART(part))
                add_object(mail, part);
        }
    }
}

static gboolean add_messages(Mail *mail, gsize length, GError **error)
{
    mime_initialise();
    OWNED GMimeStream *stream = g_mime_stream_mem_new_with_buffer(mail->raw, length);
    OWNED GMimeParser *parser = g_mime_parser_new_with_stream(stream);
    gboolean is_mbox = text_after(mail->raw, "From ") != NULL;
    g_mime_parser_set_format(parser, is_mbox ? GMIME_FORMAT_MBOX : GMIME_FORMAT_MESSAGE);
    do {
        gint64 offset = g_mime_parser_tell(parser);
        OWNED GMimeMessage *message = g_mime_parser_construct_message(parser, NULL);
        if (!message)
            return error_at(error, mail->name, line_at(mail, offset),
                            "the headers of this mail cannot be read");
        add_object(mail, g_mime_message_get_mime_part(message));
    } while (is_mbox && !g_mime_parser_eos(parser));
    return TRUE;
}

Stream *mail_open_text(Stream *stream, MailTap tap, gpointer listener, GPtrArray *notices,
                       GError **error)
{
    const char *name = stream_name(stream);
    g_autoptr(GString) raw = g_string_new(NULL);
    char block[BUFSIZ];
    for (gssize got; (got = stream_read(stream, block, sizeof block, error));) {
        if (got < 0)
            return NULL;
        if (g_string_append_len(raw, block, got)->len > LIMIT_DOCUMENT_BYTES) {
            error_at(error, name, 0, "a mail or an mbox may have at most %d MiB",
                     LIMIT_DOCUMENT_BYTES / MEBIBYTE);
            return NULL;
        }
    }
    if (tap)
        tap(listener, raw->str, raw->len);

    g_autoptr(GString) text = g_string_new(NULL);
    Mail mail = {
        .name = name, .notices = notices, .raw = raw->str, .raw_line = 1, .text = text, .line = 1};
    if (!add_messages(&mail, raw->len, error))
        return NULL;
    pad_to(&mail, 2); /* so that a mail without text is not taken for an empty file */
    return stream_open_memory(name, text->str, text->len);
}
