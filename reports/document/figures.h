/* How figures are written, the same in every table, sentence and chart. */
#pragma once

#include "analysis/study.h"
#include "base/number.h"
#include "model/table.h"

/* One unit and one number of decimals for the values of a table. */
typedef struct {
    const char *unit; /* "" where the metric's name says it all */
    double divisor;
    int decimals;
} DisplayUnit;

/* For values of METRIC of which the least in size, zero apart, is SMALLEST. */
DisplayUnit display_unit(const Metric *metric, double smallest, gboolean all_whole);
DisplayUnit display_unit_of_panel(const Panel *panel);

NumberText display_value(DisplayUnit unit, double value);

/* A figure on its own, with a unit that fits it: "67.0 ms", "14.0 min", "1.50 GB", "12202". */
NumberText display_figure(const Metric *metric, double value);

/*
 * Changes are given in percent, and written as factors from threefold up. A duration is then
 * "faster" or "slower", and any other METRIC, or NULL, is "lower" or "higher".
 */
gboolean display_is_factor(double percent);
const char *display_way(const Metric *metric, double percent);

/* In a table or a chart: "-15.4%", "206x faster". "" for NaN. */
NumberText display_change_in(const Metric *metric, double percent);

/* In a sentence: "15% lower", "15% shorter", "206 times faster". */
NumberText display_change_words(const Metric *metric, double percent);

/* Without its direction: "40%", "1.4%", "206x". */
NumberText display_size(double percent);

gboolean display_interval_has_factors(double low, double high);

/* In a table: "-42.8 .. -36.7", "190x .. 220x faster". NULL for NaN. */
const char *display_interval_in(const Metric *metric, double low, double high);

/* In a sentence: "-42.8% to -36.7%", "190x to 220x faster". */
const char *display_interval_words(const Metric *metric, double low, double high);

/* "95% interval" */
const char *display_interval_title(Criteria criteria);

/* "TPS on node1", with the machine if the study has several. */
const char *display_panel_name(const Study *study, const Panel *panel);

/* That name, and then " with clients=4, in ms" as far as there are LABELS and a unit. */
char *display_caption(const Study *study, const Panel *panel, const Labels *labels,
                      DisplayUnit unit);

Tone display_tone(Verdict verdict);

/* "higher is better" */
const char *display_direction(const Metric *metric);

/* The keys of the labels that vary in a panel. */
GPtrArray *display_varying_keys(const Panel *panel);

/* A side's title, or else its name without the keys that --by repeats in every name. */
const char *display_side(const Study *study, const char *side);
