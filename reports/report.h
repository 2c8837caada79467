/* The mail: studies with everything that a reviewer would ask about them. */
#pragma once

#include "analysis/study.h"
#include "reports/document/document.h"

/* A chart that has been drawn. */
typedef struct {
    const Study *study;
    gconstpointer topic; /* as in Chart */
    const char *title;
    const char *file; /* or NULL */
    char *svg;        /* or NULL */
} Illustration;

/* The topic of the flame graphs of STUDY, which no other chart has. */
#define FLAME_TOPIC(study) ((gconstpointer)(study))

void illustration_add(Document *document, const Illustration *illustration);

typedef struct {
    gboolean is_short; /* for a quick reply */
    gboolean is_full;  /* every run of a large study too */
    const char *name;  /* of the page and the CSV that have the rest, or NULL if none are written */
    gboolean has_ascii_chart;
    int width;
    const GPtrArray *steps; /* as study_steps_of_stack() gives them, for all the studies; or NULL */
    const GArray *illustrations; /* or NULL */
    Redactor *redactor;          /* that has learnt the results of all the studies */
} ReportStyle;

/* Advice for the author on the warnings and open results of STUDY. The texts are interned. */
GPtrArray *report_advice(const Study *study);

/*
 * The mail, kept within 150 lines for a large study. Several STUDIES become Test 1, Test 2 and so
 * on. Nothing private is left in the result.
 */
Document *report_new(const GPtrArray *studies, const ReportStyle *style);

/* The same report for the HTML page, where a large study has its summary and all its cases. */
Document *report_page_new(const GPtrArray *studies, const ReportStyle *style);
