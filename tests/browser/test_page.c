/* The page of a report, as a reviewer uses it in Chromium. */
#include "reports/document/html.h"
#include "tests/browser/browser.h"
#include "tests/support/support.h"

#define ROWS ".long tbody tr"
#define TITLE(number) ".long th:nth-child(" #number ") button"

/* Of 240 cases, the 60 with text lose a fifth. The columns are query, rows, type and work_mem. */
static void write_study(void)
{
    g_autoptr(GString) csv = g_string_new("type,work_mem,rows,query,variant,metric,unit,value\n");
    const char *const *types = WORDS("text", "int", "uuid", "numeric");
    const char *const *memories = WORDS("64kB", "8MB", "1GB");
    for (int i = 0; i < 240 * 6; i++) {
        int one = i / 6, run = i % 6 / 2, is_patched = i % 2;
        g_string_append_printf(csv, "%s,%s,%d,SELECT * FROM a_table ORDER BY %c,%s,time,ms,%g\n",
                               types[one % 4], memories[one / 4 % 3], (one / 12 % 10 + 1) * 500,
                               'a' + one / 120, is_patched ? "patched" : "head",
                               (100 + one + run * 0.11 + is_patched * 0.03) *
                                   (is_patched && one % 4 == 0 ? 1.2 : 1));
    }
    import_text(csv->str, "");
    put("x.html", tool("report -e x --format html"));
}

/* A page with one long table, whose second column starts with TEXTS and is otherwise empty. */
static void write_column(const char *title, const char *const *texts)
{
    g_autoptr(Document) document = document_new("x");
    Table *table = table_with_columns(WORDS("place", title));
    for (int row = 0; row < 30; row++) {
        table_add_number(table, row);
        table_add_text(table, *texts ? *texts++ : NULL);
    }
    document_add_table(document, table);
    g_autoptr(GString) page = g_string_new(NULL);
    html_write(page, document, "x");
    put("x.html", page->str);
}

static const char *column(int number)
{
    return browser_ask("$$('" ROWS "').map(row => row.cells[%d].textContent).filter(Boolean)",
                       number - 1);
}

static const char *filter(const char *text)
{
    browser_click(".filter input");
    browser_ask("$('.filter input').select()");
    browser_type(text);
    return browser_ask("$('.filter output').value");
}

static void go(const char *way)
{
    browser_ask("(addEventListener('popstate', () => console.info('moved'), {once: true}), "
                "history.%s())",
                way);
    browser_await("\"moved\"");
}

static const char *save_csv(void)
{
    g_autofree char *folder = g_get_current_dir();
    browser_send("Browser.setDownloadBehavior",
                 "{\"behavior\": \"allow\", \"downloadPath\": \"%s/saved\", "
                 "\"eventsEnabled\": true}",
                 folder);
    browser_click(".table:has(.long) + p button:last-child");
    browser_await("\"state\":\"completed\"");
    return sh("cat saved/*.csv");
}

TEST(the_filter_picks_what_where_picks)
{
    write_study();
    browser_open("x.html");
    for (const char *const *where =
             WORDS("type=text", "'rows>=1000' --where 'rows<2500'", "'work_mem>=8192kB'",
                   "type=int --where type=uuid --where work_mem=1GB", "verdict=regression,suspect",
                   "'query=SELECT * FROM a_table ORDER BY b'", "variant=patched", "rows=500");
         *where; where++) {
        const char *verdicts =
            json_at(tool("compare -e x --format json --where %s", *where), "comparisons.*.verdict");
        g_auto(GStrv) rows = g_strsplit(verdicts, " ", -1);
        assert_equal(filter(text_intern("--where %s", *where)),
                     text_intern("%u of 240 rows", g_strv_length(rows)));
    }
    assert_equal(filter("regression"), "60 of 240 rows");
    assert_equal(filter("No-regression uuid"), "60 of 240 rows");
    assert_equal(filter("rows>="), "240 of 240 rows");
    assert_equal(filter("( ["), "0 of 240 rows");
    assert_equal(filter("tpye=text"), "No table has \"tpye\".");

    tool("import -e y \"$SOURCE/sample-data/mails/distributed-writes.csv\"");
    put("y.html", tool("report -e y --format html"));
    browser_open("y.html");
    assert_equal(filter("node=node2 pairs<=2"), "2 of 12 rows");
    browser_close();
}

