#include "tests/fuzz/targets.h"

#include "analysis/analyse.h"
#include "audit/audit.h"
#include "base/date.h"
#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "build/coverage/assembly.h"
#include "build/coverage/source_diff.h"
#include "build/patch_files.h"
#include "build/tree_paths.h"
#include "ingest/ingest.h"
#include "ingest/one_file.h"
#include "ingest/pattern.h"
#include "model/facts.h"
#include "model/profile.h"
#include "model/reach.h"
#include "model/regress.h"
#include "plan/command_words.h"
#include "plan/load.h"
#include "plan/plan.h"
#include "plan/sql_split.h"
#include "plan/workload.h"
#include "reports/document/plain.h"
#include "reports/report.h"
#include "reports/sections/regress.h"
#include "run/instruments/count/callgrind_dump.h"
#include "run/regress/reply.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *target;
    const char *bytes;
    gsize size;
    const char *text; /* as a Reader cleans it */
} Input;

/* A control character that a terminal would act on. */
static void assert_printable(const char *text)
{
    g_assert_true(g_utf8_validate(text, -1, NULL));
    for (; *text; text = g_utf8_next_char(text))
        g_assert_true(*text == '\n' || *text == '\t' || !g_unichar_iscntrl(g_utf8_get_char(text)));
}

static void assert_finite(const Results *results)
{
    ARRAY_FOREACH(const Run, run, results->runs)
        FIGURES_FOREACH(figure, run)
            g_assert_true(isfinite(figure->value));
}

/* What a parser lets through must not upset the code behind it. */
static void report(const Results *results)
{
    assert_finite(results);
    StudyOptions options = {.all_metrics = TRUE, .criteria = DEFAULT_CRITERIA};
    g_autoptr(Study) study = study_new(results, &options, NULL);
    if (!study)
        return;
    g_autoptr(GPtrArray) studies = g_ptr_array_new();
    g_ptr_array_add(studies, study);
    g_autoptr(Redactor) redactor = redactor_new();
    redactor_learn_results(redactor, results);
    g_autoptr(Document) document = report_new(
        studies,
        &(ReportStyle){.redactor = redactor, .has_ascii_chart = TRUE, .width = MAIL_WIDTH});
    g_autoptr(GString) text = g_string_new(NULL);
    plain_write(text, document, (PlainStyle){FALSE, MAIL_WIDTH});
    assert_printable(text->str);
}

/* Options follow from the input's size, so that any file is a seed and any finding a plain file. */
static gboolean fuzz_importer(const Input *input, GError **error)
{
    g_autoptr(GPtrArray) columns = text_array(WORDS("clients", "head", "patched"));
    g_autoptr(GPtrArray) echoes = text_array(WORDS("^(?<variant>\\w+) rows (?<rows>\\S+)"));
    ImportOptions options = {
        .format = input->target,
        .regex = "^(?<variant>\\w+)(?: #(?<run>\\S+))?: (?<rows>\\S+) rows in (?<time>.+)$",
        .columns = input->size % 7 == 0 ? columns : NULL,
        .label_regexes = input->size % 5 == 0 ? echoes : NULL,
        .decimal_mark = "\0.,"[input->size % 3],
        .seventh_column = input->size % 3,
        .log_count = input->size % 2 ? "conflict" : NULL,
        .log_from = "start",
        .log_to = "complete|finish",
    };
    g_autoptr(Results) results = results_new();
    g_autoptr(Sink) sink = sink_new(results, &options);
    g_autoptr(Stream) stream = stream_open_memory("input", input->bytes, input->size);
    if (!ingest_stream(sink, stream, &(Placement){0}, 0, error) || !sink_finish(sink, error))
        return FALSE;
    report(results);
    return TRUE;
}

