#include "reports/export/bundle.h"

#include "base/draft.h"
#include "base/tarball.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/stored_plan_json.h"
#include "reports/redact/json.h"

#include <string.h>

enum { MAIL_BYTES = 1000 * 1000, MOST_LOG_BYTES = 64 * 1024, LEAST_LOG_BYTES = 1024 };

typedef struct {
    Tarball *tarball;
    const char *top;
    GHashTable *paths;
    Redactor *redactor;
} Bundle;

/* PATH without whatever could lead out of a folder. */
static char *inner_path(const char *path)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_auto(GStrv) parts = g_strsplit_set(path, "/\\", -1);
    for (char **part = parts; *part; part++)
        if ((*part)[strspn(*part, ".~")])
            g_ptr_array_add(kept, *part);
    return kept->len ? text_join(kept, "/") : g_strdup("unnamed");
}

static void add_member(Bundle *bundle, const char *path, const char *text)
{
    g_autoptr(GString) unique = g_string_new(path);
    for (int n = 2; !g_hash_table_add(bundle->paths, g_strdup(unique->str)); n++)
        g_string_printf(unique, "%s.%d", path, n);
    g_autofree char *member = g_strconcat(bundle->top, "/", unique->str, NULL);
    tarball_add(bundle->tarball, member, text);
}

G_GNUC_PRINTF(3, 4)
static void append_option(GString *out, const char *option, const char *format, ...)
{
    g_autofree char *value = TEXT_FORMAT_ARGUMENTS(format);
    g_autofree char *word = text_shell_word(value);
    g_string_append_printf(out, " \\\n        %s %s", option, word);
}

/* The stored paths are the author's, so only the names of the patches are of use. */
static void append_source(GString *out, json_t *patches)
{
    append_option(out, "--git", "REPO");
    const char *variant;
    json_t *paths;
    json_object_foreach(patches, variant, paths) {
        JSON_FOREACH(path, paths) {
            g_autofree char *name = g_path_get_basename(json_string_value(path));
            append_option(out, "--patch", "%s%s%s", variant, *variant ? "=" : "", name);
        }
    }
}

/* Whether --variant has named the programs of VARIANT, on any machine. */
static gboolean has_bindir(const StoredPlan *plan, const char *variant)
{
    const char *machine;
    json_t *bindirs;
    json_object_foreach(json_object_get(plan->options, "variant"), machine, bindirs) {
        if (json_object_get(bindirs, variant))
            return TRUE;
    }
    return FALSE;
}

static void append_rerun(GString *out, const json_t *revision, const StoredPlan *plan,
                         const char *folder)
{
    const char *ends = json_get_text(json_object_get(revision, "facts"), FACT_BISECTION),
               *bad = ends ? text_after_first(ends, "..") : NULL, *name;
    g_string_append_printf(out, "\n    pgverdict %s", bad ? "bisect" : "run");
    json_t *text, *options = plan->options;
    json_object_foreach(plan->experiment_files, name, text) {
        g_autofree char *path = g_strconcat(folder, name, NULL), *word = text_shell_word(path);
        g_string_append_printf(out, " %s", word);
    }
    /* A revision of release 1.1.0 or before has no jobs to resume. */
    if (!bad && plan->jobs->len) {
        g_string_append(out, " --resume");
        append_option(out, "-e", "%s", json_get_text(revision, "experiment"));
        append_option(out, "--revision", "%s", json_get_text(revision, "revision"));
    }
    gboolean is_from_git = bad || json_object_get(options, "git");
    if (is_from_git)
        append_source(out, json_object_get(options, "patch"));
    if (bad) {
        append_option(out, "--good", "%.*s", (int)strcspn(ends, "."), ends);
        append_option(out, "--bad", "%s", bad);
    }
    LABELS_FOREACH(pair, labels_from_json(json_object_get(options, "set")))
        append_option(out, "--set", "%s=%s", pair.key, pair.value);
    LABELS_FOREACH(pair, labels_from_json(json_object_get(options, "setting")))
        append_option(out, "--setting", "%s=%s", pair.key, pair.value);
    if (json_object_get(options, "rounds"))
        append_option(out, "--rounds", "%.0f", json_get_number(options, "rounds"));
    JSON_FOREACH(variant, json_object_get(revision, "variants")) {
        name = json_get_text(variant, "name");
        if (is_from_git && json_get_text(variant, "commit"))
            continue;
        if (json_get_text(json_object_get(variant, "facts"), FACT_BINDIR) || has_bindir(plan, name))
            append_option(out, "--variant", "%s=BINDIR", name);
    }
    g_string_append_c(out, '\n');
    if (is_from_git)
        g_string_append_printf(
            out, "\nREPO is your own clone of the source.%s\n",
            json_object_get(options, "patch") ? " The patches are not in this folder." : "");
}

