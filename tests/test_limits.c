/* Each limit in docs/reference/limits.md. */
#include "support/support.h"

#include "base/limits.h"

#if CAN_CAP_MEMORY
#define CAP "ulimit -v 1048576; "
#else
#define CAP ""
#endif

#define IMPORT "import -e x --dry-run"
#define PLAN "run --dry-run"
#define STEP "steps: [{command: x, time: t}]\n"
#define VARIANT "variants: {a: {}}\n"

/* HEAD, then COUNT times UNIT with its number in place of any @, then TAIL. */
static void put_repeated(const char *head, const char *unit, int count, const char *tail)
{
    g_autoptr(GString) text = g_string_new(head);
    const char *at = strchr(unit, '@');
    for (int i = 0; i < count; i++)
        if (at)
            g_string_append_printf(text, "%.*s%d%s", (int)(at - unit), unit, i, at + 1);
        else
            g_string_append(text, unit);
    put("absurd", g_string_append(text, tail)->str);
}

static const char *repeated(const char *unit, int count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    while (count-- > 0)
        g_string_append(text, unit);
    return text_intern_string(text->str);
}

static void assert_refused(const char *command, const char *reason)
{
    Outcome outcome = shell(CAP "pgverdict %s absurd", command);
    assert_has(outcome.err, reason);
    assert_has(outcome.err, "absurd");
    g_assert_cmpint(outcome.status, ==, 2);
    g_assert_cmpuint(strlen(outcome.err), <, 2000);
}

TEST(long_lines_and_documents_are_refused)
{
    put_repeated("tps = ", repeated("9", 1024), LIMIT_LINE_BYTES / 1024 + 256, "\n");
    assert_refused(IMPORT, "a line is longer than 16 MiB");
    const char *line = text_intern("a,1%s\n", repeated(" ", 1020));
    put_repeated("variant,value\n", line, LIMIT_DOCUMENT_BYTES / 1024 + 256, "");
    assert_refused(IMPORT, "at most 100 MiB");
    assert_refused("audit", "at most 100 MiB");
    assert_refused(IMPORT " --input-format psql --label-regex '(?<a>b)'", "at most 100 MiB");
    put_repeated("{\"pgverdict_format\": 1, \"metrics\": [\n", line,
                 LIMIT_DOCUMENT_BYTES / 1024 + 256, "");
    assert_refused(IMPORT, "at most 100 MiB");
}

TEST(a_document_just_under_the_limit_fits_in_memory)
{
    int rows = LIMIT_DOCUMENT_BYTES / 1024 - 1;
    put_repeated("variant,value,k\n", text_intern("a,1,%s\n", repeated("x", 1019)), rows, "");
    assert_has(sh(CAP "pgverdict " IMPORT " absurd 2>&1"), text_intern("value %d 0", rows));
}

TEST(punctuation_in_a_json_string_is_only_text)
{
    put_repeated("{\"variant\": \"a\", \"tps\": 1, \"note\": \"", repeated("{", 1000), 3000, "\"}");
    assert_has(sh(CAP "pgverdict " IMPORT " --input-format json-records absurd 2>&1"), "tps");
}

TEST(dense_documents_are_refused)
{
    put_repeated("1\n", "1\n", LIMIT_TABLE_LINES + 1, "");
    assert_refused(IMPORT, "at most 2000000 lines");
    assert_refused("audit", "at most 2000000 lines");
    put_repeated("variant,value\n", text_intern("%s\n", repeated("1,", 100)),
                 LIMIT_TABLE_CELLS / 100, "");
    assert_refused(IMPORT, "10000000 cells");
    put_repeated("{\"pgverdict_format\": 1, \"x\": [", "{},\n", 3000000, "0]}");
    assert_refused(IMPORT, "more than 512 MiB");
    put_repeated("{\"pgverdict_format\": 1, \"x\": [", text_intern("%s\n", repeated("\"\",", 1000)),
                 30000, "0]}");
    assert_refused(IMPORT, "more than 512 MiB");
    put_repeated("{\"pgverdict_format\": 1, \"x\": ", "[", 100000, "");
    assert_refused(IMPORT, "nested more than 2048 deep");
}

