/* How a suite's values and times are read. */
#include "run/postgres/float_round.h"
#include "tests/support/support.h"

static void assert_rounds_as_strtod(const char *text, int bits)
{
    int exponent = 0;
    double fraction = frexp(g_ascii_strtod(text, NULL), &exponent);
    double wanted = ldexp(round(ldexp(fraction, bits)), exponent - bits) + 0.0;
    /* In a row, the next field follows at once. */
    g_autofree char *followed = g_strconcat(text, "7", NULL);
    double found = float_round_text(followed, (int)strlen(text), bits);
    g_assert_cmpmem(&found, sizeof found, &wanted, sizeof wanted);
}

TEST(a_float_is_rounded_as_if_it_had_been_read_exactly)
{
    for (const char *const *text = WORDS("", "0", "-0", "NaN", "-Infinity", "1e-310", "1.5e+300",
                                         "134217729", "0.99999999999", "123456789012345678901");
         *text; text++)
        assert_rounds_as_strtod(*text, 27);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        int bits = i % 2 ? 27 : 10;
        double half_way = ldexp(g_rand_int_range(random, 1 << (bits - 1), 1 << bits) + 0.5,
                                g_rand_int_range(random, -4, 30) - bits);
        double values[] = {half_way, nextafter(half_way, 0), -nextafter(half_way, INFINITY),
                           half_way * g_rand_double(random)};
        for (size_t k = 0; k < G_N_ELEMENTS(values); k++) {
            char text[G_ASCII_DTOSTR_BUF_SIZE];
            assert_rounds_as_strtod(g_ascii_dtostr(text, sizeof text, values[k]), bits);
        }
    }
}

static const char *suite_with(const char *starved)
{
    return text_intern("{\"pgverdict_queries\": 1, \"queries\": [{\"query\": \"q\", "
                       "\"milliseconds\": [10.1, 30.3, 20], \"starved_milliseconds\": %s}]}",
                       starved);
}

TEST(each_time_is_taken_less_its_own_wait)
{
    import_text(suite_with("[0, 19.1, 0.5]"), "");
    assert_equal(stored("time"), "11.2");
}

TEST(a_wait_must_be_a_part_of_its_time)
{
    for (const char *const *starved = WORDS("[0, 0]", "[11, 0, 0]", "[-1, 0, 0]", "3"); *starved;
         starved++) {
        put("bad.json", suite_with(*starved));
        assert_has(tool_fails(2, "import -e x bad.json"), "a part of each");
    }
}
