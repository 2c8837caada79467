/*
 * Charts as gnuplot scripts. A script can run commands, so users' text enters one only through
 * gnuplot_quote(): never in a comment, a data block or a file name.
 */
#pragma once

#include "base/array.h"
#include "base/text.h"
#include "reports/redact/redact.h"

typedef struct {
    char *name;          /* for its files; safe in a path and in a link */
    const char *subject; /* the users' text that the name was made from, or NULL */
    char *title;         /* for a reader who cannot see it */
    int height;          /* in pixels, with any further lines of the title */
    GString *script;
    TextPool *phrases;   /* that were made for the script */
    gconstpointer topic; /* what it illustrates, such as a Panel; NULL for the whole study */
    double concern;      /* higher for worse news, to choose among many */
} Chart;

/* The topic of a chart that goes into more detail than the tables do. */
extern const char chart_topic_detail;
#define CHART_TOPIC_DETAIL ((gconstpointer)&chart_topic_detail)

/*
 * Starts the script: its terminals, at WIDTH by HEIGHT pixels, its title and the house style. Each
 * line of the TITLE past the first makes it higher.
 */
Chart *chart_new(const char *name, const char *title, int width, int height);
void chart_free(gpointer chart);

/* Takes what is private out of the finished script. */
void chart_redact(Chart *chart, Redactor *redactor);

/* Adds a line to the script. Only numbers and quoted text may be among the arguments. */
void chart_line(Chart *chart, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds a line of COUNT numbers to the data block that is open. */
void chart_row(Chart *chart, int count, const double *values);
#define CHART_ROW(chart, ...)                                                                      \
    chart_row(chart, sizeof((double[]){__VA_ARGS__}) / sizeof(double), (double[]){__VA_ARGS__})

/* A phrase for the script, which the chart owns, as it does those below. */
const char *chart_format(Chart *chart, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* TEXT as a string constant. A tic label is a format, and needs IS_TIC. */
const char *gnuplot_quote(Chart *chart, const char *text, gboolean is_tic);

/* So many sides have colours that stay distinct under colour blindness. */
enum { SAFE_COLOURS = 7 };

/* The colour and the point shape of the side at INDEX: "lc rgb ... pt ...". */
const char *gnuplot_side_style(Chart *chart, guint index);
const char *gnuplot_side_colour(Chart *chart, guint index);
