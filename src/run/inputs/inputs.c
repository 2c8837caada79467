#include "run/inputs/inputs.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "model/facts.h"
#include "plan/job.h"
#include "run/inputs/kept_files.h"
#include "run/inputs/watch.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The most text that is kept of inputs other than scripts, so that a bundle fits in a mail. */
enum { KEPT_TEXT_BYTES = MEBIBYTE };

/* A name or a glob that the experiment uses. */
typedef struct {
    const Experiment *experiment; /* that names it; NULL for a program */
    const char *name;             /* of its pin, which is the same wherever the folders are */
    Watch *watch;
    const char *expected; /* its listing */
    gboolean is_pinned;   /* a run that counts has used it */
    gboolean is_output;
    gboolean is_suspect; /* it changed during a run, which is being repeated to learn who did it */
} Input;

struct Inputs {
    Harness *harness;
    const Revision *earlier;
    const char *machine;
    GPtrArray *own;      /* files and folders that hold no inputs */
    GPtrArray *written;  /* paths and globs that commands plainly write */
    GHashTable *by_key;  /* Input, by the role and the name of its pin */
    GPtrArray *all;      /* the same, in order */
    GHashTable *used;    /* Input, by the last job */
    gsize room_for_text; /* that is left */
};

static Pin pin_of(const Inputs *inputs, const Input *input)
{
    return (Pin){.role = input->experiment ? PIN_INPUT : PIN_PROGRAM,
                 .machine = inputs->machine,
                 .name = input->name,
                 .value = input->expected};
}

static gboolean is_stored_output(const StoredPlan *stored, const char *name)
{
    return stored_plan_pin(stored, PIN_OUTPUT, text_intern_string(""), name) != NULL;
}

static gboolean is_our_output(const char *path)
{
    struct stat file, stream;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (stat(path, &file) == 0 && fstat(fd, &stream) == 0 && file.st_dev == stream.st_dev &&
            file.st_ino == stream.st_ino)
            return TRUE;
    return FALSE;
}

static gboolean is_ignored(const char *path, gconstpointer data)
{
    const Inputs *inputs = data;
    ARRAY_FOREACH(const char, own, inputs->own) {
        const char *rest = text_after(path, own);
        if (rest && (*rest == '\0' || *rest == '/'))
            return TRUE;
    }
    ARRAY_FOREACH(const char, pattern, inputs->written)
        if (text_equal(pattern, path) || fnmatch(pattern, path, FNM_PATHNAME) == 0)
            return TRUE;
    return kept_files_is_secret(path) || is_our_output(path);
}

/* LIKE has the experiment and the name. */
static void use(Inputs *inputs, Input like, const char *folder, const char *pattern)
{
    Pin pin = pin_of(inputs, &like);
    const char *key = text_intern("%s %s", pin_role_name(pin.role), pin.name);
    Input *input = g_hash_table_lookup(inputs->by_key, key);
    if (!input) {
        const StoredPlan *stored = inputs->earlier ? inputs->earlier->plan : NULL;
        input = g_memdup2(&like, sizeof like);
        input->watch = watch_new(folder, pattern, is_ignored, inputs);
        input->expected = stored_plan_pin(stored, pin.role, pin.machine, pin.name);
        input->is_pinned = input->expected != NULL;
        input->is_output = is_stored_output(stored, pin.name);
        g_ptr_array_add(inputs->all, input);
        g_hash_table_insert(inputs->by_key, (gpointer)key, input);
    }
    g_hash_table_add(inputs->used, input);
}

/* VARIANT is "" for a program that all share. */
static void use_program(Inputs *inputs, const char *variant, const char *folder,
                        const char *pattern)
{
    use(inputs, (Input){.name = text_intern("%s:%s", variant, pattern)}, folder, pattern);
}

static void use_file(Inputs *inputs, const Experiment *experiment, const char *pattern)
{
    const char *name = text_intern("%s%s", experiment->stored_folder, pattern);
    use(inputs, (Input){.experiment = experiment, .name = name}, experiment->folder, pattern);
}

