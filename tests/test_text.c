#include "base/date.h"
#include "base/file.h"
#include "base/json.h"
#include "base/number.h"
#include "base/quantity.h"
#include "base/reader.h"
#include "base/regex.h"
#include "model/labels.h"
#include "model/names.h"
#include "tests/support/support.h"

TEST(numbers_read_as_strtod_reads_them)
{
    GRand *random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 20000; trial++) {
        char text[64];
        g_snprintf(text, sizeof text, "%.*f", g_rand_int_range(random, 0, 14),
                   g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -3, 12)));
        double value = 0, again = 0;
        g_assert_true(number_parse(text, &value) && number_parse(number_exact(value).text, &again));
        g_assert_true(value == g_ascii_strtod(text, NULL) && again == value);
    }
    g_rand_free(random);
    for (const char *const *bad = WORDS("", "-", ".", "1e999", "nan", "inf", "0x10", "1 2"); *bad;
         bad++)
        g_assert_false(number_parse(*bad, &(double){0}));
}

TEST(short_numbers_are_written_as_printf_writes_them)
{
    GRand *random = g_rand_new_with_seed(3);
    for (int trial = 0; trial < 20000; trial++) {
        char text[64];
        g_snprintf(text, sizeof text, "%.*g", g_rand_int_range(random, 1, 16),
                   g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -6, 18)));
        double value = g_ascii_strtod(text, NULL);
        g_snprintf(text, sizeof text, "%.15g", value);
        assert_equal(number_exact(value).text, text);
    }
    g_rand_free(random);
}

static void assert_written_as_by_printf(double value)
{
    char text[64];
    int digits = 15;
    do
        g_snprintf(text, sizeof text, "%.*g", digits++, value);
    while (g_ascii_strtod(text, NULL) != value);
    assert_equal(number_exact(value).text, text);
}

TEST(long_numbers_get_the_fewest_digits_of_printf_that_read_back)
{
    GRand *random = g_rand_new_with_seed(4);
    for (int trial = 0; trial < 20000; trial++) {
        assert_written_as_by_printf(ldexp(g_rand_double_range(random, -1, 1), trial % 80 - 20));
        /* Few binary places can put a number halfway between two of its roundings. */
        assert_written_as_by_printf(ldexp(floor(ldexp(g_rand_double(random), 53)), -(trial % 12)));
    }
    g_rand_free(random);
    for (int power = -20; power < 60; power++)
        for (int base = 2; base <= 10; base += 8) {
            assert_written_as_by_printf(pow(base, power));
            assert_written_as_by_printf(nextafter(pow(base, power), 0));
            assert_written_as_by_printf(nextafter(pow(base, power), INFINITY));
        }
    assert_written_as_by_printf(0.0);
    assert_written_as_by_printf(-0.0);
    assert_equal(number_whole(G_MININT64).text, "-9223372036854775808");
}

TEST(json_is_written_as_jansson_writes_it_but_for_digits_and_controls)
{
    g_autoptr(json_t) value = json_loads(
        "{\"a\\\"\": [1, -2.5, 3.0, true, false, null, [], {}, [{\"\": {\"b\": []}}]], "
        "\"c\": \"\\\\ / \\b\\f\\n\\r\\t \\u0000\\u001b \\u00a0\\u00e9 \\ud83d\\ude00\"}",
        JSON_ALLOW_NUL, NULL);
    g_autofree char *compact = json_dumps(value, JSON_COMPACT),
                    *indented = json_dumps(value, JSON_INDENT(2));
    g_autoptr(GString) text = g_string_new(NULL);
    json_append_compact(text, value);
    assert_equal(text->str, compact);
    json_append(g_string_truncate(text, 0), value);
    assert_equal(g_strchomp(text->str), indented);

    g_autoptr(json_t) odd = json_pack("[f, f, s]", 0.1, 1e-7, "\x7f\xc2\x9b");
    json_append_compact(g_string_truncate(text, 0), odd);
    assert_equal(text->str, "[0.1,1e-07,\"\\u007F\\u009B\"]");
}