TEST(sorting_knows_units_and_factors)
{
    write_column("text", WORDS("2.7 s", "9 ms", "n/a", "14.0 min", "850 us"));
    browser_open("x.html");
    browser_click(TITLE(2));
    assert_equal(column(2), "850 us,9 ms,2.7 s,14.0 min,n/a");
    browser_click(TITLE(2));
    assert_equal(column(2), "n/a,14.0 min,2.7 s,9 ms,850 us");
    assert_equal(browser_ask("$('" ROWS "').cells[1].textContent"), "n/a");
    browser_click(TITLE(2));
    assert_equal(column(2), "2.7 s,9 ms,n/a,14.0 min,850 us");

    static const char *const sorted[][5] = {
        {"206x faster", "3.5x lower", "-40.1%", "+150.0%", "12.0x slower"},
        {"190x .. 220x faster", "4.0x .. 5.0x faster", "-42.8 ..  -6.7", "+1.0 .. +9.0",
         "3.0x .. 4.0x slower"},
        {"512 B", "64kB", "8MB", "1.50 GB", "1TB"},
        {"9.6.1", "10beta1", "12", "q2", "q10"}};
    for (size_t i = 0; i < G_N_ELEMENTS(sorted); i++) {
        const char *const *texts = sorted[i];
        write_column("text", WORDS(texts[3], texts[1], texts[4], texts[0], texts[2]));
        browser_open("x.html#table-1.up=text");
        assert_equal(column(2), text_intern("%s,%s,%s,%s,%s", texts[0], texts[1], texts[2],
                                            texts[3], texts[4]));
    }
    write_column("release", WORDS("17.10", "9.6", "18", "17.1", "17.9"));
    browser_open("x.html#table-1.up=release&filter=release>17.1");
    assert_equal(column(2), "17.9,17.10,18");
    browser_close();
}

TEST(the_address_holds_the_view)
{
    write_study();
    browser_open("x.html");
    const char *whole = column(2);
    filter("type=");
    browser_type("text");
    const char *filtered = column(2);
    browser_click(TITLE(2));
    browser_click(TITLE(2));
    const char *sorted = column(2), *fragment = browser_ask("location.hash");
    g_assert_true(g_str_has_prefix(sorted, "5000,5000"));
    go("back");
    go("back");
    assert_equal(column(2), filtered);
    go("back");
    assert_equal(column(2), whole);
    assert_equal(browser_ask("$('.filter input').value"), "");
    go("forward");
    assert_equal(column(2), filtered);
    browser_ask("location.hash = 'table-1'");
    assert_equal(column(2), filtered);

    browser_open(text_intern("x.html%s", fragment));
    assert_equal(column(2), sorted);
    assert_equal(browser_ask("$('.filter input').value"), "type=text");
    browser_open("x.html#table-2.up=gone&table-99.down=rows&filter=");
    assert_equal(column(2), whole);
    browser_close();
}

TEST(the_keyboard_sorts_opens_and_moves_on)
{
    write_study();
    browser_open("x.html");
    browser_ask("$('" TITLE(1) "').focus()");
    browser_press_tab();
    browser_press_enter();
    assert_equal(browser_ask("$('[aria-sort=ascending]').textContent"), "rows");
    for (int title = 2; title <= 9; title++)
        browser_press_tab();
    browser_press_enter();
    assert_equal(browser_ask("document.activeElement.ariaExpanded"), "true");
    assert_has(browser_ask("$('.opened').innerText"), "Runs of head, in ms 101.0 101.1 101.2");
    browser_press_enter();
    assert_equal(browser_ask("$('.opened')"), "null");
    browser_close();
}

TEST(a_row_opens_to_its_runs_findings_and_plans)
{
    sh("sh \"$SOURCE/tests/inputs/query_runs.sh\"");
    tool("import -e x --pattern '{variant}_{run}.json' head_* patched_*");
    put("x.html", tool("report -e x --format html"));
    browser_open("x.html#filter=query%3Dreplanned");
    browser_click(".opens td:last-child");
    const char *opened = browser_ask("$('.opened').innerText");
    for (const char *const *part = WORDS("Runs of patched", "plan-changed", "Plan of head",
                                         "Plan of patched", "Index Scan", "<script>");
         *part; part++)
        assert_has(opened, *part);
    assert_equal(browser_ask("$$('.opened script').length"), "0");
    browser_close();
}

