#include "reports/charts/gnuplot.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* About this many characters of the title's font fit in a hundred pixels. */
enum { TITLE_CHARACTERS_PER_100_PIXELS = 11 };
enum { TITLE_LINE_PIXELS = 20, MOST_TITLE_LINES = 6 };

enum { TEXT_COLUMNS = 79, PIXELS_A_TEXT_LINE = 16 };

const char chart_topic_detail;

static void append_quoted_line(GString *out, const char *text, gboolean is_tic)
{
    g_autoptr(GString) printable = g_string_new(NULL);
    text_append_printable(printable, text);
    /* gnuplot reads up to four digits as one escape, so a digit after an escape is escaped too. */
    gboolean after_escape = FALSE;
    for (const char *next = printable->str; *next; next++) {
        after_escape = strchr("\"'\\`@", *next) || (after_escape && g_ascii_isdigit(*next));
        if (after_escape)
            g_string_append_printf(out, "\\%03o", *next);
        else if (*next == '%' && is_tic)
            g_string_append(out, "%%");
        else
            g_string_append_c(out, *next);
    }
}

const char *chart_format(Chart *chart, const char *format, ...)
{
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    return text_pool_keep(chart->phrases, text);
}

const char *gnuplot_quote(Chart *chart, const char *text, gboolean is_tic)
{
    g_autoptr(GString) out = g_string_new(NULL);
    append_quoted_line(out, text, is_tic);
    return chart_format(chart, "\"%s\"", out->str);
}

static char **title_lines(const char *title, int width)
{
    g_auto(GStrv) paragraphs = g_strsplit(title, "\n", -1);
    g_autoptr(GString) wrapped = g_string_new(NULL);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        text_append_wrapped(wrapped, *paragraph, width, "", "");
    return g_strsplit(g_strchomp(wrapped->str), "\n", -1);
}

static int further_lines(char **lines)
{
    return CLAMP((int)g_strv_length(lines), 1, MOST_TITLE_LINES) - 1;
}

static void set_title(Chart *chart, const char *indent, char **lines)
{
    g_autoptr(GString) out = g_string_new("\"");
    for (int i = 0; lines[i] && i < MOST_TITLE_LINES; i++)
        append_quoted_line(g_string_append(out, i ? "\\n" : ""), lines[i], FALSE);
    chart_line(chart, "%sset title %s\"", indent, out->str);
}

Chart *chart_new(const char *name, const char *title, int width, int height)
{
    g_auto(GStrv) lines = title_lines(title, width * TITLE_CHARACTERS_PER_100_PIXELS / 100);
    g_auto(GStrv) text_lines = title_lines(title, TEXT_COLUMNS * 3 / 4);
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){.name = text_slug(name),
                     .title = g_strdelimit(g_strdup(title), "\n", ' '),
                     .height = height + further_lines(lines) * TITLE_LINE_PIXELS,
                     .script = g_string_new(NULL),
                     .phrases = text_pool_new()};
    chart_line(chart, "# For a PNG:  gnuplot THIS.gp > chart.png");
    chart_line(chart, "# For an SVG: gnuplot -e svg=1 THIS.gp > chart.svg");
    chart_line(chart, "set encoding utf8");
    chart_line(chart, "if (exists(\"svg\")) {");
    chart_line(chart,
               "    set terminal svg size %d,%d dynamic noenhanced font \"sans-serif,13\" "
               "background \"white\"",
               width, chart->height);
    chart_line(chart, "} else {");
    chart_line(chart, "    set terminal pngcairo size %d,%d noenhanced font \"sans,10\"", width,
               chart->height);
    chart_line(chart, "}");
    set_title(chart, "", lines);
    chart_line(chart, "if (exists(\"text\")) {");
    chart_line(chart, "    set terminal dumb size %d,%d noenhanced", TEXT_COLUMNS,
               height / PIXELS_A_TEXT_LINE + 2 + further_lines(text_lines));
    set_title(chart, "    ", text_lines);
    chart_line(chart, "}");
    chart_line(chart, "set border 3 lc rgb \"#666666\"");
    chart_line(chart, "set tics nomirror out scale 0.5 textcolor rgb \"black\"");
    chart_line(chart, "set key below horizontal Left reverse samplen 2 height 1.5");
    chart_line(chart, "set rmargin 4");
    return chart;
}

void chart_free(gpointer data)
{
    Chart *chart = data;
    g_free(chart->name);
    g_free(chart->title);
    g_string_free(chart->script, TRUE);
    text_pool_free(chart->phrases);
    g_free(chart);
}

static gboolean redact_constant(const GMatchInfo *match, GString *out, gpointer redactor)
{
    g_autofree char *constant = g_match_info_fetch(match, 1);
    /* A tic label has each % twice. */
    g_autoptr(GString) escaped = g_string_new(constant);
    gboolean is_tic = g_string_replace(escaped, "%%", "%", 0) > 0;
    g_autofree char *text = g_strcompress(escaped->str), *clean = redact_text(redactor, text);
    g_auto(GStrv) lines = g_strsplit(clean, "\n", -1);
    g_string_append_c(out, '"');
    if (text_equal(clean, text))
        g_string_append(out, constant);
    else
        for (char **line = lines; *line; line++)
            append_quoted_line(g_string_append(out, line > lines ? "\\n" : ""), *line, is_tic);
    g_string_append_c(out, '"');
    return FALSE;
}

void chart_redact(Chart *chart, Redactor *redactor)
{
    static GRegex *constants;
    g_autofree char *script =
        g_regex_replace_eval(text_regex(&constants, "\"([^\"]*)\""), chart->script->str, -1, 0, 0,
                             redact_constant, redactor, NULL);
    g_string_assign(chart->script, script ? script : "");
}

void chart_line(Chart *chart, const char *format, ...)
{
    g_autofree char *line = TEXT_FORMAT_ARGUMENTS(format);
    g_string_append_c(g_string_append(chart->script, line), '\n');
}

void chart_row(Chart *chart, int count, const double *values)
{
    for (int i = 0; i < count; i++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE] = "NaN";
        if (isfinite(values[i]))
            g_ascii_formatd(number, sizeof number, "%.7g", values[i]);
        g_string_append_c(g_string_append(chart->script, number), i + 1 < count ? ' ' : '\n');
    }
}

const char *gnuplot_side_colour(Chart *chart, guint index)
{
    /* The first seven are Okabe and Ito's. The numbers of colours and of shapes share no factor. */
    static const char *const colours[] = {"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00",
                                          "#56B4E9", "#000000", "#7B2FBE", "#8C5A1E", "#7FB800",
                                          "#E0147F", "#8A8A8A", "#10207A", "#00C2B8", "#8B0A1A",
                                          "#6B6B00", "#FF8070", "#004D40", "#A08CF0", "#2A3CFF"};
    return chart_format(chart, "lc rgb \"%s\"", colours[index % G_N_ELEMENTS(colours)]);
}

const char *gnuplot_side_style(Chart *chart, guint index)
{
    static const int shapes[] = {7, 5, 9, 13, 11, 15, 6, 4, 8, 12, 10, 2, 1};
    return chart_format(chart, "%s pt %d", gnuplot_side_colour(chart, index),
                        shapes[index % G_N_ELEMENTS(shapes)]);
}
