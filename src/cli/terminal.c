#include "cli/terminal.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/pulse.h"

#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ELLIPSIS "..."
#define ERASE_REST "\x1b[K"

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

static void cut_to_width(GString *text, int width)
{
    if (text_width(text->str) <= width)
        return;
    const char *mark = width >= (int)strlen(ELLIPSIS) ? ELLIPSIS : "";
    while (text_width(text->str) > width - (int)strlen(mark))
        g_string_truncate(text,
                          g_utf8_find_prev_char(text->str, text->str + text->len) - text->str);
    g_string_append(text, mark);
}

void terminal_show_line(const char *text, const char *ending)
{
    if (!terminal_is_watched())
        return;
    g_autoptr(GString) line = g_string_new(NULL), end = g_string_new(NULL);
    text_append_printable(line, text);
    text_append_printable(end, ending);
    /* A line that wraps cannot be overwritten. */
    int room = columns_of(STDERR_FILENO) - 1;
    cut_to_width(end, room);
    cut_to_width(line, room - text_width(end->str));
    fprintf(stderr, "\r%s%s" ERASE_REST, line->str, end->str);
}

void terminal_progress(const char *text)
{
    pulse_stop();
    terminal_show_line(text ? text : "", "");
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
    /*
     * One write both clears the line of progress and prints the message, so that the thread which
     * redraws that line cannot come between them.
     */
    g_autoptr(GString) out = g_string_new(terminal_is_watched() ? "\r" ERASE_REST : "");
    g_auto(GStrv) lines = g_strsplit(message, "\n", -1);
    for (char **line = lines; *line; line++) {
        gboolean is_tagged = text_after(*line, "detail: ") || text_after(*line, "hint: ");
        const char *indent = is_tagged && *kind ? "pgverdict: " : "    ";
        g_string_append(out, line == lines ? kind : indent);
        text_append_printable(out, *line);
        g_string_append_c(out, '\n');
    }
    fputs(out->str, stderr);
}

void terminal_error(const GError *error)
{
    pulse_stop();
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