static void put_file(const char *path, const char *bytes, gsize size)
{
    FILE *file = fopen(path, "wb");
    g_assert_nonnull(file);
    g_assert_true(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static gboolean ingest(const char *path, GError **error)
{
    g_autoptr(Results) results = results_new();
    if (!ingest_paths(results, &(IngestPath){path}, 1, &(IngestOptions){.names_variants = TRUE},
                      error))
        return FALSE;
    report(results);
    return TRUE;
}

/* Unpacking, recognition, and naming variants after files. */
static gboolean fuzz_files(const Input *input, GError **error)
{
    put_file("input", input->bytes, input->size);
    return ingest("input", error);
}

static gboolean fuzz_manifest(const Input *input, GError **error)
{
    static const char table[] = "metric,value\ntps,5\n", timings[] = "Time: 1.5 ms\nTime: 2.5 ms\n";
    g_assert_true(file_make_folder("run", NULL));
    put_file("run/a", table, strlen(table));
    put_file("run/b", timings, strlen(timings));
    put_file("run/" MANIFEST_NAME, input->bytes, input->size);
    return ingest("run", error);
}

static gboolean fuzz_audit(const Input *input, GError **error)
{
    g_autoptr(Audit) audit =
        audit_new("input", input->text, &(ImportOptions){.decimal_mark = "\0.,"[input->size % 3]},
                  DEFAULT_CRITERIA, error);
    return audit != NULL;
}

/* An experiment may name any file as a script, and none of them is opened. */
static char *invent_script(const char *path G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return g_strdup("SELECT 1;\n");
}

static gboolean fuzz_experiment(const Input *input, GError **error)
{
    g_autoptr(json_t) given = input->size % 2 ? json_pack("{sb}", "control", 1) : NULL;
    PlanOptions options = {.given = given, .read_script = invent_script};
    Experiment *experiment = experiment_parse("input.yaml", ".", input->text, &options, error);
    if (!experiment)
        return FALSE;
    GPtrArray *experiments = experiments_new();
    g_ptr_array_add(experiments, experiment);
    g_autoptr(Plan) plan = plan_compile(experiments, &options, error);
    return plan != NULL;
}

/* The first line is the pattern, and the second a path. */
static gboolean fuzz_pattern(const Input *input, GError **error)
{
    g_autofree char *raw = g_strndup(input->bytes, input->size);
    g_auto(GStrv) lines = g_strsplit(raw, "\n", 3);
    Pattern *pattern = pattern_new(lines[0] ? lines[0] : "", error);
    if (!pattern)
        return FALSE;
    gboolean matches =
        pattern_apply(pattern, lines[0] && lines[1] ? lines[1] : "a", &(Placement){0}, error);
    pattern_free(pattern);
    return matches;
}

/* These also see arguments and file names, which no Reader has cleaned. */
static gboolean fuzz_values(const Input *input, GError **error G_GNUC_UNUSED)
{
    g_autofree char *raw = g_strndup(input->bytes, input->size);
    const char *date = date_parse(raw);
    g_assert_true(!date || date_parse(date) == date);
    double number, again;
    if (number_parse(raw, &number)) {
        g_assert_true(number_parse(number_exact(number).text, &again) && again == number);
        assert_printable(number_fixed(number, number_decimals(number, 4)).text);
        assert_printable(number_span(number).text);
        assert_printable(number_bytes(number).text);
    }
    number_parse_int(raw, G_MININT, G_MAXINT, &(int){0});
    Quantity quantity = quantity_parse(raw, quantity_mark_evidence(raw) & MARK_COMMA ? ',' : '.');
    g_assert_true(quantity.problem || isfinite(quantity.value));
    g_assert_true(!quantity_parse_seconds(raw, &number) || isfinite(number));
    return TRUE;
}

static gboolean fuzz_text(const Input *input, GError **error G_GNUC_UNUSED)
{
    g_autofree char *raw = g_strndup(input->bytes, input->size);
    g_autoptr(Redactor) redactor = redactor_new();
    redactor_learn_text(redactor, raw);
    g_autofree char *scrubbed = redact_text(redactor, raw), *slug = text_slug(raw);
    g_assert_null(strchr(slug, '/'));
    g_autoptr(GString) printable = g_string_new(NULL), wrapped = g_string_new(NULL);
    text_append_printable(printable, scrubbed);
    text_append_wrapped(wrapped, printable->str, 20, "- ", "  ");
    assert_printable(wrapped->str);
    Excerpt excerpt = text_excerpt(raw);
    g_assert_cmpint(text_compare_naturally(raw, excerpt.text) > 0, ==,
                    text_compare_naturally(excerpt.text, raw) < 0);
    return TRUE;
}

static gboolean fuzz_sql(const Input *input, GError **error)
{
    g_autoptr(GPtrArray) statements = sql_split(input->text, "input", 1, error);
    int line = 1;
    ARRAY_FOREACH(const SqlStatement, statement, statements) {
        g_assert_cmpint(statement->line, >=, line);
        g_assert_true(*statement->text);
        line = statement->line;
    }
    return statements != NULL;
}

static gboolean fuzz_workload(const Input *input, GError **error)
{
    g_autoptr(Workload) workload = workload_parse("set/name", "input", input->text, error);
    if (!workload)
        return FALSE;
    g_autofree char *text = workload_text_at(workload, 7);
    g_autoptr(Workload) resized = workload_parse("set/name", "input", text, NULL);
    g_assert_cmpint(resized->size, ==, 7);
    g_assert_cmpuint(resized->timed->len, ==, workload->timed->len);
    g_autoptr(GHashTable) none = text_table_new();
    g_autofree char *same = sql_replace_variables(input->text, none);
    g_assert_cmpstr(same, ==, input->text);
    return TRUE;
}

static gboolean fuzz_command(const Input *input, GError **error G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) reads = g_ptr_array_new(), writes = g_ptr_array_new();
    command_words_find(input->text, labels_with(NULL, "rows", "5 $rows"), reads, writes);
    return TRUE;
}

/* Stacks come with other people's bundles. What is read of them must come back the same. */
static gboolean fuzz_profile(const Input *input, GError **error G_GNUC_UNUSED)
{
    g_autoptr(Profile) profile = profile_from_facts(labels_with(NULL, "stacks", input->text));
    g_autoptr(Profile) again = profile_from_facts(profile_to_facts(profile));
    g_assert_cmpfloat(again->samples, ==, profile->samples);
    return TRUE;
}

/* The functions of a count come with bundles too. Any that a dump names must come back from one. */
static gboolean fuzz_callgrind(const Input *input, GError **error)
{
    g_autoptr(Instructions) dumped = instructions_new(),
                            foreign = instructions_from_text(input->text);
    g_assert_true(isfinite(foreign->total));
    if (!callgrind_dump_read(input->text, "input", dumped, error))
        return FALSE;
    g_autofree char *text = instructions_to_text(dumped);
    g_assert_true(g_utf8_validate(text, -1, NULL));
    g_autoptr(Instructions) again = instructions_from_text(text);
    g_assert_cmpfloat(again->total, <=, dumped->total * (1 + 1e-9));
    return TRUE;
}

/* A patch's name becomes that of a file and a line of a fact, and its paths are looked up. */
static gboolean fuzz_patch(const Input *input, GError **error)
{
    put_file("input", input->bytes, input->size);
    g_autoptr(GPtrArray) patches = patches_new();
    if (!patch_files_read("input", patches, error))
        return FALSE;
    ARRAY_FOREACH(const Patch, patch, patches) {
        g_assert_true(*patch->name && *patch->name != '.' && !strpbrk(patch->name, "/\n"));
        g_assert_cmpuint(strlen(patch->name), <=, NAME_MAX);
        assert_printable(patch->name);
        patch_name_for(1, patch_subject(patch));
        g_autoptr(GPtrArray) paths = patch_paths(patch);
        ARRAY_FOREACH(const char, path, paths) {
            g_autofree char *between_slashes = g_strconcat("/", path, "/", NULL);
            g_assert_true(*path != '/' && !strstr(between_slashes, "/../"));
            tree_path_is_optional(path);
        }
    }
    return TRUE;
}

/* As if the compiler had made code for each line that ends a statement. */
static CSource *compiled_source(const char *path, const char *text)
{
    CSource *source = c_source_new(path, text);
    for (int number = 1; c_source_line(source, number); number++)
        if (g_str_has_suffix(c_source_line(source, number)->text, ";"))
            c_source_note_code(source, number, text_intern_string("f"));
    return source;
}

/* A tree's files may be in any encoding. */
static gboolean fuzz_source(const Input *input, GError **error G_GNUC_UNUSED)
{
    g_autofree char *raw = g_strndup(input->bytes, input->size);
    g_autoptr(CSource) source = compiled_source(input->size % 5 ? "a.c" : "a.y", raw);
    for (int number = 1; c_source_line(source, number); number++) {
        int traced = c_source_traced_line(source, number);
        int nearest = c_source_nearest_code(source, number);
        g_assert_true(traced == 0 || c_source_line(source, traced)->function);
        g_assert_true(nearest == 0 || c_source_line(source, nearest)->function);
    }
    return TRUE;
}

static char *unchanged_code(const DiffSide *side)
{
    GString *code = g_string_new(NULL);
    guint passed = 0;
    for (int number = 1; c_source_line(side->source, number); number++)
        if (passed < side->numbers->len && g_array_index(side->numbers, int, passed) == number)
            passed++;
        else if (*c_source_line(side->source, number)->text)
            g_string_append_printf(code, "%s\n", c_source_line(side->source, number)->text);
    g_assert_cmpuint(passed, ==, side->numbers->len);
    return g_string_free(code, FALSE);
}

/* The two halves of the input are the versions. Without the changed lines, they must be equal. */
static gboolean fuzz_source_diff(const Input *input, GError **error)
{
    gsize half = input->size / 2;
    g_autofree char *first = g_strndup(input->bytes, half),
                    *second = g_strndup(input->bytes + half, input->size - half);
    g_autoptr(CSource) before = compiled_source("a.c", first),
                       after = compiled_source("a.c", second);
    SourceDiff *diff = source_diff_new(before, after, ".", error);
    if (!diff)
        return FALSE;
    g_autofree char *old = unchanged_code(&diff->before), *fresh = unchanged_code(&diff->after);
    g_assert_cmpstr(old, ==, fresh);
    diff_side_extends_definition(&diff->after);
    g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(CodeLine)),
                      removed = g_array_new(FALSE, FALSE, sizeof(CodeLine));
    source_diff_add_traced(diff, added, removed);
    g_assert_cmpuint(added->len, <=, diff->after.numbers->len);
    g_assert_cmpuint(removed->len, <=, diff->before.numbers->len);
    source_diff_free(diff);
    return TRUE;
}

