/* The keys of the facts that are kept about revisions, variants and machines. */
#pragma once

#include "base/text.h"
#include "model/labels.h"

/* Of a revision. */
#define FACT_TITLE "title"
#define FACT_DESCRIPTION "description"
#define FACT_OBSERVATIONS "observations"
#define FACT_HIGHLIGHTS "highlights"
#define FACT_OPENING "opening"
#define FACT_CLOSING "closing"
#define FACT_METRIC_TITLE_PREFIX "metric_title." /* each followed by a name */
#define FACT_VARIANT_TITLE_PREFIX "variant_title."
#define FACT_MACHINE_NOTES "machine_notes" /* these three are in the author's words */
#define FACT_SETUP_NOTES "setup_notes"
#define FACT_WORKLOAD_NOTES "workload_notes"
#define FACT_SOURCE_NOTES "source_notes" /* how the commit was chosen; a sentence on each line */
#define FACT_BY "by"                     /* the labels to compare along, with commas between */
#define FACT_BASELINE "baseline" /* the baseline, when sides are compared along those labels */
#define FACT_NOISE "noise"       /* NOISE_OWN, or by default NOISE_SHARED */
#define NOISE_OWN "own"
#define NOISE_SHARED "shared"
#define FACT_TOPOLOGY "topology"
#define FACT_SETUP "setup" /* the steps as commands, for the case in FACT_EXAMPLE_CASE */
#define FACT_STEPS "steps"
#define FACT_EXAMPLE_CASE "example_case"
/* The variant whose commands are shown, if they differ among the variants. */
#define FACT_EXAMPLE_VARIANT "example_variant"
#define FACT_SQL_FILES "sql_files"           /* their text, for the same case */
#define FACT_CASE_VARIABLES "case_variables" /* a line for each case */
#define FACT_FINGERPRINT "fingerprint"       /* a hash of the jobs that it was started with */
/* A UUID, which tells this revision from an earlier one of the same name. */
#define FACT_EXECUTION "execution"
#define FACT_STARTED_ON "started_on" /* the machine that the variants' facts describe */
/* Followed by the key of a series. The value says why its step at this revision is accepted. */
#define FACT_ACCEPTED_PREFIX "accepted."
#define FACT_SHARDS "shards"       /* the number of shards, under --slurm */
#define FACT_BISECTION "bisection" /* its ends, as GOOD..BAD */
#define FACT_REVIEW "review"       /* "true" if the review command ran the revision */
#define FACT_WATCH "watch"         /* the branch, if it is a night of a watch */
#define FACT_WATCH_END "watch_end" /* once that night is over: one of the next two */
#define WATCH_END_MEASURED "measured"
#define WATCH_END_FAILED "failed"
/* Of a failed night: the commit that the next night starts from, if not that of `previous`. */
#define FACT_WATCH_FROM "watch_from"
/* Followed by a metric, a node and a case; see analysis/blame.h. */
#define FACT_BLAME_PREFIX "blame."
#define FACT_BROKEN "broken" /* the commits that were tried and do not build, a line each */
#define FACT_CASES "cases"   /* how many the plan has, over all shards */
#define FACT_SEED "seed"
/* The seconds of a turn; 0 if the plan names turns but takes none. */
#define FACT_TURNS "turns"
#define FACT_LAYOUTS "layouts" /* the latest --layouts; each run has its own layout */
#define FACT_PREWARM "prewarm"
/* The metrics that are primary whatever their importer says, a line each. */
#define FACT_PRIMARY "primary"
/* The metrics that are secondary whatever their importer says, a line each. */
#define FACT_SECONDARY "secondary"
#define FACT_ALL_OTHERS "*" /* as FACT_SECONDARY: all that are not in FACT_PRIMARY */

/* The names of the variants of a watch. */
#define WATCH_PREVIOUS "previous"
#define WATCH_TIP "tip"

/* Of a variant. */
#define FACT_SOURCE "source"         /* in the author's words */
#define FACT_CONTROL_OF "control_of" /* the variant that it repeats, to show the noise */
#define FACT_SAME_AS "same_as" /* from a CSV export: the first variant that had all its facts */
#define FACT_SUBJECT "subject" /* of its commit */
#define FACT_VERSION "version"
#define FACT_CONFIGURE "configure"
#define FACT_CFLAGS "cflags"
#define FACT_PATCHES "patches"       /* a line each: the name, then its SHA-256 */
#define FACT_EXTENSIONS "extensions" /* the same for the source of each PGXS module */
/* The compiler flags that the experiment file gives this variant alone. */
#define FACT_OWN_CFLAGS "own_cflags"
#define FACT_BINDIR "bindir"
#define FACT_BINARY "binary"             /* a hash of the server's binary */
#define FACT_DECLARED "declared"         /* the settings and variables that the file gives it */
#define FACT_SERVER_SETUP "server_setup" /* its initdb and env, unless all have the same */

/* Of a variant whose server has other settings than the rest; see new_settings.h. */
#define FACT_NEW_SETTINGS "new_settings" /* a line each: the name, the type, the default */
#define FACT_NEW_AGAINST "new_against"   /* the baseline, which lacks those settings */
/* The names given with --setting that this server lacks, a line each. */
#define FACT_LACKED_SETTINGS "lacked_settings"

/* Of a machine. */
#define FACT_CPU "cpu"
#define FACT_CORES "cores"
#define FACT_MEMORY "memory"
#define FACT_KERNEL "kernel"
#define FACT_FILE_SYSTEM "file_system"

/* A run's folder is known by this file; see manifest.h. */
#define MANIFEST_NAME "pgverdict-run.json"

/* After the output of a pgbench in turns: its seconds, and then a line for each turn. */
#define TURNS_HEADING "pgverdict: ended after "
#define TURN_LINE "pgverdict: ran from "

/* Ends the name of a folder of the harness that holds no finished run. */
#define UNFINISHED_SUFFIX ".unfinished"

/* A bundle's folder is recognised by BUNDLE_MARK, and only BUNDLE_RESULTS in it is imported. */
#define BUNDLE_MARK ".pgverdict-bundle"
#define BUNDLE_RESULTS "results.json"
#define BUNDLE_LOGS "pgverdict-logs"

/* Starts the titles of the columns that only our own CSV has. */
#define EXPORT_COLUMN_PREFIX "pgverdict_"

/* In the JSON of an export's first row: how many rows it has. */
#define EXPORT_ROWS "export_rows"

enum { MOST_LAYOUTS = 1000 };

/*
 * The layout of ROUND, from 1. The rounds go through the LAYOUTS in turn. If LAYOUTS is 0, each
 * round has a new one.
 */
static inline int layout_of_round(int round, int layouts)
{
    if (round < 1)
        return 1;
    return layouts ? (round - 1) % layouts + 1 : round;
}
