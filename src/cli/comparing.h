/* The options of the commands that compare, and printing what they find. */
#pragma once

#include "analysis/compare/study.h"
#include "cli/output.h"

extern const Option comparing_options[], selection_options[], criteria_options[], fail_on_options[];

/* Fails if a comparing option is malformed, so that a command can say so before a long job. */
gboolean comparing_check_options(const Args *args, GError **error);

gboolean comparing_criteria(const Args *args, Criteria *criteria, GError **error);

/* The options as given. The lists in them belong to ARGS. */
gboolean comparing_parse_options(const Args *args, StudyOptions *options, GError **error);

/* Fails if --skip-warmup is given and RESULTS lack the series for it. */
gboolean comparing_check_warmup(const Args *args, const Results *results, GError **error);

/* Applies --better and --skip-warmup to RESULTS, and gives the OPTIONS for output in FORMAT. */
gboolean comparing_prepare(const Args *args, Results *results, Format format, StudyOptions *options,
                           GError **error);

/* Compares RESULTS as the options say, for output in FORMAT. */
Study *comparing_study(const Args *args, Results *results, Format format, GError **error);

/* Prints STUDY, after the blocks that DOCUMENT has, which may be NULL. */
gboolean comparing_print(const Args *args, const Study *study, Document *document, Format format,
                         GError **error);

/* Whether --fail-on names VERDICT. */
gboolean comparing_fails_on(const Args *args, Verdict verdict);

/*
 * What --fail-on makes of STUDY: EXIT_VERDICT if a primary metric, or one asked for by name, has
 * such a verdict. Otherwise, if one could not be judged, prints why and gives EXIT_BAD_INPUT.
 * STUDY is NULL if there was nothing to compare.
 */
ExitStatus comparing_status(const Args *args, const Study *study);
