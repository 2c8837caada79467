/*
 * Our own mails, whose wording is known. The runs are the evidence: medians, changes and intervals
 * follow from them, verdicts from the intervals, and the highlights from the rows of verdicts.
 */
#pragma once

#include "audit/auditor.h"
#include "audit/own/blocks.h"

/* Returns FALSE, having done nothing, unless TEXT has a table of verdicts as we write them. */
gboolean check_own_mail(const Auditor *auditor, const char *text, Criteria criteria);

/* A number as printed. "12x faster" is held in percent, and "3 s" in milliseconds. */
typedef struct {
    Stretch place;
    double value; /* NaN if there is none */
    double slack; /* how far rounding may have moved it */
} Printed;

Printed printed_read(Stretch place);

/* The change that a size such as "40%", "3.5x" or a bare factor stands for. */
Printed printed_read_size(Stretch place, gboolean is_fall);

/* "-4.1 .. +2.0", "-4.1% to +2.0%" or "190x .. 220x faster". */
void printed_read_interval(Stretch place, Printed *low, Printed *high);

/* Whether rounding explains the difference between the two. */
gboolean printed_agree(Printed a, Printed b);

/* What a table's caption, and the keys of one of its rows, say that figures are of. */
typedef struct {
    int test; /* from 1, in a mail about several; else 0 */
    const char *metric, *node, *machine, *unit;
    const Labels *labels;
    Stretch caption;
    double scale; /* from a unit of time to milliseconds; else 1 */
} Topic;

/* The runs of one side in one case. */
typedef struct SideRuns {
    const struct SideRuns *baseline; /* that the table sets them against, or NULL */
    double median, slack; /* the runs' median, and one run's rounding; in the topic's scale */
    Printed stated;       /* in the table's own unit */
    Stretch caption;
    gboolean has_row; /* in a table of verdicts */
    guint count;
    struct {
        double value;
        int number;
    } runs[];
} SideRuns;

/* A row of a table of verdicts. */
typedef struct {
    Topic topic;
    const char *baseline, *candidate;
    Better better;
    Printed before, after, change, low, high;
    const SideRuns *runs_before, *runs_after; /* both NULL unless the mail lists both */
    Stretch interval, verdict_place;
    Verdict verdict;    /* VERDICT_COUNT if it is none of ours */
    gboolean is_step;   /* of a stack of builds, which the highlights may pass over */
    gboolean has_notes; /* it has footnotes, which may explain its verdict or change */
    gboolean is_told;   /* a highlight tells of it */
} VerdictRow;

gboolean own_row_went_up(const VerdictRow *row);

typedef struct {
    const Auditor *auditor;
    Criteria criteria;
    GHashTable *runs;    /* from the key of a side to its SideRuns */
    GPtrArray *rows;     /* VerdictRow */
    gboolean is_partial; /* the tables leave out some comparisons */
    gboolean is_in_step; /* the table at hand is of a step; see VerdictRow */
    gboolean shares_noise;
    gboolean has_estimates; /* some changes are estimates, not ratios of medians */
} OwnMail;

/* Counts a check of PLACE, and reports it unless it HOLDS. */
void own_check(const OwnMail *mail, Stretch place, gboolean holds, const char *kind,
               const char *format, ...) G_GNUC_PRINTF(5, 6);

/* The same for a check that held. */
void own_accept(const OwnMail *mail, Stretch place);

/* Each takes a TABLE under its CAPTION, and does nothing if the table is of another kind. */
void own_check_runs(OwnMail *mail, int test, Stretch caption, const MailBlock *table);
void own_check_verdicts(OwnMail *mail, int test, Stretch caption, const MailBlock *table);

void own_check_intervals(const OwnMail *mail);

/* Checks a NOTE below the table whose rows begin at index FIRST. */
void own_check_note(const OwnMail *mail, Stretch note, guint first);

/* The verdict that the row's interval gives if nothing else speaks against it. */
Verdict own_plain_verdict(const OwnMail *mail, const VerdictRow *row);

/* Checks the BLOCKS under "Highlights". Returns whether each of them has a known form. */
gboolean own_check_highlights(const OwnMail *mail, const GPtrArray *blocks);
