/* One experiment file: its variants, cases and rounds. plan.h compiles its jobs. */
#pragma once

#include "base/text.h"
#include "model/results.h"
#include "plan/options.h"
#include "plan/yaml_tree.h"

typedef struct {
    const char *name;
    const char *title;     /* for the report, or NULL */
    const Yaml *yaml;      /* or NULL */
    const char *bindir;    /* NULL for the newest installed PostgreSQL */
    const char *git, *ref; /* to build it from source instead; equal ones are equal pointers */
    GPtrArray *patches;    /* paths or globs, in order */
    const char *cflags;    /* after those of the build; or NULL */
    const Labels *variables;
    const char *acts_as; /* the name that its steps see, if not its own: the control's baseline */
} PlanVariant;

typedef struct {
    const Labels *labels;
    const Labels *variables; /* the labels, and any that are not labels */
    gboolean is_only_stored; /* the revision has it, though the file and options do not */
} PlanCase;

/* How variants with `git` are built. NULL means the default. */
typedef struct {
    const char *command; /* replaces the next three */
    const char *tool;    /* "configure" or "meson" */
    const char *cflags;
    GPtrArray *options;
    GPtrArray *extensions;   /* folders of PGXS modules, for every variant however it is built */
    gboolean ignores_layout; /* the command does not use $layout, so it is run only once */
} PlanBuild;

typedef struct {
    TextPool *texts; /* owns the paths, SQL and scripts of the file and of its jobs */
    const char *file, *folder;
    const char *stored_folder; /* prefix of its stored files: "NAME/" among several, else "" */
    char *text;
    gboolean is_builtin; /* so the files that it names are looked for in the program first */
    YamlTree *tree;
    const char *name, *title, *description;
    int required_version; /* as 15; 0 for any */
    int least_rounds, most_rounds;
    int layouts;          /* of each variant that is built; 0 for a new one in each round */
    gboolean names_turns; /* the file or --turns has a value, if only 0 */
    double turn_seconds;  /* 0 for whole runs */
    const char *noise;    /* as in FACT_NOISE, or NULL */
    gboolean prewarm;
    gboolean has_control; /* the last variant, which is the baseline over again */
    GPtrArray *decide;    /* the metrics that a case waits for; empty for the primary ones */
    GPtrArray *primary;   /* the metrics to judge by; empty for the usual ones */
    GPtrArray *variants;  /* PlanVariant */
    GPtrArray *cases;     /* PlanCase, in the order declared */
    GPtrArray *nodes;     /* names */
    GPtrArray *compare;   /* labels that are compared instead of variants */
    PlanBuild build;
    const Labels *variables, *set;
    const Labels *settings; /* from --setting, by NAME for every variant, or by VARIANT:NAME */
    GHashTable *metrics;    /* from a name to its Metric, with the unit as declared */
    ScriptReader read_script;
    GHashTable *sql_files; /* each that was read, by name; see sql_file.h */
    GHashTable *workloads; /* likewise each Workload, by its interned `file` */
    gboolean is_optional;  /* it is left out, and no error, where a server is too old for it */
    /*
     * How much text was interned before this file was read. That does not count against its limit.
     */
    TextUsage text_before;
    gboolean is_compiled; /* from then on its text is not limited */
} Experiment;

void experiment_free(Experiment *experiment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Experiment, experiment_free)

/* An array that owns Experiments. */
GPtrArray *experiments_new(void);

PlanVariant *plan_variant_new(const char *name);
void plan_variant_free(gpointer variant);

/*
 * Both find the variant called NAME. If there is none, the first gives NULL, and the second adds
 * it.
 */
PlanVariant *experiment_find_variant(const Experiment *experiment, const char *name);
PlanVariant *experiment_ensure_variant(Experiment *experiment, const char *name);

/* The place of VARIANT, which must be its own. */
guint experiment_variant_index(const Experiment *experiment, const PlanVariant *variant);

/* The variant that the others are compared with. */
PlanVariant *experiment_baseline(const Experiment *experiment);

/* Gives VARIANT the settings, the variables and the name that the steps of FROM see. */
void plan_variant_act_as(PlanVariant *variant, const PlanVariant *from);

/* The variables of one job, as written. */
const Labels *experiment_variables(const Experiment *experiment, const PlanVariant *variant,
                                   const PlanCase *plan_case);

/* Adds a variant called NAME that is LIKE in all but its programs. */
PlanVariant *experiment_add_twin(Experiment *experiment, const PlanVariant *like, const char *name);

/* PATH from the experiment file as an absolute one. Equal results are equal pointers. */
const char *experiment_path(const Experiment *experiment, const char *path);

/* The names of the built-in experiments, and the text of one or NULL. */
GPtrArray *experiment_builtin_names(void);
const char *experiment_builtin_text(const char *name);

/*
 * The names of a built-in experiment's files, and the text of one. They are in a folder named after
 * the experiment.
 */
GPtrArray *experiment_builtin_files(const char *experiment);
const char *experiment_builtin_file(const char *name);

/* The interned names of the files that a name or a glob of the experiment stands for, in order. */
GPtrArray *experiment_find_files(const Experiment *experiment, const char *pattern);

/* The text of an experiment file or a script, however it was saved. */
char *experiment_read_file(const char *path, GError **error);
