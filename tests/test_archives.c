#include "support/support.h"

#include <archive.h>
#include <archive_entry.h>

static void put_sides(void)
{
    sh("mkdir head patched");
    for (int i = 1; i <= 3; i++) {
        put(text_intern("head/run%d.log", i), pgbench_summary("a.sql", 4, 1000 + i));
        put(text_intern("patched/run%d.log", i), pgbench_summary("a.sql", 4, 2000 + i));
    }
}

/* Writes TEXT to PATH as the member NAME. FALSE if this libarchive cannot. */
static gboolean pack(const char *path, int format, int filter, const char *name, const char *text)
{
    struct archive *archive = archive_write_new();
    gboolean can = archive_write_add_filter(archive, filter) == ARCHIVE_OK &&
                   archive_write_set_format(archive, format) == ARCHIVE_OK &&
                   archive_write_open_filename(archive, path) == ARCHIVE_OK;
    if (can) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, name);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)strlen(text));
        archive_write_header(archive, entry);
        archive_write_data(archive, text, strlen(text));
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return can;
}

TEST(every_packing_is_read_by_content_and_refused_when_cut)
{
    const int kinds[][2] = {{ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP},
                            {ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_ZSTD},
                            {ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_XZ},
                            {ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_XZ},
                            {ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (!pack("packed", kinds[i][0], kinds[i][1], "x.log", pgbench_summary("a.sql", 4, 1000)))
            continue;
        sh("rm -f pgverdict.db; head -c 150 packed >cut");
        tool("import -e x packed");
        assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'tps'"), "1");
        assert_has(tool_fails(2, "import -e x cut"), "cut: could not unpack");
    }
}

TEST(archives_name_variants_as_folders_do)
{
    put_sides();
    sh("tar cf - head | gzip >head.tar.gz; tar cf - patched | gzip >patched.tar.gz;"
       "tar cf all.tar head patched; tar cf nested.tar head.tar.gz patched.tar.gz");
    const char *commands[] = {"pgverdict compare head.tar.gz patched.tar.gz",
                              "pgverdict compare all.tar", "pgverdict compare nested.tar",
                              "gzip <all.tar | pgverdict compare -",
                              "pgverdict compare all.tar --pattern '{variant}/{run}.log'"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *out = sh("%s --format json", commands[i]);
        assert_near(json_number_at(out, "comparisons.0.baseline.median"), 1002, 1e-6);
        assert_near(json_number_at(out, "comparisons.0.candidate.median"), 2002, 1e-6);
    }
}

TEST(other_members_are_listed_and_hidden_ones_are_not)
{
    put_sides();
    sh("mkdir __MACOSX; echo hello | tee README head/.hidden >__MACOSX/x; tar cf a.tar ./head "
       "README __MACOSX");
    assert_has(shell("pgverdict import -e x a.tar").err,
               "skipped 1 file that holds no results: a.tar/README");
    assert_has(sql("SELECT name FROM source"), "a.tar/head/run1.log");
}

TEST(a_tar_that_stops_between_members_is_refused)
{
    pack("whole.tar", ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_NONE, "x.txt", "1.5\n2.5\n");
    sh("head -c 1024 whole.tar >cut.tar");
    assert_has(tool_fails(2, "import -e x cut.tar"), "cut.tar: could not unpack");
}

TEST(a_wrong_gzip_checksum_is_refused)
{
    sh("echo 1.5 | gzip >a; echo 2.5 | gzip >b; head -c $(($(wc -c <a) - 8)) a >bad; tail -c 8 b "
       ">>bad; cat a b >both");
    assert_has(tool_fails(2, "import -e x bad"), "checksum is wrong");
    tool("import -e x both");
}

TEST(nesting_and_expansion_are_limited)
{
    sh("echo 1 >0; for i in 1 2 3 4 5 6 7 8 9; do tar cf $i $((i - 1)); done");
    assert_has(tool_fails(2, "import -e x 9"), "nested more than 8 deep");
    sh("head -c 20000000 /dev/zero >.zeros; tar cf - .zeros | gzip >z;"
       "for i in a b c d e f g h i j; do cp z z$i; done; tar cf - z? | gzip >bomb");
    assert_has(tool_fails(2, "import -e x bomb"), "expands to more than");
}

TEST(twenty_layers_of_gzip_are_too_many)
{
    sh("printf 'variant,tps\\nhead,1\\n' >a.gz; for i in $(seq 20); do gzip <a.gz >b; mv b a.gz; "
       "done");
    assert_has(tool_fails(2, "import -e x a.gz"), "nested more than");
}
