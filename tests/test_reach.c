/* Which of a patch's lines the timed steps execute, in a tree whose answers are known. */
#include "tests/support/support.h"

#include <string.h>

/* Its "server" calls the function that its argument names, so many times. */
static const char MAIN[] = "#include <stdlib.h>\n#include \"inline.h\"\n"
                           "int a(int), b(int), x(int);\n"
                           "int main(int count, char **words) {\n"
                           "    for (int i = 0; count > 2 && i < atoi(words[2]); i++) {\n"
                           "        if (*words[1] == 'a') a(i);\n"
                           "        if (*words[1] == 'b') b(i);\n"
                           "        if (*words[1] == 'x') x(i);\n"
                           "        if (*words[1] == 'h') inlined(i);\n"
                           "    }\n"
                           "    if (count > 3) abort();\n"
                           "}\n";

static const char FUNCTION[] = "#include \"inline.h\"\n"
                               "volatile int NAME_total;\n"
                               "int\nNAME(int i)\n{\n"
                               "\tNAME_total += 1; /* always */\n"
                               "\tif (i % 2)\n"
                               "\t\tNAME_total += 2; /* odd */\n"
                               "\tif (i < 0)\n"
                               "\t\tNAME_total += 3; /* never */\n"
                               "#ifdef USE_LZ4\n"
                               "\tNAME_total += 4; /* lz4 */\n"
                               "#endif\n"
                               "\treturn LIMIT;\n}\n";

static const char HEADER[] = "#define LIMIT 10\n"
                             "static inline int\ninlined(int i)\n{\n\treturn i + 1;\n}\n";

static void make_repository(void)
{
    sh("cp -R \"$SOURCE/tests/inputs/tiny_tree\" repo && git init -q repo");
    for (const char *const *name =
             WORDS("a", "b", "c", "x", "y", "z", "module", "unused", "windows");
         *name; name++)
        put(text_intern("repo/src/backend/%s.c", *name), FUNCTION);
    sh("cd repo/src/backend && for file in *.c; do sed -i.old s/NAME/${file%%.c}/ $file; done; rm "
       "*.old");
    put("repo/src/backend/main.c", MAIN);
    put("repo/src/backend/inline.h", HEADER);
    sh("cd repo && git add . && "
       "git -c user.name=t -c user.email=t@example.org commit -qm a");
    g_setenv("COMPILED", "/dev/null", TRUE);
    put("x.yaml", "variants: {head: {}, patched: {}}\nrounds: 2\ncases: {f: [a, b, h, x]}\n"
                  "steps:\n"
                  "  - command: postgres a 100; postgres b 100\n"
                  "    time: other\n"
                  "  - command: postgres $f 6\n"
                  "    time: t\n");
}

static void make_patch(const char *edit)
{
    sh("cd repo/src/backend && %s && git diff >../../../p.patch && git checkout -q .", edit);
}

static void commit_edit(const char *edit)
{
    sh("cd repo/src/backend && %s && git add '*.[ch]' && "
       "git -c user.name=t -c user.email=t@example.org commit -qam more",
       edit);
}

#define RUN "run x.yaml --git repo --patch p.patch --build-cache cache --layouts 1"

/* `reached` of each case in turn, for the metric "t". */
static const char *reached(void)
{
    const char *json = tool("compare -e x --metric t --format json");
    const char *list = "";
    for (int i = 0; i < 4; i++)
        list = text_intern("%s%s%s", list, i ? " " : "",
                           json_at(json, text_intern("comparisons.%d.reached", i)));
    return list;
}

static const char *mail(void)
{
    return sh("pgverdict report -e x >mail && tr -s '\\n ' ' ' <mail");
}

static void time_only(const char *command)
{
    put("x.yaml", text_intern("variants: {head: {}, patched: {}}\nrounds: 2\n"
                              "setup: [{command: postgres b 1}]\n"
                              "steps: [{command: %s, time: t}]\n",
                              command));
}

TEST(each_comparison_says_whether_its_own_step_ran_the_patch)
{
    make_repository();
    make_patch("sed -i.old 's/+= 1/+= 5/' a.c");
    tool(RUN);
    assert_equal(reached(), "true false false false");
    assert_has(mail(), "The timed work executed all the 2 changed lines of code in patched.");
    assert_equal(sh("find cache -name 'coverage-*'"), "");
    assert_lacks(tool("run x.yaml --resume --build-cache cache 2>&1"), "patched files");

    tool("export -e x -o x.tar.gz");
    sh("rm pgverdict.db && pgverdict import x.tar.gz");
    assert_equal(reached(), "true false false false");
}