/* The bundle uses these names itself, so an input file that has one is left out. */
static gboolean is_reserved(const char *name)
{
    return g_strv_contains(WORDS("README", BUNDLE_RESULTS), name);
}

static void append_left_out(GString *readme, const StoredPlan *plan)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Pin, pin, plan->pins) {
        g_autoptr(GPtrArray) lines = pin->role == PIN_INPUT ? text_split(pin->value, "\n") : NULL;
        ARRAY_FOREACH(const char, line, lines) {
            const char *name = stored_plan_pinned_file(plan, pin, line);
            if (is_reserved(name) || !json_object_get(plan->files, name))
                array_add_once(names, name);
        }
    }
    if (names->len)
        g_string_append(readme, "\nThe steps also name these files, which are left out as large, "
                                "not text,\nprivate or outside the experiment's folder:\n\n");
    ARRAY_FOREACH(const char, name, names)
        g_string_append_printf(readme, "    %s\n", name);
}

/* Adds the experiment file and the scripts of REVISION, and says in README how to run them. */
static void add_experiment(Bundle *bundle, const json_t *revision, const char *folder,
                           GString *readme)
{
    g_autoptr(StoredPlan) plan = stored_plan_read(revision);
    g_autoptr(json_t) experiment_files = stored_plan_get_experiment_files(revision);
    if (!plan || json_object_size(experiment_files) == 0) {
        g_string_append_printf(readme,
                               "\nRevision %s was imported, so it has no experiment file.\n",
                               json_get_text(revision, "revision"));
        return;
    }
    const char *name;
    json_t *text;
    json_object_foreach(experiment_files, name, text) {
        g_autofree char *inner = inner_path(name), *path = g_strconcat(folder, inner, NULL);
        if (json_is_string(text))
            add_member(bundle, path, json_string_value(text));
        else
            g_string_append_printf(
                readme, "\n%s is left out, since a secret could not be taken out of it.\n", path);
    }
    if (json_object_size(plan->experiment_files) < json_object_size(experiment_files))
        return;
    g_string_append(readme, "\nTo repeat it, read the experiment file, since it can run "
                            "commands.\nThen, with your own programs in place of any BINDIR:\n");
    append_rerun(readme, revision, plan, folder);
    g_string_append(readme,
                    "\nEach machine gets comparisons of its own. If you change the file, as "
                    "you\nmust where it or this command says \"hidden\", leave out --resume "
                    "and\n--revision.\n");
    json_object_foreach(plan->files, name, text) {
        if (is_reserved(name))
            continue;
        g_autofree char *inner = inner_path(name), *path = g_strconcat(folder, inner, NULL);
        if (!g_hash_table_contains(bundle->paths, path))
            add_member(bundle, path, json_string_value(text));
        if (strchr("/~", *name) || strstr(name, "../"))
            g_string_append_printf(
                readme,
                "\nThe script %s is here as %s;\ncorrect its path in the experiment file.\n", name,
                path);
    }
    append_left_out(readme, plan);
}

/*
 * Shortens a log to about MOST bytes, from both ends. It cuts between lines, since redaction might
 * not recognise half a secret.
 */
static char *summarise(GBytes *bytes, gsize most)
{
    gsize length;
    const char *text = g_bytes_get_data(bytes, &length);
    if (length && memchr(text, '\0', length))
        return g_strdup("[pgverdict: left out, since it is not plain text]\n");
    if (length <= most)
        return g_strndup(length ? text : "", length);
    gsize head = most / 2, tail = length - most / 2;
    while (head > 0 && text[head - 1] != '\n')
        head--;
    while (tail < length && text[tail - 1] != '\n')
        tail++;
    return g_strdup_printf("%.*s[pgverdict: %zu of %zu bytes left out here]\n%.*s", (int)head, text,
                           tail - head, length, (int)(length - tail), text + tail);
}

/* The sources that are raw logs, each once. */
static GPtrArray *find_logs(const Results *results)
{
    GPtrArray *logs = g_ptr_array_new();
    g_autoptr(GHashTable) added = text_table_new();
    ARRAY_FOREACH(Source, source, results->sources) {
        /* Our own JSON only repeats the results. */
        if (source->cited_in || text_equal(source->format, "pgverdict"))
            continue;
        /*
         * A table is left out: its private values stand apart from their titles, so redaction would
         * miss them.
         */
        if (text_find_word(source->format, WORDS("table", "wide")) >= 0)
            continue;
        /* One file may have filled many revisions. */
        if (g_hash_table_add(added, g_strconcat(source->hash, source->name, NULL)))
            g_ptr_array_add(logs, source);
    }
    return logs;
}

static char *log_text(const Source *log, gsize most)
{
    g_autoptr(GBytes) bytes = source_bytes(log);
    return bytes ? summarise(bytes, most)
                 : g_strdup("[pgverdict: too large for the database to keep]\n");
}

