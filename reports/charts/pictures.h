/* Has gnuplot draw charts, on all the processors. */
#pragma once

#include "reports/charts/gnuplot.h"

/* Text starts with a form feed. */
typedef enum { PICTURE_PNG, PICTURE_SVG, PICTURE_TEXT } PictureFormat;

typedef struct {
    const Chart *chart;
    PictureFormat format;
    GBytes *bytes; /* NULL if there is a failure */
    GError *failure;
} Picture;

/* A Picture for each of CHARTS, in their order. */
GPtrArray *pictures_draw(const GPtrArray *charts, PictureFormat format);

/* Passes on the failure of PICTURE, if it has one. */
gboolean picture_check(const Picture *picture, GError **error);