TEST(too_many_runs_and_figures_are_refused)
{
    put_repeated("", "BenchmarkA 1 1 ns/op\n", LIMIT_IMPORT_RUNS + 1, "");
    assert_refused(IMPORT, "at most 2000000 runs");
    put_repeated("", "BenchmarkA 1 1 ns/op 1 a 1 b 1 c 1 d 1 e 1 f 1 g 1 h 1 i\n",
                 LIMIT_IMPORT_FIGURES / 10 + 1, "");
    assert_refused(IMPORT, "at most 5000000 figures");
    put_repeated("run,metric,value\n", "1,m@,1\n", LIMIT_RUN_FIGURES + 1, "");
    assert_refused(IMPORT, "at most 10000 figures");
}

TEST(many_pgbench_runs_are_refused_before_they_exhaust_the_memory)
{
    put_repeated("", "tps = 1.5\n", LIMIT_IMPORT_RUNS + 1, "");
    assert_refused(IMPORT, "at most 2000000 runs");
    /* With its parameters a run takes three times the memory. */
    put_repeated("", "duration: 1 s\ntps = 1.5\n", LIMIT_IMPORT_RUNS, "");
    assert_refused(IMPORT, "may take at most 512 MiB");
}

TEST(too_many_names_are_refused)
{
    put_repeated("value", ",k@", LIMIT_TABLE_COLUMNS, "\n1\n");
    assert_refused(IMPORT, "at most 1000 columns");
    put_repeated("variant,value\n", "v@,1\n", LIMIT_VARIANTS + 1, "");
    assert_refused(IMPORT, "at most 1000 variants");
    put_repeated("{\"pgverdict_format\": 1, \"revisions\": [{\"variants\": [", "{\"name\": \"@\"},",
                 LIMIT_VARIANTS, "{}]}]}");
    assert_refused(IMPORT, "at most 1000 variants");
    put_repeated("machine,value\n", "m@,1\n", LIMIT_MACHINES + 1, "");
    assert_refused(IMPORT, "at most 10000 machines");
}

TEST(a_wide_table_names_the_limit)
{
    put_repeated("c", ",c@", LIMIT_TABLE_COLUMNS,
                 text_intern("\n1%s\n", repeated(",1.5", LIMIT_TABLE_COLUMNS)));
    assert_refused(IMPORT, "at most 1000 columns");
    put_repeated("{\"tps\": 1", ", \"k@\": 1", LIMIT_TABLE_COLUMNS, "}\n");
    assert_refused(IMPORT, "at most 1000 columns");
}

TEST(a_wide_table_of_too_many_figures_is_refused_at_its_first_row)
{
    g_autoptr(GString) header = g_string_new("clients");
    for (int i = 1; i <= 500; i++)
        g_string_append_printf(header, ",v%d", i);
    put_repeated(g_string_append_c(header, '\n')->str, text_intern("@%s\n", repeated(",1.5", 500)),
                 LIMIT_IMPORT_RUNS / 500 + 1, "");
    assert_refused(IMPORT, "absurd:2: one import may hold at most 2000000 runs");
}

TEST(only_a_tables_own_rows_count_towards_its_size)
{
    const char *header = "query,head,patched,v2,v3\n", *row = "q@,1.5,1.5,1.5,1.5\n";
    put_repeated(header, row, LIMIT_IMPORT_RUNS / 4 * 3 / 2, "");
    assert_refused(IMPORT, "absurd:2: one import may hold at most 2000000 runs");

    /* The slip in the last row shows that these were read, and not refused for their size. */
    put_repeated(header, text_intern("%s%s", row, repeated("median,1.5,1.5,1.5,1.5\n", 39)),
                 LIMIT_IMPORT_RUNS / 4 / 40 * 3 / 2, "q,1.5,1.5,1.5,1..5\n");
    assert_refused(IMPORT, "could not read \"1..5\"");
    put_repeated(header, text_intern("%s%s", row, repeated(header, 39)),
                 LIMIT_IMPORT_RUNS / 4 / 40 * 3 / 2, "q,1.5,1.5,1.5,1..5\n");
    assert_refused(IMPORT, "could not read \"1..5\"");
}

TEST(a_search_that_ends_early_says_so)
{
    const char *line = text_intern("%s\n", repeated("x", 1023));
    put_repeated("", line, LIMIT_PROBED_BYTES / 1024 + 256, "Time: 1.000 ms\n");
    assert_refused(IMPORT, "the first 16 MiB");
    assert_has(tool_fails(2, IMPORT " ."), "the first 16 MiB");
    assert_has(sh("pgverdict " IMPORT " --input-format psql absurd 2>&1"), "time");
    put_repeated("", line, 512, "clients head patched\n1 5 6\n2 7 8\n");
    assert_refused(IMPORT, "the first 256 KiB");
}

