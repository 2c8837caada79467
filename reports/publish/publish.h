/* Which files a report, a history or a plot consists of, what they are called, and writing them. */
#pragma once

#include "analysis/history/history.h"
#include "reports/charts/pictures.h"
#include "reports/report.h"

typedef struct {
    /* Hears of each file that a reader would open, once it is whole. */
    gboolean (*written)(const char *path, GError **error);
    void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);
} PublishListener;

typedef struct {
    const char *folder; /* NULL if charts are only drawn for a page on standard output */
    const char *name;   /* starts the name of every file; set by publisher_name_*() */
    const PublishListener *listener;
    Redactor *redactor;    /* must learn all the results before anything is named or drawn */
    GArray *illustrations; /* an Illustration for each chart that was drawn */
} Publisher;

Publisher *publisher_new(const char *folder, const PublishListener *listener);
void publisher_free(Publisher *publisher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Publisher, publisher_free)

/* RESULTS have the runs of EXPERIMENT. */
void publisher_name_report(Publisher *publisher, const char *experiment, const Results *results);
void publisher_name_history(Publisher *publisher, const char *experiment, const Results *results);

/* Makes the folder. Fails if a report's files would replace something else, or RESULTS' sources. */
gboolean publish_prepare_report(const Publisher *publisher, const Results *results, GError **error);

/*
 * Draws the charts and flame graphs that suit STUDY, and writes each with its script. TEST_NUMBER
 * counts the studies of a report from 1, or is 0 for an only one. A lack of gnuplot is a warning.
 */
gboolean publish_study_charts(Publisher *publisher, const Study *study, guint test_number,
                              GError **error);

/* The same for the series of HISTORY, whose charts are also added to DOCUMENT. */
gboolean publish_history_charts(Publisher *publisher, const History *history, Document *document,
                                GError **error);

/* Writes MAIL as NAME.md, WIDTH columns wide, and PAGE as NAME.html. */
gboolean publish_documents(const Publisher *publisher, const Document *mail, const Document *page,
                           int width, GError **error);

/* Writes NAME.csv, with a block of rows under its own header for each of STUDIES. */
gboolean publish_verdicts(const Publisher *publisher, const GPtrArray *studies, GError **error);

/* Where a report's bundle belongs. */
const char *publish_bundle_path(const Publisher *publisher);

/* Writes CHARTS to PATH, numbered if they are several, each with its script beside it. */
gboolean publish_plots(const GPtrArray *charts, const char *path, PictureFormat format,
                       const PublishListener *listener, GError **error);