static void add_logs(Bundle *bundle, const GPtrArray *logs, gsize most, GString *readme)
{
    const char *heading = "\nThese logs are left out, since they may hold a secret:\n\n";
    ARRAY_FOREACH(const Source, log, logs) {
        if (tarball_is_overfull(bundle->tarball))
            return;
        g_autofree char *text = log_text(log, most);
        g_autofree char *clean = redact_log(bundle->redactor, text),
                        *name = redact_text(bundle->redactor, log->name);
        g_autofree char *inner = inner_path(name),
                        *path = g_strconcat(BUNDLE_LOGS "/", inner, NULL);
        if (clean) {
            add_member(bundle, path, clean);
        } else {
            g_string_append_printf(readme, "%s    %s\n", heading, inner);
            heading = "";
        }
    }
}

/* The results as they are shared. */
typedef struct {
    const GPtrArray *logs;
    Redactor *redactor;
    JsonRedactor *names;
    FILE *json;
    json_t *revisions; /* without their runs */
} Contents;

static json_t *redact_and_note(InterchangePiece piece, json_t *value, gpointer data)
{
    Contents *contents = data;
    json_t *clean = redact_piece(contents->names, piece, value);
    if (piece == PIECE_REVISION)
        json_array_append(contents->revisions, clean);
    return clean;
}

/* Each log gets MOST_LOG bytes; with 0 there are none. */
static gboolean pack(Tarball *tarball, const Contents *contents, gsize most_log, GError **error)
{
    const json_t *revisions = contents->revisions;
    const char *experiment = json_get_text(json_array_get(revisions, 0), "experiment");
    g_autofree char *slug = text_file_name(experiment ? experiment : "results");
    g_autofree char *top = g_strconcat("nocfbot-", slug, NULL),
                    *results = g_build_filename(top, BUNDLE_RESULTS, NULL);
    g_autoptr(GHashTable) paths = text_table_new();
    Bundle bundle = {
        .tarball = tarball, .top = top, .paths = paths, .redactor = contents->redactor};
    add_member(&bundle, BUNDLE_MARK, "pgverdict reads only " BUNDLE_RESULTS " in this folder.\n");
    tarball_add_file(tarball, results, contents->json);

    g_autoptr(GString) readme =
        g_string_new("Benchmark results from pgverdict. In this folder, to see the verdicts\nand "
                     "to store the runs, neither of which executes anything:\n\n    pgverdict "
                     "compare .\n    pgverdict import .\n");
    JSON_FOREACH(revision, revisions) {
        g_autofree char *folder = g_strdup_printf("revision-%zu/", revision_index + 1);
        add_experiment(&bundle, revision, json_array_size(revisions) > 1 ? folder : "", readme);
    }
    g_string_append(
        readme, most_log ? "\nAny raw logs are in " BUNDLE_LOGS
                           "/, long ones without their middle.\n"
                         : "\nThe raw logs are left out, since they are too large for a mail.\n");
    if (most_log)
        add_logs(&bundle, contents->logs, most_log, readme);
    add_member(&bundle, "README", readme->str);
    return tarball_finish(tarball, error);
}

static gboolean fits_mail(const Contents *contents, gsize most_log)
{
    g_autoptr(Tarball) trial = tarball_new_trial(MAIL_BYTES);
    return pack(trial, contents, most_log, NULL) && !tarball_is_overfull(trial);
}

/* The most of each log with which the bundle still fits a mail. */
static gsize choose_log_bytes(const Contents *contents)
{
    for (gsize most = MOST_LOG_BYTES; most >= LEAST_LOG_BYTES; most /= 4) {
        if (fits_mail(contents, most))
            return most;
        /* Shorter logs cannot help if the results alone are too large. */
        if (most == MOST_LOG_BYTES && (contents->logs->len == 0 || !fits_mail(contents, 0)))
            break;
    }
    return 0;
}

gboolean bundle_write(FILE *out, const Results *results, GError **error)
{
    /* An archive must know the size of a member before its first byte. */
    g_autoptr(FILE) json = scratch_open(error);
    if (!json)
        return FALSE;
    g_autoptr(GPtrArray) logs = find_logs(results);
    g_autoptr(Redactor) redactor = redactor_new();
    redactor_learn_results(redactor, results);
    ARRAY_FOREACH(const Source, log, logs) {
        g_autofree char *text = log_text(log, MOST_LOG_BYTES);
        redactor_learn_text(redactor, text);
    }
    g_autoptr(JsonRedactor) names = json_redactor_new(redactor, results);
    g_autoptr(json_t) revisions = json_array();
    Contents contents = {
        .logs = logs, .redactor = redactor, .names = names, .json = json, .revisions = revisions};
    if (!interchange_print(json, results, redact_and_note, &contents, error) ||
        !scratch_check(json, error))
        return FALSE;
    g_autoptr(Tarball) tarball = tarball_new(out, ftello(json));
    return pack(tarball, &contents, choose_log_bytes(&contents), error);
}