/* The text is read as each of what reach deals with: C, assembly, and stored lines. */
static gboolean fuzz_coverage(const Input *input, GError **error G_GNUC_UNUSED)
{
    g_autoptr(CSource) source = c_source_new("a.c", input->text);
    g_autoptr(GArray) locations = assembly_locations(input->text);
    for (guint i = 0; i < locations->len; i++) {
        const Location *one = &g_array_index(locations, Location, i);
        c_source_note_code(source, one->line, one->function);
    }
    for (int number = 1; c_source_line(source, number); number++) {
        int traced = c_source_traced_line(source, number);
        g_assert_true(traced == 0 || c_source_line(source, traced)->function);
    }
    g_autofree char *same = assembly_replace_hooks(input->text, NULL);
    g_assert_cmpstr(same, ==, input->text);
    g_autoptr(GArray) lines = code_lines_read(input->text);
    g_assert_true(code_lines_include(code_lines_write(lines), input->text));
    return TRUE;
}

/* The text is read as what psql printed for a statement, and as both facts about the tests. */
static gboolean fuzz_regress(const Input *input, GError **error G_GNUC_UNUSED)
{
    g_auto(Reply) reply = reply_read(input->text);
    g_autofree char *shape = reply_plan_shape(reply.plan ? reply.plan : "");
    g_autoptr(GPtrArray) lines = text_split(input->text, "\n");
    g_assert_cmpint(reply_find_line(&reply, shape, lines, &(int){0}), >=, 0);
    const Labels *facts = labels_with(NULL, FACT_REGRESS_REACH, input->text);
    facts = labels_with(facts, FACT_REGRESS_PLANS, input->text);
    g_autoptr(Document) document = document_new(NULL);
    regress_add_crashes(document, facts, BLOCK_BULLET);
    regress_add_plans(document, facts, BLOCK_BULLET);
    regress_add_reach(document, facts, BLOCK_BULLET);
    regress_add_details(document, facts);
    json_decref(regress_json(facts));
    return TRUE;
}