static void use_programs(Inputs *inputs, const char *variant, const Installation *installation)
{
    const char *pgbench = inputs->harness->programs->pgbench;
    if (pgbench) {
        g_autofree char *folder = g_path_get_dirname(pgbench), *name = g_path_get_basename(pgbench);
        use_program(inputs, "", folder, name);
    }
    if (!installation->version)
        return;
    /* Only PostgreSQL's programs are watched, since the folder may be /usr/bin. */
    for (const char *const *name = WORDS("postgres", "initdb", "psql", "pg_*"); *name; name++)
        use_program(inputs, variant, installation->bindir, *name);
    for (const char *const *name = WORDS("*.so", "*.dylib"); installation->pkglibdir && *name;
         name++)
        use_program(inputs, variant, installation->pkglibdir, *name);
}

static void use_word(Inputs *inputs, const Job *job, const char *bindir, const char *word)
{
    const Experiment *experiment = job->experiment;
    const char *variant = job->variant->name;
    const char *path = experiment_path(experiment, word),
               *inner = text_after(path, experiment->folder),
               *program = bindir ? text_after(word, bindir) : NULL;
    if (program && *program == '/') {
        use_program(inputs, variant, bindir, program + 1);
        return;
    }
    g_autofree char *in_bindir = bindir ? g_build_filename(bindir, word, NULL) : NULL;
    if (in_bindir && !strchr(word, '/') && g_file_test(in_bindir, G_FILE_TEST_IS_REGULAR))
        use_program(inputs, variant, bindir, word);
    /* A word that names no file is watched too: a file that appears in a run is an output. */
    use_file(inputs, experiment, inner && *inner == '/' ? inner + 1 : path);
}

static void use_job(Inputs *inputs, const Job *job)
{
    /* The original build is watched, and not its layouts, which are meant to change. */
    const Installation *installation = programs_of(inputs->harness->programs, job->variant);
    g_autoptr(GPtrArray) steps = job_all_steps(job);
    g_autoptr(GPtrArray) reads = g_ptr_array_new(), writes = g_ptr_array_new();
    ARRAY_FOREACH(const Step, step, steps)
        if (step->verb->find_files)
            step->verb->find_files(step, installation->bindir, reads, writes);
    ARRAY_FOREACH(const char, word, writes)
        array_add_once(inputs->written, experiment_path(job->experiment, word));
    use_programs(inputs, job->variant->name, installation);
    ARRAY_FOREACH(const char, word, reads)
        use_word(inputs, job, installation->bindir, word);
}

/* Most words of a command name no file. Such a word is looked at only for the jobs that have it. */
static gboolean is_watched(const Inputs *inputs, const Input *input)
{
    return !input->is_output &&
           (!input->expected || *input->expected || g_hash_table_contains(inputs->used, input));
}

/* Looks at every input, and takes new ones as they are. Returns a changed file or NULL. */
static char *find_change(Inputs *inputs)
{
    ARRAY_FOREACH(Input, input, inputs->all) {
        if (!is_watched(inputs, input))
            continue;
        watch_look(input->watch);
        /* A file that has only just appeared cannot have changed under any run. */
        if (!input->expected || !*input->expected)
            input->expected = input->watch->listing;
        g_autofree char *path = watch_difference(input->watch, input->expected);
        if (path && !is_ignored(path, inputs))
            return g_steal_pointer(&path);
        input->expected = input->watch->listing;
    }
    return NULL;
}

static void input_free(gpointer data)
{
    Input *input = data;
    watch_free(input->watch);
    g_free(input);
}

/* The experiment whose files' stored names start as NAME does, or NULL. */
static const Experiment *owner_of(const Inputs *inputs, const char *name)
{
    ARRAY_FOREACH(const Experiment, experiment, inputs->harness->plan->experiments)
        if (text_after(name, experiment->stored_folder))
            return experiment;
    return NULL;
}