TEST(typed_quantities)
{
    static const struct {
        const char *text;
        char mark;
        double value;
    } good[] = {
        {"2min 42sec 579ms", '.', 162579},
        {"19min 28s", '.', 1168000},
        {"1h2m3s", '.', 3723000},
        {"13:57.901", '.', 837901},
        {"01:00:05", '.', 3605000},
        {"250 µs", '.', 0.25},
        {"12,345.6", '.', 12345.6},
        {"12.345,6", ',', 12345.6},
        {"12 345,6", ',', 12345.6},
        {"1'234.5", '.', 1234.5},
        {"1,5E+03", ',', 1500},
        {"−3.5", '.', -3.5},
        {"7991.718 ms (00:07.992)", '.', 7991.718},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        Quantity quantity = quantity_parse(good[i].text, good[i].mark);
        assert_equal(quantity.problem, NULL);
        assert_near(quantity.value, good[i].value, 1e-12);
    }
    for (const char *const *bad =
             WORDS("2min 33sec 477min", "12:30", "1,23", "12 34", "1.2.3", "5 s 3", "x");
         *bad; bad++)
        g_assert_nonnull(quantity_parse(*bad, '.').problem);
}

TEST(dates)
{
    assert_equal(date_parse("2025/7/9"), "2025-07-09");
    assert_equal(date_parse("9 July 2025"), "2025-07-09");
    assert_equal(date_parse("7/13/2025"), "2025-07-13");
    assert_equal(date_parse("2025-07-09 01:30:00 +0200"), "2025-07-08T23:30:00Z");
    assert_equal(date_parse("0987-07-09 1:30 pm"), "0987-07-09T13:30:00Z");
    assert_equal(date_parse("25/7/9"), NULL);
    assert_equal(date_parse("01/02/2025"), NULL);
    assert_equal(date_parse("2025-02-30"), NULL);
}

TEST(file_errors_give_the_systems_reason)
{
    GError *errors[4] = {NULL};
    g_assert_null(file_read("no: such", NULL, &errors[0]));
    g_assert_null(file_read(".", NULL, &errors[1]));
    g_assert_null(file_list("/dev/null", &errors[2]));
    g_assert_false(file_write("no/such", "", -1, &errors[3]));
    assert_equal(errors[0]->message, "could not read \"no: such\": No such file or directory");
    assert_equal(errors[1]->message, "could not read \".\": Is a directory");
    assert_equal(errors[2]->message, "could not read folder \"/dev/null\": Not a directory");
    assert_equal(errors[3]->message, "could not write \"no/such\": No such file or directory");
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++)
        g_error_free(errors[i]);
}

TEST(natural_order)
{
    const char *const *sorted = WORDS("-15", "-7", "0", "9.6", "10", "a", "run2", "run10");
    for (int i = 0; sorted[i + 1]; i++)
        g_assert_true(text_compare_naturally(sorted[i], sorted[i + 1]) < 0 &&
                      text_compare_naturally(sorted[i + 1], sorted[i]) > 0);
}

TEST(run_numbers)
{
    for (const char *const *name = WORDS("head_1", "head-run2", "head.3", "run4_head", "head (5)");
         *name; name++)
        assert_equal(name_without_run_number(*name, NULL), "head");
    for (const char *const *name = WORDS("v47", "pg9.6", "head_c8"); *name; name++)
        assert_equal(name_without_run_number(*name, NULL), *name);
}

TEST(equal_labels_are_one_pointer)
{
    const Labels *both = labels_with(labels_with(NULL, "b", "2"), "a", "1");
    g_assert_true(both == labels_merge(labels_with(NULL, "a", "0"),
                                       labels_with(labels_with(NULL, "a", "1"), "b", "2")));
    assert_equal(labels_text(both), "a=1, b=2");
    assert_equal(labels_text(labels_except(both, labels_with(NULL, "a", "1"))), "b=2");
    g_assert_null(labels_common(both, labels_with(NULL, "a", "2")));
}

static const char *as_read(const char *bytes, gsize length)
{
    g_autoptr(Stream) stream = stream_open_memory("memory", bytes, length);
    g_autoptr(Reader) reader = reader_new(stream, NULL, NULL);
    return text_intern_string(reader_rest(reader, &length));
}

