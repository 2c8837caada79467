#include "cli/command.h"
#include "tests/support/support.h"

static const char *built(const char *ending)
{
    return sh("cat \"$(command -v pgverdict).%s\"", ending);
}

static const char *bash_offers(const char *words, int index)
{
    put("completion", built("bash"));
    return sh("bash -c '. ./completion; COMP_WORDS=(pgverdict %s); COMP_CWORD=%d; _pgverdict; echo "
              "\" ${COMPREPLY[*]} \"'",
              words, index);
}

/* From START up to the next END. */
static const char *part_of(const char *text, const char *start, const char *end)
{
    const char *first = text_after_first(text, start);
    g_assert_nonnull(first);
    return text_intern_span(first, strstr(first, end) - first);
}

TEST(the_page_and_the_completions_have_what_help_prints)
{
    g_autoptr(GRegex) listed = g_regex_new("^  (?:-., )?(--[a-z-]+)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GString) page = g_string_new(built("1"));
    g_string_replace(page, "\\-", "-", 0);
    for (const Command *const *command = commands; *command; command++) {
        const char *name = (*command)->name, *offers = bash_offers(text_intern("%s --", name), 2);
        const char *section = part_of(page->str, text_intern(".SS %s\n", name), "\n.S");
        const char *zsh = part_of(built("zsh"), text_intern("\n%s)\n", name), ";;");
        g_autoptr(GMatchInfo) match = NULL;
        g_assert_true(g_regex_match(listed, tool("%s --help", name), 0, &match));
        for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_autofree char *option = g_match_info_fetch(match, 1);
            assert_has(section, option);
            assert_has(offers, text_intern(" %s ", option));
            assert_has(zsh, option);
        }
    }
}

TEST(bash_completes_commands_and_formats)
{
    assert_equal(bash_offers("hi", 1), " history \n");
    assert_equal(bash_offers("report --format h", 3), " html \n");
    assert_equal(bash_offers("list --format j", 3), " json \n");
    assert_equal(bash_offers("compare head", 2), "  \n");
}

TEST(every_example_has_only_options_that_exist)
{
    for (const Command *const *command = commands; *command; command++) {
        g_auto(GStrv) examples = g_strsplit((*command)->examples, "\n", -1);
        for (char **example = examples; *example; example++) {
            g_auto(GStrv) words = NULL;
            g_assert_true(g_shell_parse_argv(*example, NULL, &words, NULL));
            g_autoptr(GError) error = NULL;
            g_autoptr(Args) args = args_parse(*command, words, &error);
            g_assert_no_error(error);
            g_assert_nonnull(args);
        }
    }
}

/* The headings of PAGE as GitHub makes anchors of them, a line each. */
static const char *anchors_of(const char *page)
{
    return sh("echo; sed -n 's/^##* //p' '%s' | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\\n-'", page);
}

/* Returns the number of links in PAGE to the project's own files. */
static guint check_links(const char *page)
{
    g_autoptr(GRegex) link = g_regex_new("\\]\\(([^):#]*)(?:#([^)]*))?\\)", 0, 0, NULL);
    g_autofree char *folder = g_path_get_dirname(page);
    g_autoptr(GMatchInfo) match = NULL;
    guint count = 0;
    for (g_regex_match(link, get(page), 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), count++) {
        g_autofree char *name = g_match_info_fetch(match, 1),
                        *anchor = g_match_info_fetch(match, 2);
        const char *target = *name ? text_intern("%s/%s", folder, name) : page;
        if (!g_file_test(target, G_FILE_TEST_EXISTS))
            g_error("%s links to %s, which is missing", page, name);
        if (!text_is_empty(anchor) && !strstr(anchors_of(target), text_intern("\n%s\n", anchor)))
            g_error("%s links to %s#%s, which is no heading", page, name, anchor);
    }
    return count;
}

TEST(no_link_of_the_manual_is_broken)
{
    g_autoptr(GPtrArray) pages =
        text_split(sh("ls \"$SOURCE\"/*.md; find \"$SOURCE/docs\" -name '*.md'"), "\n");
    guint links = 0;
    ARRAY_FOREACH(const char, page, pages)
        links += check_links(page);
    g_assert_cmpuint(links, >, pages->len);
}

TEST(the_index_links_every_page)
{
    const char *index = sh("cat \"$SOURCE/docs/README.md\"");
    g_autoptr(GPtrArray) pages =
        text_split(sh("cd \"$SOURCE/docs\" && find * -name '*.md' ! -path README.md"), "\n");
    g_assert_cmpuint(pages->len, >, 1);
    ARRAY_FOREACH(const char, page, pages)
        assert_has(index, text_intern("](%s)", page));
}

TEST(every_page_that_the_code_names_exists)
{
    g_autoptr(GPtrArray) pages = text_split(
        sh("cd \"$SOURCE\" && grep -rhoE 'docs/[A-Za-z/-]+[.]md' src importers reports scripts"),
        "\n");
    g_assert_cmpuint(pages->len, >, 1);
    ARRAY_FOREACH(const char, page, pages)
        sh("ls \"$SOURCE/%s\"", page);
}