Inputs *inputs_new(Harness *harness, const Revision *earlier, const char *const *own)
{
    Inputs *inputs = g_new(Inputs, 1);
    *inputs = (Inputs){.harness = harness,
                       .earlier = earlier,
                       .machine = text_intern_string(harness_machine_name(&harness->options)),
                       .own = g_ptr_array_new_with_free_func(g_free),
                       .written = g_ptr_array_new(),
                       .all = g_ptr_array_new_with_free_func(input_free),
                       .by_key = g_hash_table_new(NULL, NULL),
                       .used = g_hash_table_new(NULL, NULL),
                       .room_for_text = KEPT_TEXT_BYTES};
    for (const char *const *path = WORDS("/proc", "/sys", "/dev/fd", "/dev/stdin"); *path; path++)
        g_ptr_array_add(inputs->own, g_strdup(*path));
    for (; *own; own++)
        g_ptr_array_add(inputs->own, g_canonicalize_filename(*own, NULL));
    ARRAY_FOREACH(const Job, job, harness->plan->jobs)
        use_job(inputs, job);
    /* A pinned file may have gone, or be named only in a later round. */
    ARRAY_FOREACH(const Pin, pin, earlier ? earlier->plan->pins : NULL) {
        const Experiment *owner = owner_of(inputs, pin->name);
        if (owner && pin->role == PIN_INPUT && pin->machine == inputs->machine)
            use_file(inputs, owner, text_after(pin->name, owner->stored_folder));
    }
    return inputs;
}

void inputs_free(Inputs *inputs)
{
    g_ptr_array_unref(inputs->own);
    g_ptr_array_unref(inputs->written);
    g_ptr_array_unref(inputs->all);
    g_hash_table_unref(inputs->by_key);
    g_hash_table_unref(inputs->used);
    g_free(inputs);
}

/*
 * Each machine has its own pins. But the texts of pinned files travel in a bundle, and must be the
 * same on all machines. Returns the path of one that differs, or NULL.
 */
static const char *find_changed_text(const Inputs *inputs)
{
    const StoredPlan *stored = inputs->earlier->plan;
    ARRAY_FOREACH(const Pin, pin, stored->pins) {
        const Experiment *owner = owner_of(inputs, pin->name);
        if (!owner || pin->role != PIN_INPUT || is_stored_output(stored, pin->name))
            continue;
        g_autoptr(GPtrArray) names = watch_names(pin->value);
        ARRAY_FOREACH(const char, name, names) {
            const char *path = experiment_path(owner, name);
            const char *text = json_string_value(
                json_object_get(stored->files, text_intern("%s%s", owner->stored_folder, name)));
            if (text && !is_ignored(path, inputs) && !kept_files_match(owner, name, text))
                return path;
        }
    }
    return NULL;
}

static gboolean refuse(const char *path, const char *when, ErrorCode code, GError **error)
{
    g_autofree char *name = file_relative_name(path);
    error_set(error, code, "\"%s\" has changed %s, so the runs would not be comparable", name,
              when);
    return error_hint(error, "Put it back as it was, or start a new revision without --resume.");
}

gboolean inputs_check_resumable(Inputs *inputs, GError **error)
{
    g_assert(inputs->earlier);
    g_autofree char *path = find_change(inputs);
    if (!path)
        path = g_strdup(find_changed_text(inputs));
    if (!path)
        return TRUE;
    g_autofree char *when =
        g_strdup_printf("since %s was started", revision_title(inputs->earlier));
    return refuse(path, when, ERROR_INPUT, error);
}

static void learn_output(Input *input, StoredPlan *learnt)
{
    input->is_output = TRUE;
    stored_plan_set_pin(
        learnt, (Pin){.role = PIN_OUTPUT,
                      .machine = text_intern_string(""),
                      .name = input->name,
                      .value = text_intern_string(input->is_suspect ? PIN_REWRITTEN : "made")});
}

typedef enum { RUN_COUNTS, RUN_IN_DOUBT, RUN_SPOILT } Judgement;

/*
 * Nothing tells who wrote a file during a run. But steps do the same each time, so the run is
 * repeated: what is written again is their output, and what is not was someone's edit.
 */
static Judgement judge_input(Input *input, StoredPlan *learnt, char **path)
{
    gboolean is_written = watch_look(input->watch);
    g_autofree char *changed = watch_difference(input->watch, input->expected);
    if (input->is_suspect ? is_written : changed && !*input->expected) {
        learn_output(input, learnt);
        return RUN_COUNTS;
    }
    /*
     * A file that was rewritten with the same bytes is suspect too, unless it is pinned already:
     * the next case may write other bytes to it.
     */
    if (!changed && (!is_written || input->is_pinned)) {
        input->is_suspect = FALSE;
        return RUN_COUNTS;
    }
    if (changed) {
        g_free(*path);
        *path = g_strdup(changed);
    }
    /* A program or script that an earlier run left alone is no output, so its change is an edit. */
    if (input->is_suspect ||
        (input->is_pinned && (!input->experiment || kept_files_is_script(changed))))
        return RUN_SPOILT;
    input->is_suspect = TRUE;
    return RUN_IN_DOUBT;
}