TEST(a_dry_run_has_the_time_of_tracing)
{
    make_repository();
    make_patch("sed -i.old 's/+= 1/+= 5/' a.c");
    assert_has(tool(RUN " --dry-run"), "Finding which changed lines are executed adds");
    assert_lacks(tool(RUN " --dry-run --no-reach"), "Finding which");
}

TEST(lines_are_counted_exactly)
{
    make_repository();
    time_only("postgres a 7");
    make_patch("sed -i.old -e '/always/a a_total++;' -e 's/+= 2/+= 6/' -e 's/+= 3/+= 7/' "
               "-e 's/odd/uneven/' -e 's/always/each time/' a.c");
    tool(RUN);
    const char *json = tool("compare -e x --format json");
    const char *const wanted[][3] = {
        {"added", "7", "7"}, {"added", "9", "3"}, {"added", "11"}, {"removed", "8", "3"}};
    for (int i = 0; i < 4; i++) {
        const char *line = text_intern("changed_lines.%d", i);
        assert_equal(json_at(json, text_intern("%s.change", line)), wanted[i][0]);
        assert_equal(json_at(json, text_intern("%s.line", line)), wanted[i][1]);
        if (wanted[i][2])
            assert_equal(json_at(json, text_intern("%s.executions.0.count", line)), wanted[i][2]);
        else
            assert_equal(json_at(json, text_intern("%s.executions", line)), "[]");
    }
    assert_has(mail(), "executed 3 of the 5 changed lines");
}

TEST(a_patch_that_only_removes_is_counted_in_the_baseline)
{
    make_repository();
    make_patch("sed -i.old /always/d b.c");
    tool(RUN);
    assert_equal(reached(), "false true false false");
}

TEST(an_inline_function_and_a_member_of_an_archive_are_followed)
{
    make_repository();
    make_patch("sed -i.old 's/i + 1/i + 2/' inline.h && sed -i.old 's/+= 1/+= 5/' x.c y.c");
    tool(RUN);
    assert_equal(reached(), "false false true true");
    assert_has(mail(), "It missed the changes in y.");
}

TEST(so_they_are_with_meson)
{
    if (shell("meson --version && ninja --version").status != 0) {
        g_test_skip("this needs meson");
        return;
    }
    make_repository();
    sh("echo 'build: {tool: meson}' >>x.yaml");
    make_patch("sed -i.old 's/i + 1/i + 2/' inline.h && sed -i.old 's/+= 1/+= 5/' x.c");
    tool(RUN);
    assert_equal(reached(), "false false true true");
}

TEST(a_benchmark_that_misses_the_patch_clears_nothing)
{
    make_repository();
    time_only("postgres a 3");
    make_patch("sed -i.old 's/+= 1/+= 5/' b.c");
    const char *said = tool_fails(2, RUN " --margin 99 --fail-on regression");
    assert_has(said, "Nothing that was timed executed the patch");
    const char *warning = strstr(said, "nothing that is timed executes a changed line of patched");
    g_assert_nonnull(warning);
    assert_has(warning, "[1/4]");
    assert_has(mail(), "- These results say nothing about the patch. The timed work executed none "
                       "of the 2 changed lines of code in patched. It missed the changes in b.");
    assert_lacks(tool("report -e x --margin 99"), "shows no regression");
}

TEST(a_process_that_is_killed_keeps_its_counts)
{
    make_repository();
    time_only("ulimit -c 0; postgres a 3 abort || true");
    make_patch("sed -i.old 's/+= 1/+= 5/' a.c");
    assert_equal(json_at(tool(RUN " --format json"), "comparisons.0.reached"), "true");
}

TEST(a_changed_macro_leaves_it_unknown)
{
    make_repository();
    make_patch("sed -i.old s/10/20/ inline.h");
    assert_has(tool(RUN " 2>&1"), "changes no line of code");
    assert_equal(reached(), "null null null null");

    make_patch("sed -i.old s/10/20/ inline.h && sed -i.old 's/+= 1/+= 5/' x.c");
    tool(RUN);
    assert_equal(reached(), "null null null true");
}

