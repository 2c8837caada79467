/* One line of a table, in any of the ways that people draw them. */
#pragma once

#include "base/array.h"

/* Stands for two or more spaces, which let a cell have single ones in it. */
#define WIDE_GAP '\x01'

static inline gboolean cells_are_spaced(char delimiter)
{
    return delimiter == ' ' || delimiter == WIDE_GAP;
}

/*
 * The interned cells of LINE, up to the last that is not empty. A number keeps its unit and its
 * remark. There are none if DELIMITER is a mark that LINE lacks.
 */
GPtrArray *cells_split(const char *line, char delimiter);

/* A quick guess at how LINE is divided: it knows no quotes or units. */
guint cells_count_gaps(const char *line, char delimiter);

/* The same for a header whose spaces may be inside titles, as in "head + patch". */
GPtrArray *cells_split_titles(const char *line);

/*
 * For a LINE with fewer cells than the TITLES of its HEADER: one for each title, with "" in the
 * gaps. NULL unless every cell starts or ends exactly where a title does.
 */
GPtrArray *cells_align(const char *line, const char *header, const GPtrArray *titles);

/* Makes one cell of the COUNT from FIRST on. */
void cells_join(GPtrArray *cells, guint first, guint count);

guint cells_count_figures(const GPtrArray *cells, guint from);

/* Whether LINE has a sentence's small words or its ending. */
gboolean cells_read_as_prose(const char *line);

gboolean cells_start_with_bar(const char *line);

/* Whether LINE is only a rule, such as |---|:--:| or ----+----. */
gboolean cells_is_rule(const char *line);

/* Whether LINE has nothing but spaces and delimiters. */
gboolean cells_is_blank(const char *line);

/* Whether TEXT is a bare number. Most cells of a large table are, and need no slower test. */
gboolean cell_is_plain_number(const char *text);

/* Whether TEXT is a number, duration, rate or size, with either decimal mark; not a change. */
gboolean cell_is_figure(const char *text);

/* Whether TEXT is a percentage or a factor, such as "-7%" or "1.2x". */
gboolean cell_is_change(const char *text);

/* Whether TEXT is a figure or a change, or stands for one that is missing. */
gboolean cell_is_number(const char *text);

/* Whether TEXT is a figure in a unit of time or of rate. */
gboolean cell_is_measured(const char *text);

/* The absolute value of a figure, or NaN. */
double cell_size(const char *text);

/*
 * Whether two figures are within a factor of two, or either is NaN. Only such figures are taken for
 * runs of one case, or sides of one test, where no title says so.
 */
static inline gboolean cells_are_alike(double one, double other)
{
    return !(one > 2 * other || other > 2 * one);
}

/* Where a remark starts after the figure in TEXT, as " (-20%)" or " ± 9us" do, or NULL. */
const char *cell_remark(const char *text);
char *cell_without_remark(const char *text);

/* Whether TEXT is a figure such as "10k" or "4 GB", which may as well name a case. */
gboolean cell_is_size(const char *text);

/* Whether TEXT starts as the name of a side does, such as "master" or "with patch". */
gboolean cell_names_side(const char *text);