static Judgement judge_run(Inputs *inputs, StoredPlan *learnt, char **path)
{
    Judgement worst = RUN_COUNTS;
    ARRAY_FOREACH(Input, input, inputs->all) {
        Judgement own = is_watched(inputs, input) ? judge_input(input, learnt, path) : RUN_COUNTS;
        if (own == RUN_SPOILT)
            return own;
        worst = MAX(worst, own);
    }
    return worst;
}

/*
 * Keeps a run's logs, but renames their folder and removes the manifest, so that nothing imports
 * them.
 */
static gboolean set_aside(const char *folder, int attempt, GError **error)
{
    g_autofree char *manifest = g_build_filename(folder, MANIFEST_NAME, NULL);
    g_autofree char *aside = g_strdup_printf("%s.%d" UNFINISHED_SUFFIX, folder, attempt);
    if (unlink(manifest) != 0 || rename(folder, aside) != 0)
        return error_errno(error, ERROR_SYSTEM, "set aside", folder);
    return TRUE;
}

static gboolean write_down(const Inputs *inputs, const StoredPlan *learnt, GError **error)
{
    if (learnt->pins->len == 0)
        return TRUE;
    StoredPlan *plan = inputs->harness->revision->plan;
    stored_plan_merge_common(plan, learnt);
    return execution_file_update(inputs->harness->execution_file, plan, error);
}

gboolean inputs_run(Inputs *inputs, const RunRequest *request, HarnessRun *runs, StoredPlan *learnt,
                    GError **error)
{
    g_hash_table_remove_all(inputs->used);
    for (guint i = 0; i < request->count; i++) {
        /* A file's name may have $(round) in it. */
        g_autoptr(Job) job =
            job_bind(request->jobs[i], (JobBinding){.round = request->round}, error);
        if (!job)
            return FALSE;
        use_job(inputs, job);
    }
    g_autofree char *path = find_change(inputs);
    if (path)
        return refuse(path, "since the last run", ERROR_SYSTEM, error);
    for (int attempt = 1;; attempt++) {
        if (!harness_run(inputs->harness, request, runs, error))
            return FALSE;
        Judgement judgement = judge_run(inputs, learnt, &path);
        if (judgement == RUN_COUNTS)
            break;
        for (guint i = 0; i < request->count; i++) {
            if (!set_aside(runs[i].folder, attempt, error))
                return FALSE;
            harness_release_setup(inputs->harness, request->jobs[i]);
        }
        if (judgement == RUN_SPOILT)
            return refuse(path, "during a run", ERROR_SYSTEM, error);
    }
    return write_down(inputs, learnt, error);
}

static void learn_texts(Inputs *inputs, const Input *input, StoredPlan *learnt)
{
    g_autoptr(GPtrArray) names = watch_names(input->expected);
    ARRAY_FOREACH(const char, name, names) {
        const char *key = text_intern("%s%s", input->experiment->stored_folder, name);
        if (json_object_get(inputs->harness->revision->plan->files, key) ||
            json_object_get(learnt->files, key))
            continue;
        g_autofree char *text = kept_files_read(input->experiment, name, &inputs->room_for_text);
        if (text)
            json_object_set_new(learnt->files, key, json_from_text(text));
    }
}

gboolean inputs_pin(Inputs *inputs, StoredPlan *learnt, GError **error)
{
    ARRAY_FOREACH(Input, input, inputs->all) {
        if (input->is_pinned || input->is_output || !*input->expected ||
            !g_hash_table_contains(inputs->used, input))
            continue;
        input->is_pinned = TRUE;
        stored_plan_set_pin(learnt, pin_of(inputs, input));
        if (input->experiment)
            learn_texts(inputs, input, learnt);
    }
    return write_down(inputs, learnt, error);
}