TEST(code_that_the_build_left_out_is_an_error)
{
    make_repository();
    make_patch("sed -i.old 's/+= 4/+= 8/' a.c && sed -i.old 's/+= 1/+= 5/' b.c");
    const char *said = tool_fails(2, RUN);
    assert_has(said, "did not compile the patch's lines in src/backend/a.c");
    assert_has(said, "--with-lz4");
    g_assert_false(g_file_test("pgverdict.db", G_FILE_TEST_EXISTS));
    tool(RUN " --no-reach");
    assert_equal(reached(), "null null null null");

    make_patch("sed -i.old 's/+= 1/+= 5/' windows.c");
    assert_has(tool_fails(2, RUN), "src/backend/windows.c");
    make_patch("sed -i.old 's/+= 1/+= 5/' windows.c a.c");
    tool(RUN);
    assert_has(mail(), "The build left out the changes in src/backend/windows.c.");
    make_patch("sed -i.old 's/+= 1/+= 5/' windows.c && sed -i.old s/10/20/ inline.h");
    assert_has(tool(RUN " 2>&1"), "changes no line of code");
}

TEST(the_option_that_the_error_names_mends_it)
{
    make_repository();
    sh("cd repo && echo 'case $* in *--with-lz4*) echo CC += -DUSE_LZ4 >>src/Makefile.global; "
       "esac' "
       ">>configure && git -c user.name=t -c user.email=t@example.org commit -qam b");
    make_patch("sed -i.old 's/+= 4/+= 8/' a.c");
    assert_has(tool_fails(2, RUN), "Add --build-option=--with-lz4.");
    tool(RUN " --build-option=--with-lz4");
    assert_equal(reached(), "true false false false");
    assert_lacks(tool("run x.yaml --resume --rounds 3 --build-cache cache 2>&1"), "Building");
}

TEST(a_failure_of_the_counted_run_is_only_a_warning)
{
    make_repository();
    time_only("'case $bindir in *coverage*) false; esac'");
    make_patch("sed -i.old 's/+= 1/+= 5/' a.c");
    assert_has(tool(RUN " 2>&1"), "under reach failed");
    const char *json = tool("compare -e x --format json");
    assert_equal(json_at(json, "comparisons.0.reached"), "null");
    assert_lacks(json, "one-sided");
}

TEST(a_change_without_code_of_its_own_is_counted_nearby)
{
    make_repository();
    commit_edit("sed -i.old '/always/i int narrow;\\nnarrow = i;' a.c");
    make_patch("sed -i.old 's/int narrow/long narrow/' a.c && "
               "sed -i.old 's/^int$/__attribute__((noinline)) int/' b.c && "
               "sed -i.old 's/static inline int/static inline long/' inline.h && "
               "sed -i.old 's/+= 3/+= 7/' x.c");
    tool(RUN);
    assert_equal(reached(), "true true true false");
}

TEST(the_rest_of_an_expression_is_counted_with_its_start)
{
    make_repository();
    commit_edit("sed -i.old 's/+= 1;/= 1 +\\n100;/' a.c");
    make_patch("sed -i.old -e s/100/200/ -e 's/+= 3/+= 7/' a.c");
    tool(RUN);
    assert_equal(reached(), "true false false false");
}

TEST(an_assertion_or_a_variable_for_unexecuted_code_reaches_nothing)
{
    make_repository();
    commit_edit("echo '#define Assert(condition)' >>inline.h");
    make_patch("sed -i.old '/always/a Assert(i >= 0 &&\\ni < 1000);' a.c && "
               "sed -i.old -e '/always/i int rare;' -e 's/+= 3/+= rare = 7/' b.c");
    tool(RUN);
    assert_equal(reached(), "false false false false");
}

TEST(a_longer_macro_or_a_changed_type_or_condition_leaves_it_unknown)
{
    make_repository();
    time_only("postgres a 3");
    commit_edit("sed -i.old 's/LIMIT 10/LIMIT \\\\\\n10/' inline.h && "
                "printf 'struct s\\n{\\nshort field;\\n};\\n#if 1\\n#endif\\n' >>inline.h");
    const char *const wanted[][2] = {{"/define LIMIT/a 1 + \\\\", "null"},
                                     {"s/short field/long field/", "null"},
                                     {"s/if 1/if 0/", "null"},
                                     {"1i #define NEW \\\\\\n1", "false"}};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        make_patch(
            text_intern("sed -i.old '%s' inline.h && sed -i.old 's/+= 1/+= 5/' b.c", wanted[i][0]));
        assert_equal(json_at(tool(RUN " --format json"), "comparisons.0.reached"), wanted[i][1]);
    }
}

