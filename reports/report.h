/* The mail: a study with everything that a reviewer would ask about it. */
#pragma once

#include "analysis/study.h"
#include "reports/document.h"

/* A chart that has been drawn. */
typedef struct {
    gconstpointer topic; /* as in Chart */
    const char *title;
    const char *file;
} Illustration;

/* ILLUSTRATIONS, a GArray of Illustration, may be NULL. */
Document *report_new(const Study *study, const GArray *illustrations);
