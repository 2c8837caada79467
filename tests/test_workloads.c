/* Reading workloads, and the library that they make. */
#include "plan/steps/queries.h"
#include "plan/workload.h"
#include "plan/workload_files.h"
#include "tests/support/support.h"

#define SCRIPT "\\set size 5\n\\timing on\nSELECT :size;\n"

static const char *refusal(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(workload_parse("set/name", "w.sql", text, &error));
    return text_intern_string(error->message);
}

static const char *replaced(const char *statement)
{
    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(variables, "size", "12");
    g_hash_table_insert(variables, "text", "it's a \\");
    g_autofree char *sql = sql_replace_variables(statement, variables);
    return text_intern_string(sql);
}

TEST(a_script_has_three_parts_and_a_header)
{
    const char *text = "-- What it does.\n-- requires: 16\n-- server: Wal_level=logical\n"
                       "/* \\set size 1 */ \\set size 20\nSELECT 1 AS a \\gset\nSELECT 2;\n"
                       "\\timing\nSELECT 'SELECT 3' \\gexec\n\\timing off\nSELECT 4";
    g_autoptr(Workload) workload = workload_parse("set/name", "w.sql", text, NULL);
    g_assert_cmpint(workload->required_version, ==, 16);
    assert_equal(labels_text(workload->server), "wal_level=logical");
    g_assert_cmpuint(workload->setup->len, ==, 2);
    const ScriptLine *timed = workload->timed->pdata[0], *undo = workload->undo->pdata[0];
    g_assert_cmpint(timed->kind, ==, LINE_GEXEC);
    g_assert_cmpint(timed->line, ==, 8);
    assert_equal(undo->text, "SELECT 4");
    g_autofree char *larger = workload_text_at(workload, 80);
    assert_has(larger, "/* \\set size 1 */ \\set size 80\nSELECT 1");
}

TEST(a_faulty_script_is_refused_with_its_line)
{
    assert_has(refusal("\\timing on\nSELECT 1;"), "w.sql:1: the workload has no size");
    assert_has(refusal("\\set size 5\nSELECT 1;"), "w.sql:1: the workload times nothing");
    assert_has(refusal("\n\\set size many\n"), "w.sql:2: the size must be a whole number");
    assert_has(refusal(SCRIPT "\\! ls\n"), "w.sql:4: a workload cannot have \"\\! ls\"");
    assert_has(refusal(SCRIPT "\\set a `ls`\n"), "w.sql:4: a workload cannot have");
    assert_has(refusal(SCRIPT "\\timing off\n\\timing on\n"), "w.sql:5: a workload has only one");
    assert_has(refusal(SCRIPT "COPY t FROM stdin;\n1\n\\.\n"), "w.sql:4: a workload cannot have");
    assert_has(refusal("-- requires: new\n" SCRIPT), "w.sql:1: requires takes a major version");
}

TEST(variables_are_replaced_where_psql_would)
{
    assert_equal(replaced("f(:size, a[1:size], :other, :sizes)"), "f(12, a[112], :other, :sizes)");
    assert_equal(replaced("a::size, ':size', \":size\", $q$ :size $q$ -- :size"),
                 "a::size, ':size', \":size\", $q$ :size $q$ -- :size");
    assert_equal(replaced(":'size'::int,:'text'"), "'12'::int, E'it''s a \\\\'");
}

TEST(the_library_has_hundreds_of_workloads_that_each_say_what_they_do)
{
    g_autoptr(GPtrArray) files = workload_files_list(NULL, NULL);
    g_assert_cmpuint(files->len, >, 300);
    ARRAY_FOREACH(const WorkloadFile, file, files) {
        g_autofree char *text = workload_file_read(file, NULL);
        assert_has(text, file->is_experiment ? "title: " : "-- ");
    }
}

TEST(a_folder_adds_sets_and_replaces_what_has_its_name)
{
    sh("mkdir -p mine/basics");
    put("mine/one.sql", SCRIPT);
    put("mine/basics/scan.sql", SCRIPT);
    g_autofree char *folder = g_canonicalize_filename("mine", NULL);
    g_autoptr(json_t) given = json_pack("{s[s] s[s]}", "workloads", folder, "library", "mine");
    g_autoptr(GPtrArray) files = workload_files_list(&(PlanOptions){.given = given}, NULL);
    g_autoptr(GPtrArray) own = g_ptr_array_new(), sets = workload_files_sets(files);
    ARRAY_FOREACH(const WorkloadFile, file, files)
        if (file->path)
            g_ptr_array_add(own, (gpointer)file->name);
    g_autofree char *names = text_join(own, " "), *set_names = text_join(sets, " ");
    assert_equal(names, "basics/scan mine/one");
    assert_equal(set_names, "basics mine");
}

TEST(a_file_that_ends_in_capitals_is_sql_too)
{
    sh("mkdir mine");
    put("mine/One.SQL", "SELECT 'a;\n");
    put("steps.yaml", "name: x\nsteps: [{workloads: {files: mine/*.SQL}}]\n");
    for (const char *const *what = WORDS("mine/One.SQL", "mine --workloads mine", "steps.yaml");
         *what; what++)
        assert_has(tool_fails(2, "run %s --dry-run", *what), "One.SQL:1: the quote is never");
    assert_equal(queries_label(&(SqlFile){.name = "tpch/Q1.SQL"}), "Q1");
}

TEST(bad_names_and_folders_are_refused)
{
    assert_has(tool_fails(2, "run planer"), "Did you mean \"planner\"?");
    assert_has(tool_fails(2, "run mine --workloads nowhere"), "nowhere");
    sh("mkdir mine");
    assert_has(tool_fails(2, "run mine --workloads mine"), "has no workloads");
    put("mine/a,b.sql", SCRIPT);
    assert_has(tool_fails(2, "run mine --workloads mine"), "a workload's name can only have");
    sh("rm mine/*");
    put("mine/a.sql", "\xef\xbb\xbf\\set size 5\r\n\\timing on\r\nSELECT 'a;\r\n");
    assert_has(tool_fails(2, "run mine --workloads mine"), "a.sql:3: the quote is never closed");
}