/* Besides these, each importer is a target under its own name. */
static const struct {
    const char *name;
    gboolean (*parse)(const Input *input, GError **error);
} targets[] = {
    {"files", fuzz_files},
    {"manifest", fuzz_manifest},
    {"audit", fuzz_audit},
    {"experiment", fuzz_experiment},
    {"pattern", fuzz_pattern},
    {"values", fuzz_values},
    {"text", fuzz_text},
    {"sql", fuzz_sql},
    {"command", fuzz_command},
    {"profile", fuzz_profile},
    {"coverage", fuzz_coverage},
    {"callgrind", fuzz_callgrind},
    {"regress", fuzz_regress},
    {"workload", fuzz_workload},
    {"patch", fuzz_patch},
    {"source", fuzz_source},
    {"source-diff", fuzz_source_diff},
};

GPtrArray *fuzz_target_names(void)
{
    GPtrArray *names = g_ptr_array_new();
    for (const Importer *const *importer = importers; *importer; importer++)
        g_ptr_array_add(names, (gpointer)(*importer)->name);
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        g_ptr_array_add(names, (gpointer)targets[i].name);
    return names;
}

gboolean fuzz_run(const char *name, const void *data, gsize size)
{
    gboolean (*parse)(const Input *, GError **) = importer_named(name) ? fuzz_importer : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        parse = text_equal(targets[i].name, name) ? targets[i].parse : parse;
    g_assert_nonnull(parse);

    g_autoptr(Stream) stream = stream_open_memory("input", data, size);
    g_autoptr(Reader) reader = reader_new(stream, NULL, NULL);
    gboolean takes_text =
        text_find_word(name, WORDS("audit", "experiment", "sql", "command", "coverage", "profile",
                                   "callgrind", "workload", "regress")) >= 0;
    Input input = {name, data, size, takes_text ? reader_rest(reader, &(gsize){0}) : NULL};
    g_autoptr(GError) error = NULL;
    gboolean is_accepted = parse(&input, &error);
    /* Every refusal has a message, and is one that ends in status 2. */
    g_assert_true(is_accepted == !error);
    g_assert_true(!error || (error->domain == PGVERDICT_ERROR && error->code != ERROR_SYSTEM));
    return is_accepted;
}