#define AS_READ(literal) as_read(literal, sizeof(literal) - 1)

TEST(text_however_it_was_saved)
{
    assert_equal(AS_READ("\xef\xbb\xbfx\r\ny"), "x\ny\n");
    assert_equal(AS_READ("x\ry\r"), "x\ny\n");
    assert_equal(AS_READ("\xff\xfex\0\r\0\n\0\xe9\0"), "x\né\n");
    assert_equal(AS_READ("\xfe\xff\0x\0\n\0y"), "x\ny\n");
    assert_equal(AS_READ("e\xcc\x81\n"), "é\n");
    assert_equal(AS_READ("\x96\x80\n"), "–€\n");
    g_assert_true(g_utf8_validate(AS_READ("\x81\x96\xff\n"), -1, NULL));
    assert_equal(AS_READ("5 \xb5s\n"), "5 µs\n");
    assert_equal(AS_READ("5 \xb5s\n6 µs\n"), "5 µs\n6 µs\n");
    assert_equal(AS_READ("\x1b[1mx\x1b[0m\xc2\xa0y\n"), "x y\n");
}

TEST(damaged_utf16_is_refused)
{
    sh("printf '\\377\\3761\\000\\n\\000\\000\\3302\\000\\n\\000' >damaged.txt");
    assert_has(tool_fails(2, "import -e x damaged.txt"),
               "damaged.txt: it starts as UTF-16LE, but is damaged");
}

TEST(lines_survive_block_boundaries)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 1; i <= 100000; i++)
        g_string_append_printf(text, "é%d\r\n", i);
    gsize length;
    g_autofree char *wide = g_convert(text->str, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
    g_autoptr(Stream) stream = stream_open_memory("memory", wide, length);
    g_autoptr(Reader) reader = reader_new(stream, NULL, NULL);
    for (const char *line; (line = reader_line(reader));) {
        g_autofree char *wanted = g_strdup_printf("é%d", reader_line_number(reader));
        assert_equal(line, wanted);
    }
    g_assert_cmpint(reader_line_number(reader), ==, 100000);
}

/* Each is tried often enough to be matched both before and after it becomes machine code. */
TEST(patterns_mean_what_they_mean_to_glib)
{
    g_autofree char *long_line = g_strnfill(100000, 'a');
    const char *texts[] = {"", "Été 12", "a\r\nb\r\n", "x ;; ", "ab\xff", "²٣ ab", long_line};
    const char *patterns[] = {"^é\\w+", "(?m)^b$", "[\\s;]*$|\\s+", "\\b",
                              "b*",     "\\d",     "^(?:(a)|b)*$"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        const GRegex *regex = text_caseless_regex(patterns[i]);
        for (int round = 0; round < 30; round++)
            for (size_t k = 0; k < G_N_ELEMENTS(texts); k++) {
                /* GLib is slow to replace in the long line, which only the last pattern needs. */
                if (texts[k] == long_line && (i + 1 < G_N_ELEMENTS(patterns) || round % 29))
                    continue;
                g_assert_cmpint(text_says(texts[k], patterns[i]), ==,
                                g_regex_match(regex, texts[k], 0, NULL));
                g_autofree char *ours = text_without(texts[k], patterns[i]);
                g_autofree char *theirs =
                    g_regex_replace_literal(regex, texts[k], -1, 0, "", 0, NULL);
                g_assert_cmpstr(ours, ==, theirs);
            }
    }
}

TEST(a_group_that_takes_no_part_is_empty)
{
    for (int round = 0; round < 200; round++) {
        g_auto(GStrv) all = regex_groups("x a1!", "(a)?(\\d)(!)?");
        g_auto(GStrv) middle = regex_groups("x A1", "(a)?(\\d)(!)?");
        g_assert_true(g_strv_equal((const char *const *)all, WORDS("a1!", "a", "1", "!")));
        g_assert_true(g_strv_equal((const char *const *)middle, WORDS("1", "", "1", "")));
    }
}