TEST(every_row_that_matches_is_saved_as_csv)
{
    write_study();
    browser_open("x.html#filter=work_mem>=8MB&table-2.down=rows");
    assert_equal(browser_ask("$$('" ROWS "').length"), "100");
    put("saved.csv", save_csv());
    assert_equal(sh("grep -c . saved.csv; grep -c ',8MB,' saved.csv"), "161\n80\n");
    assert_has(sh("head -n 2 saved.csv"), "verdict\npatched,time,SELECT * FROM a_table ORDER BY "
                                          "a,5000,int,8MB,213.1,213.1,+0.0%,");
    browser_click(".table:has(.long) + p button");
    assert_equal(browser_ask("$$('" ROWS "').length"), "160");

    sh("rm -r saved");
    write_column("text", WORDS("=1+1", "a, \"b\"", "-4.5", "@x"));
    browser_open("x.html#filter=place<4");
    assert_equal(save_csv(), "place,text\n0,'=1+1\n1,\"a, \"\"b\"\"\"\n2,-4.5\n3,'@x\n");
    browser_close();
}

/* Whether the element is what one sees at both of its ends. */
static void assert_in_view(const char *element)
{
    assert_equal(
        browser_ask("(cell => (box => [box.left + 2, box.right - 2].map(x => cell.contains("
                    "document.elementFromPoint(x, box.top + box.height / 2))))"
                    "(cell.getBoundingClientRect()))(%s)",
                    element),
        "true,true");
}

static void assert_outcome_in_view(gboolean with_titles)
{
    browser_ask("$$('" ROWS "')[70].scrollIntoView({block: 'center'})");
    for (int cell = 6; cell < 9; cell++) {
        assert_in_view(text_intern("$$('" ROWS "')[70].cells[%d]", cell));
        if (with_titles)
            assert_in_view(text_intern("$$('.long th')[%d]", cell));
    }
    assert_equal(browser_ask("(page => page.scrollWidth - page.clientWidth)"
                             "(document.documentElement)"),
                 "0");
}

TEST(the_outcome_and_the_titles_stay_in_view)
{
    static const int widths[] = {1920, 1280, 1024, 768, 360};
    write_study();
    browser_open("x.html");
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        browser_resize(widths[i], 740);
        assert_outcome_in_view(TRUE);
    }
    browser_send("Emulation.setEmulatedMedia", "{\"media\": \"print\"}");
    browser_resize(700, 1000);
    assert_outcome_in_view(FALSE);
    browser_close();
}

TEST(it_follows_dark_mode_and_needs_no_script)
{
    const char *paper = "getComputedStyle(document.body).backgroundColor";
    write_study();
    browser_open("x.html");
    assert_equal(browser_ask("%s", paper), "rgb(255, 255, 255)");
    for (const char *const *media = WORDS("screen", "print"); *media; media++) {
        browser_send("Emulation.setEmulatedMedia",
                     "{\"media\": \"%s\", \"features\": [{\"name\": \"prefers-color-scheme\", "
                     "\"value\": \"dark\"}]}",
                     *media);
        assert_equal(browser_ask("%s", paper),
                     text_equal(*media, "print") ? "rgb(255, 255, 255)" : "rgb(23, 23, 23)");
    }
    browser_send("Emulation.setEmulatedMedia", "{\"media\": \"screen\"}");

    /* Some hosts and mail programs drop the scripts, though the browser would run them. */
    put("dropped.html", sh("sed '/<script id=/,/<\\/script>/d' x.html"));
    for (const char *const *page = WORDS("dropped.html", "x.html"); *page; page++) {
        browser_open(*page);
        assert_equal(browser_ask("$('.filter')"), "null");
        assert_equal(browser_ask("$$('" ROWS "').filter(row => row.offsetHeight).length"), "240");
        assert_outcome_in_view(TRUE);
        browser_send("Emulation.setScriptExecutionDisabled", "{\"value\": true}");
    }
    browser_close();
}
