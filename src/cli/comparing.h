/* The options of the commands that compare, and printing what they find. */
#pragma once

#include "analysis/gate.h"
#include "cli/output.h"

extern const Option comparing_options[], selection_options[], criteria_options[], noise_options[],
    view_options[], fail_on_options[];

/* What a Command that compares has among its groups. */
#define COMPARING_GROUPS                                                                           \
    {"Comparing", comparing_options}, {"Comparing", selection_options},                            \
        {"Comparing", noise_options},                                                              \
    {                                                                                              \
        "Comparing", criteria_options                                                              \
    }

/* Complains of any malformed comparing option. A command calls this before it starts a long job. */
void comparing_check_options(Args *args);

Criteria comparing_criteria(Args *args);

/* What --noise says, or NULL. */
const char *comparing_noise(Args *args);

/* The options as given. The lists in them belong to ARGS. */
StudyOptions comparing_parse_options(Args *args);

/* Fails if --skip-warmup is given and RESULTS lack the series for it. */
gboolean comparing_check_warmup(Args *args, const Results *results, GError **error);

/* Applies --better and --skip-warmup to RESULTS, and gives the OPTIONS for output in FORMAT. */
gboolean comparing_prepare(Args *args, Results *results, Format format, StudyOptions *options,
                           GError **error);

/* Compares RESULTS from the database as the options say, for output in FORMAT. */
Study *comparing_study(Args *args, Results *results, Format format, GError **error);

/* The same for RESULTS that stand alone, so that no earlier revision has a say in their noise. */
Study *comparing_study_alone(Args *args, Results *results, Format format, GError **error);

/* Prints STUDY as JSON or CSV. */
gboolean comparing_print_records(const Study *study, Format format, GError **error);

/* Prints STUDY of RESULTS in any FORMAT, after the blocks that DOCUMENT has, which may be NULL. */
gboolean comparing_print(const Results *results, const Study *study, Document *document,
                         Format format, GError **error);

/*
 * For RESULTS with nothing to compare: prints as JSON or CSV the sides that only failed. Returns
 * whether there are any, and FORMAT is one of those.
 */
gboolean comparing_print_failed_sides(Args *args, const Results *results, Format format);

/* The gate that --fail-on asks for. Without that option, everything passes. */
Gate comparing_gate(Args *args);

/* Prints RESULT's warning and reason, frees the reason, and gives the exit status. */
ExitStatus comparing_gate_status(GateResult result);

/* The same for the gate of ARGS on STUDY, which is NULL if there was nothing to compare. */
ExitStatus comparing_status(Args *args, const Study *study);
