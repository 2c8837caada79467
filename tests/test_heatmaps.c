/* Heat maps: what they show, and that it can be read. */
#include "reports/charts/drawing.h"
#include "tests/support/support.h"

enum { TEXT_HEIGHT = 16 };

typedef struct {
    int left, right, y;
    const char *text;
} Placed;

/* All cases take 100 ms before and 90 ms after, but for the first, which then takes LONGEST. */
static void import_grid(int rows, int columns, int repeats, int longest)
{
    g_autoptr(GString) csv = g_string_new("name,width,repeat,variant,metric,unit,value\n");
    for (int i = 0; i < rows * columns * repeats; i++)
        for (int side = 0; side < 2; side++)
            g_string_append_printf(csv, "WIDE_NAME_%d,%d000000,r%d,%s,time,ms,%d\n", i % rows,
                                   i / rows % columns + 1, i / rows / columns,
                                   side ? "patched" : "head",
                                   !side ? 100
                                   : i   ? 90
                                         : longest);
    import_text(csv->str, "");
}

static GArray *read_texts(const char *path)
{
    GArray *texts = g_array_new(FALSE, FALSE, sizeof(Placed));
    g_autoptr(GRegex) regex = g_regex_new("set label \"(.*)\" at (\\d+),(\\d+) (\\w+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, get(path), 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        int width = charts_pixels(parts[1]);
        int left = (int)g_ascii_strtoll(parts[2], NULL, 10) -
                   width * text_find_word(parts[4], WORDS("left", "center", "right")) / 2;
        Placed placed = {left, left + width, (int)g_ascii_strtoll(parts[3], NULL, 10),
                         text_intern_string(parts[1])};
        g_array_append_val(texts, placed);
    }
    return texts;
}

static const Placed *find(const GArray *texts, const char *start)
{
    for (guint i = 0; i < texts->len; i++)
        if (text_after(g_array_index(texts, Placed, i).text, start))
            return &g_array_index(texts, Placed, i);
    g_error("no text starts with \"%s\"", start);
}

/* Returns the number of its cells that say -10.0. */
static int assert_readable(const char *path)
{
    char *rest;
    gint64 width = g_ascii_strtoll(text_after_first(get(path), "pngcairo size "), &rest, 10);
    g_assert_cmpint(width, <=, 1600);
    g_assert_cmpint(g_ascii_strtoll(rest + 1, NULL, 10), <=, 940);
    g_autoptr(GArray) texts = read_texts(path);
    int cells = 0;
    for (guint i = 0; i < texts->len; i++) {
        const Placed *one = &g_array_index(texts, Placed, i);
        g_assert_true(one->left >= 0 && one->right <= width);
        cells += text_after(one->text, "-10.0") != NULL;
        for (guint k = 0; k < i; k++) {
            const Placed *other = &g_array_index(texts, Placed, k);
            if (ABS(one->y - other->y) < TEXT_HEIGHT && one->left < other->right &&
                other->left < one->right)
                g_error("\"%s\" overlaps \"%s\"", one->text, other->text);
        }
    }
    return cells;
}

TEST(the_worst_case_stands_beside_the_mean_under_the_key)
{
    import_grid(3, 4, 20, 20600);
    tool("plot heatmap -e x --pivot name/width -o c.svg");
    assert_readable("c.gp");
    g_autoptr(GArray) texts = read_texts("c.gp");
    const Placed *mean = find(texts, "+18.1"), *worst = find(texts, "206x slower");
    g_assert_cmpint(mean->y, ==, worst->y);
    g_assert_cmpint(mean->right, <, find(texts, "worst case")->left);
    g_assert_cmpint(worst->left, >, find(texts, "worst case")->left);
    g_assert_cmpint(find(texts, "better")->right, <, find(texts, "worse")->left);
    g_assert_cmpint(find(texts, "worse")->y, <, find(texts, "Rows: name")->y);
    g_assert_cmpint(find(texts, "Rows: name")->y, <, find(texts, "mean")->y);
}

TEST(cells_of_one_case_are_drawn_once)
{
    import_grid(3, 4, 1, 90);
    tool("plot heatmap -e x -o c.svg");
    g_assert_cmpint(assert_readable("c.gp"), ==, 12);
    assert_lacks(get("c.gp"), "worst");
}

TEST(a_large_study_fits_one_screen)
{
    import_grid(30, 11, 3, 900000);
    assert_equal(tool("plot heatmap -e x -o c.svg"), "c.gp\nc.svg\n");
    assert_readable("c.gp");
}

TEST(axes_that_were_asked_for_go_on_in_further_pictures)
{
    import_grid(3, 40, 1, 90);
    tool("plot heatmap -e x --pivot name/width -o c.svg");
    assert_has(get("c-3.svg"), "part 3 of 3");
    g_assert_cmpint(
        assert_readable("c-1.gp") + assert_readable("c-2.gp") + assert_readable("c-3.gp"), ==, 120);
}

TEST(a_grid_in_text_has_factors_from_threefold)
{
    import_text("a,b,variant,metric,value\n1,1,head,time,206ms\n1,1,fix,time,1ms\n"
                "1,2,head,time,1ms\n1,2,fix,time,4ms\n2,1,head,time,2ms\n2,1,fix,time,1ms\n",
                "");
    const char *grid = tool("compare -e x --pivot a/b");
    assert_has(grid, "206x faster? 4.0x slower?");
    assert_has(grid, "-50.0?");
}
