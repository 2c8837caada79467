/* One line of a table, in any of the ways that people draw them. */
#pragma once

#include "base/array.h"

/* Stands for two or more spaces, which let a cell have single ones in it. */
#define WIDE_GAP '\x01'

/*
 * The interned cells of LINE, up to the last that is not empty. With ' ' for a DELIMITER, a number
 * keeps its unit and loses a remark in brackets.
 */
GPtrArray *cells_split(const char *line, char delimiter);

/* The same for a header whose spaces may be inside titles, as in "head + patch". */
GPtrArray *cells_split_titles(const char *line);

/* Whether it only draws a line, such as |---|:--:| or ----+----. */
gboolean cells_is_rule(const char *line);

/* Whether it has nothing but spaces and delimiters. */
gboolean cells_is_blank(const char *line);

/* Whether TEXT is a number or a duration, with either decimal mark, and no percentage or factor. */
gboolean cell_is_figure(const char *text);

/* Whether it is a percentage or a factor, such as "-7%" or "1.2x". */
gboolean cell_is_change(const char *text);