TEST(a_second_program_in_a_long_log_is_named)
{
    put_repeated("BenchmarkA 1 1 ns/op\nTime: 1.000 ms\n", text_intern("%s\n", repeated("x", 1023)),
                 LIMIT_MIXED_BYTES / 1024, "");
    assert_has(sh("pgverdict " IMPORT " absurd 2>&1"), "over 4 MiB of other text");
}

TEST(large_run_folders_in_an_archive_are_refused)
{
    put("0001-a/pgverdict-run.json", "{}");
    sh("dd if=/dev/zero of=0001-a/log bs=1 count=1 seek=%d 2>&1; tar cf absurd 0001-a",
       LIMIT_HELD_BYTES);
    assert_refused(IMPORT, "at most 256 MiB");
}

TEST(a_log_of_weeks_is_refused)
{
    put("absurd",
        text_intern("0 1 1500 0 1700000000 1\n0 2 1500 0 %d 1\n", 1700000000 + LIMIT_LOG_SECONDS));
    assert_refused(IMPORT, "at most 14 days");
}

TEST(deep_folders_and_archives_are_refused)
{
    put(text_intern("absurd/%sx", repeated("d/", LIMIT_FOLDER_DEPTH)), "1\n");
    assert_refused(IMPORT, "nested more than 64 deep");
    sh("rm -r absurd; echo 1 >0; for i in 1 2 3 4 5 6 7 8 9; do tar cf $i $((i - 1)); done;"
       "mv 9 absurd");
    assert_refused(IMPORT, "nested more than 8 deep");
    sh("head -c 20000000 /dev/zero >.zeros; tar cf - .zeros | gzip >z;"
       "for i in a b c d e f g h i j; do cp z z$i; done; tar cf - z? | gzip >absurd");
    assert_refused(IMPORT, "expands to more than 200 times");
}

TEST(absurd_yaml_is_refused)
{
    put_repeated("", "# a comment\n", LIMIT_EXPERIMENT_BYTES / 10, "");
    assert_refused(PLAN, "larger than 1 MiB");
    put("script.yaml", VARIANT "nodes: {s: {}}\nsteps: [{pgbench: {script: absurd}}]\n");
    assert_has(tool_fails(2, PLAN " script.yaml"), "absurd: the file is larger than 1 MiB");
    put_repeated("vars: ", "[", LIMIT_NESTING, repeated("]", LIMIT_NESTING));
    assert_refused(PLAN, "nested more than 64 deep");
    g_autoptr(GString) aliases = g_string_new("a0: &a0 [x, x]\n");
    for (int i = 1; i < 60; i++)
        g_string_append_printf(aliases, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    put("absurd", aliases->str);
    assert_refused(PLAN, "more than 100000 values");
}

TEST(absurd_plans_are_refused)
{
    put_repeated(VARIANT STEP "nodes:\n", " n@: {}\n", LIMIT_NODES + 1, "");
    assert_refused(PLAN, "up to 100 nodes");
    put_repeated(VARIANT STEP "cases:\n", " k@: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n", 5, "");
    assert_refused(PLAN, "more than 10000 cases");
    put_repeated(VARIANT "steps: [{command: x, repeat: 1000}]\ncases:\n n:\n", " - @\n", 501, "");
    assert_refused(PLAN, "500000 steps");
    put_repeated(VARIANT STEP "rounds: 1000\ncases:\n n:\n", " - @\n", 1001, "");
    assert_refused(PLAN, "more than 1000000 runs");
}

TEST(text_that_multiplies_is_refused)
{
    const char *large = repeated("x", 500000);
    put_repeated(text_intern("vars:\n a: &a %s\n", large), " v@: *a\n", 1000, "");
    assert_refused(PLAN, "more than 100000 values");
    put_repeated(text_intern(VARIANT STEP "vars: {a: %s}\ncases:\n n:\n", large), " - @\n", 9000,
                 "");
    assert_refused(PLAN, "too much text");
    put_repeated(text_intern("value,a%s\n", large), "1,@\n", 1000, "");
    assert_refused(IMPORT, "more than 256 MiB");
    put_repeated(STEP "variants:\n", " v@: {}\n", LIMIT_VARIANTS + 1, "");
    assert_refused(PLAN, "at most 1000 variants");
}

TEST(a_long_query_is_refused)
{
    import_text("1\n2\n", "");
    put_repeated("SELECT 1", " ", LIMIT_QUERY_BYTES, "");
    assert_has(tool_fails(2, "sql - <absurd"), "1 MiB");
}
