/* A site in Chromium: from a folder, at a phone's width and by keyboard. */
#include "tests/browser/browser.h"
#include "tests/support/support.h"

static void write_site(void)
{
    sh("sh \"$SOURCE/tests/inputs/nights.sh\" 1 26 >nights.csv");
    tool("import -e nightly nights.csv");
    tool("import -e sweep@v1 \"$SOURCE/sample-data/mails/distributed-writes.csv\"");
    tool("site -o some/prefix");
}

static void follow_by_keyboard(const char *text)
{
    for (int presses = 0; !text_equal(browser_ask("document.activeElement.textContent"), text);
         presses++) {
        g_assert_cmpint(presses, <, 40);
        browser_press_tab();
    }
    browser_forget_events();
    browser_press_enter();
    browser_await("\"name\":\"load\"");
}

TEST(the_keyboard_goes_from_the_index_to_a_series_and_back)
{
    write_site();
    browser_open("some/prefix/index.html");
    follow_by_keyboard("tps, clients=4");
    assert_equal(browser_ask("$('h1').textContent"), "TPS with clients=4");
    follow_by_keyboard("n13");
    assert_has(browser_ask("document.body.innerText"), "Alarms regression: TPS with clients=4 is ");
    follow_by_keyboard("nightly");

    /* The shared script and style have loaded, and a link outlives the filter. */
    browser_click(".filter input");
    browser_type("c0ffee07");
    assert_equal(browser_ask("$('.filter output').value"), "1 of 26 rows");
    assert_equal(browser_ask("getComputedStyle($('.filter')).position"), "sticky");
    follow_by_keyboard("n7");
    follow_by_keyboard("Benchmark results");
    assert_has(browser_ask("location.pathname"), "/some/prefix/index.html");
    browser_close();
}

#define LABELS                                                                                     \
    "$$('figure text').map(text => text.getBoundingClientRect()).filter(box => box.width)"

static void assert_legible(void)
{
    assert_equal(
        browser_ask("(page => page.scrollWidth - page.clientWidth)(document.documentElement)"),
        "0");
    assert_equal(browser_ask(LABELS ".filter(box => box.height < 11).length"), "0");
}

static void assert_chart_in_view(void)
{
    assert_equal(browser_ask(LABELS ".length > 5"), "true");
    assert_equal(
        browser_ask(LABELS ".filter(box => box.left < 0 || box.right > innerWidth).length"), "0");
    assert_equal(browser_ask(LABELS
                             ".filter((a, i, all) => all.slice(0, i).some(b => a.left < b.right && "
                             "b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length"),
                 "0");
    assert_equal(browser_ask("$('.points').getBoundingClientRect().width > 200"), "true");
}

TEST(every_kind_of_page_is_legible_at_any_width)
{
    static const int widths[] = {320, 768, 1280};
    write_site();
    const char *series = sh("cd some/prefix; printf %%s experiments/nightly/series/tps-4--*");
    for (const char *const *page = WORDS("index.html", "experiments/sweep/revisions/v1.html",
                                         "experiments/nightly/index.html",
                                         "experiments/nightly/revisions/n13.html", series);
         *page; page++) {
        browser_open(text_intern("some/prefix/%s", *page));
        for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
            browser_resize(widths[i], 740);
            assert_legible();
            if (strstr(*page, "nightly"))
                assert_chart_in_view();
            assert_equal(
                browser_ask("$$('.folds td').filter(cell => cell.getBoundingClientRect().right > "
                            "innerWidth).length"),
                "0");
        }
    }
    browser_close();
}

TEST(the_charts_of_a_report_stay_legible_on_a_phone)
{
    write_site();
    put("x.html", tool("report -e sweep --format html"));
    browser_open("x.html");
    browser_resize(360, 740);
    assert_equal(browser_ask(LABELS ".length > 5"), "true");
    assert_legible();
    browser_close();
}
