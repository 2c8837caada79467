#include "cli/terminal.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80, WIDEST_PARAGRAPH = 100 };

static gboolean is_capable(int fd)
{
    return isatty(fd) && !text_equal(g_getenv("TERM"), "dumb");
}

static int columns_of(int fd)
{
    struct winsize size;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col >= 20 ? size.ws_col : USUAL_WIDTH;
}

gboolean terminal_is_watched(void)
{
    return is_capable(STDERR_FILENO);
}

gboolean terminal_has_colour(void)
{
    return is_capable(STDOUT_FILENO) && text_is_empty(g_getenv("NO_COLOR"));
}

int terminal_width(void)
{
    int columns = columns_of(STDOUT_FILENO);
    return MIN(columns, WIDEST_PARAGRAPH) - 1;
}

void terminal_progress(const char *text)
{
    if (!terminal_is_watched())
        return;
    g_autoptr(GString) line = g_string_new(NULL);
    text_append_printable(line, text ? text : "");
    /* A line that wraps cannot be overwritten. */
    for (int room = columns_of(STDERR_FILENO) - 1; text_width(line->str) > room;)
        g_string_truncate(line,
                          g_utf8_find_prev_char(line->str, line->str + line->len) - line->str);
    fprintf(stderr, "\r%s\x1b[K", line->str);
}

gboolean terminal_print(const GString *text, GError **error)
{
    terminal_progress(NULL);
    if (!file_write_all(STDOUT_FILENO, text->str, text->len))
        return error_errno(error, ERROR_SYSTEM, "write to", "standard output");
    return TRUE;
}

gboolean terminal_flush(GError **error)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        return error_errno(error, ERROR_SYSTEM, "write to", "standard output");
    return TRUE;
}

gboolean terminal_print_bytes(GBytes *bytes, GError **error)
{
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    if (isatty(STDOUT_FILENO)) {
        g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
        g_string_truncate(text, 0);
        for (char **line = lines; *line; line++)
            text_append_printable(g_string_append(text, line > lines ? "\n" : ""), *line);
    }
    return terminal_print(text, error);
}

static void print_message(const char *kind, const char *message)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(message, "\n", -1);
    for (char **line = lines; *line; line++) {
        gboolean is_tagged = text_after(*line, "detail: ") || text_after(*line, "hint: ");
        const char *indent = is_tagged && *kind ? "pgverdict: " : "    ";
        g_string_append(out, line == lines ? kind : indent);
        text_append_printable(out, *line);
        g_string_append_c(out, '\n');
    }
    terminal_progress(NULL);
    fputs(out->str, stderr);
}

void terminal_error(const GError *error)
{
    print_message("pgverdict: error: ", error->message);
}

void terminal_warn(const char *format, ...)
{
    g_autofree char *message = TEXT_FORMAT_ARGUMENTS(format);
    print_message("pgverdict: warning: ", message);
}

void terminal_say(const char *format, ...)
{
    g_autofree char *message = TEXT_FORMAT_ARGUMENTS(format);
    print_message("", message);
}