TEST(deleted_code_leaves_it_unknown_if_the_baseline_has_another_commit)
{
    make_repository();
    commit_edit("echo 'int later;' >>c.c");
    put("x.yaml", "variants: {head: {ref: HEAD^}, patched: {ref: HEAD}}\nrounds: 2\n"
                  "steps: [{command: postgres a 3, time: t}]\n");
    make_patch("sed -i.old -e /always/d -e 's/+= 3/+= 7/' a.c");
    assert_equal(json_at(tool(RUN " --format json"), "comparisons.0.reached"), "null");
    assert_has(mail(),
               "It may still depend on changes that cannot be counted, in src/backend/a.c.");
}

TEST(a_source_that_c_is_made_from_is_followed)
{
    make_repository();
    commit_edit(
        "git mv a.c a.in.c && "
        "printf 'a.c: a.in.c\\n\\t(echo \\047#line 1 \"$<\"\\047; cat $<) >$@\\n' >>Makefile && "
        "sed -i.old 's/-fPIC -c/& -MD -MF $@.includes/' Makefile");
    make_patch("sed -i.old 's/+= 1/+= 5/' a.in.c");
    tool(RUN);
    assert_equal(reached(), "true false false false");
}

TEST(the_list_of_types_for_llvm_is_in_no_program)
{
    make_repository();
    commit_edit("mkdir -p jit/llvm && cp c.c jit/llvm/llvmjit_types.c");
    make_patch("sed -i.old 's/+= 1/+= 5/' a.c jit/llvm/llvmjit_types.c");
    tool(RUN);
    assert_equal(reached(), "true false false false");
}

TEST(nobody_is_told_to_stop_for_an_earlier_version_or_for_one_shard)
{
    make_repository();
    sh("sed -i.old 's/postgres a 100; postgres b 100/\"true\"/; s/, h, x//' x.yaml");
    make_patch("sed -i.old 's/+= 1/+= 5/' c.c");
    sh("mv p.patch first.patch");
    assert_has(
        tool("run x.yaml --git repo --patch first.patch --build-cache cache --layouts 1 2>&1"),
        "Ctrl-C");
    make_patch("sed -i.old 's/+= 1/+= 5/' a.c");
    assert_lacks(tool(RUN " --resume 2>&1"), "Ctrl-C");
    assert_has(mail(), "executed all the 2 changed lines of code in patched-2.");

    const char *said = tool(RUN " --revision r --shard 2/2 2>&1");
    assert_has(said, "nothing that this shard times executes a changed line of patched");
    assert_lacks(said, "Ctrl-C");
}

TEST(the_mail_does_not_speak_for_a_case_that_could_not_be_traced)
{
    make_repository();
    put("x.yaml", "variants: {head: {}, patched: {}}\nrounds: 2\ncases: {f: [a, b]}\n"
                  "steps: [{command: 'case $f$bindir in a*coverage*) false; esac', time: t}]\n");
    make_patch("sed -i.old 's/+= 1/+= 5/' a.c");
    tool(RUN);
    assert_has(mail(), "- In the runs that could be traced, the timed work executed none");
}

TEST(a_size_that_changed_says_something_about_a_missed_patch)
{
    make_repository();
    put("x.yaml", "variants: {head: {}, patched: {}}\nrounds: 3\n"
                  "steps:\n"
                  "  - {command: postgres a 1, time: t}\n"
                  "  - command: 'case $variant in head) echo 100;; *) echo 200; esac'\n"
                  "    value: size\n"
                  "metrics: {size: {unit: bytes, better: lower}}\nprimary: [t, size]\n");
    make_patch("sed -i.old 's/+= 1/+= 5/' b.c");
    tool(RUN);
    assert_has(mail(), "Nothing that was timed executed the patch.");
    assert_has(mail(), "- The timed work executed none of the 2 changed lines");
}

TEST(a_catalog_is_no_function)
{
    make_repository();
    time_only("postgres a 3");
    commit_edit(
        "printf '#define CATALOG(name) struct name\\nCATALOG(s)\\n{\\nshort field;\\n};\\n' "
        ">>inline.h");
    make_patch("sed -i.old s/short/long/ inline.h && sed -i.old 's/+= 1/+= 5/' b.c");
    assert_equal(json_at(tool(RUN " --format json"), "comparisons.0.reached"), "null");
}
