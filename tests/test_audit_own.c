/* Our own mails pass the audit, and no edit of one figure, verdict or direction does. */
#include "audit/audit.h"
#include "tests/support/support.h"

enum { EDITS_A_MAIL = 60 };

typedef struct {
    const char *metric;
    int cases, variants, nodes, runs;
    gboolean has_crashes;
    const char *options;
} Shape;

static const char *write_mail(GRand *random, Shape shape)
{
    static const double effects[] = {1, 1, 0.8, 0.93, 1.25, 0.97, 14};
    g_autoptr(GString) table = g_string_new("clients,variant,round,node,status,metric,value\n");
    for (int c = 0; c < shape.cases * shape.nodes; c++) {
        double noise = g_rand_boolean(random) ? 0.004 : 0.06;
        for (int v = 0; v < shape.variants; v++) {
            double level = 1000 * (c + 1) *
                           (v ? effects[g_rand_int_range(random, 0, G_N_ELEMENTS(effects))] : 1);
            for (int r = 1; r <= shape.runs; r++) {
                gboolean crashes = shape.has_crashes && c == 0 && v == 1 && r > 3;
                g_string_append_printf(table, "%d,%s,%d,%s,", 1 + 3 * (c / shape.nodes),
                                       WORDS("head", "patched", "other")[v], r,
                                       shape.nodes == 1 ? "" : WORDS("pub", "sub")[c % 2]);
                if (crashes)
                    g_string_append(table, "failed,,\n");
                else
                    g_string_append_printf(table, "ok,%s,%.3f\n", shape.metric,
                                           level *
                                               (1 + g_rand_double_range(random, -noise, noise)));
            }
        }
    }
    import_text(table->str, "");
    return shell("pgverdict report -e x %s", shape.options ? shape.options : "").out;
}

static Audit *audit_of(const char *mail)
{
    return audit_new("mail", mail, &(ImportOptions){0}, DEFAULT_CRITERIA, NULL);
}

/* A number changes in its first digit, since rounding hides a change in the last. */
static const char *edited_word(GRand *random, const char *word)
{
    static const char *const verdicts[] = {"regression", "no-regression", "improvement", "invalid",
                                           "suspect",    "inconclusive",  "too-few-runs"};
    const char *const *opposites =
        WORDS("higher", "lower", "longer", "shorter", "worst", "best", "faster", "slower", "loss",
              "gain", "-", "+", "no regression", "a regression");
    int opposite = text_find_word(word, opposites);
    if (opposite >= 0)
        return opposites[opposite ^ 1];
    if (g_ascii_isdigit(*word))
        return text_intern("%d%s", (*word - '0' + 3) % 9 + 1, word + 1);
    const char *other = verdicts[g_rand_int_range(random, 0, G_N_ELEMENTS(verdicts))];
    return text_equal(other, word) ? "unchanged" : other;
}

/* Not single runs, the marks of footnotes, or the labels of a mail that has no runs. */
static GArray *find_claims(const char *mail)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(int[2]));
    g_autoptr(GRegex) regex =
        g_regex_new("^(?:[| ]*\\d+ *\\|[ \\d.|]+|[ \\d.]+|.*run 1.*(?:\\n.+)+)$(*SKIP)(*FAIL)|"
                    "(?:\\([\\d,]+\\)|^\\| *\\d+ *\\|(?![\\s\\S]*Detailed results))(*SKIP)(*FAIL)|"
                    "(?<![\\w.])\\d[\\d.]*|(?<![\\w-])[-+](?=\\d*[1-9]|0\\.[3-9])|"
                    "\\b(?:higher|lower|longer|shorter|faster|slower|worst|best|loss|no.regression|"
                    "regression|improvement|"
                    "invalid|suspect|inconclusive|too-few-runs)\\b",
                    G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, mail, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int place[2];
        g_match_info_fetch_pos(match, 0, &place[0], &place[1]);
        g_array_append_val(places, place);
    }
    return places;
}

static gboolean lists_line(const Audit *audit, int line)
{
    for (guint i = 0; i < audit->unchecked->len; i++)
        if (g_array_index(audit->unchecked, int, i) == line)
            return TRUE;
    return FALSE;
}

/* Returns how many of the edits gave a finding. */
static int try_edits(GRand *random, const char *mail)
{
    g_autoptr(Audit) original = audit_of(mail);
    if (original->findings->len) {
        const AuditFinding *first = &g_array_index(original->findings, AuditFinding, 0);
        g_error("%s\nline %d: %s", mail, first->line, first->message);
    }
    g_autoptr(GArray) places = find_claims(mail);
    int found = 0;
    for (int i = 0; i < EDITS_A_MAIL; i++) {
        const int *place =
            (const int *)places->data + 2L * g_rand_int_range(random, 0, (int)places->len);
        const char *word = text_intern_span(mail + place[0], place[1] - place[0]),
                   *other = edited_word(random, word);
        g_autofree char *edited =
            g_strdup_printf("%.*s%s%s", place[0], mail, other, mail + place[1]);
        int line = 1;
        for (int at = 0; at < place[0]; at++)
            line += mail[at] == '\n';
        g_autoptr(Audit) audit = audit_of(edited);
        found += audit && audit->findings->len;
        if (audit && !audit->findings->len && !lists_line(audit, line) &&
            audit->unchecked->len <= original->unchecked->len)
            g_error("%s\nline %d: \"%s\" passes for \"%s\"", mail, line, other, word);
    }
    return found;
}

TEST(any_one_edit_is_found_or_listed)
{
    static const Shape shapes[] = {
        {"tps", 3, 2, 1, 5},
        {"latency", 2, 2, 2, 3},
        {"tps", 2, 3, 1, 9},
        {"tps", 10, 2, 1, 4},
        {"time", 3, 3, 1, 1},
        {"tps", 3, 2, 1, 6, .has_crashes = TRUE},
        {"latency", 3, 2, 1, 5, .options = "--short"},
        {"tps", 3, 2, 2, 5, .options = "--format text"},
        {"tps", 3, 2, 1, 5, .options = "--width 44"},
        {"tps", 60, 2, 1, 3},
    };
    const char *seed = g_getenv("TEST_SEED");
    g_autoptr(GRand) random =
        g_rand_new_with_seed(seed ? (guint32)g_ascii_strtoull(seed, NULL, 10) : 1);
    int found = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        const char *mail = write_mail(random, shapes[i]);
        if (shapes[i].has_crashes)
            assert_has(mail, "is invalid");
        found += try_edits(random, mail);
    }
    /* An audit that listed every line would pass the rest. */
    g_test_message("%d of %zu edits gave a finding", found, EDITS_A_MAIL * G_N_ELEMENTS(shapes));
    g_assert_cmpint(found, >, EDITS_A_MAIL * G_N_ELEMENTS(shapes) / 2);
}

static const char *audit_edited(const char *edit)
{
    return sh("sed '%s' mail.md | pgverdict audit -", edit);
}

TEST(all_agree_only_of_a_headline_that_is_true)
{
    g_autoptr(GString) table = g_string_new("variant,clients,tps\n");
    for (int i = 0; i < 16; i++)
        g_string_append_printf(table, "%s,%d,%d\n", i % 2 ? "patched" : "head", i < 8 ? 1 : 8,
                               (i > 8 && i % 2 ? 8000 : 10000) + i * 7 % 11);
    import_text(table->str, "");
    put("mail.md", tool("report -e x"));
    assert_has(audit_edited(""), "all agree");
    assert_has(audit_edited("s/20% lower/20% higher/"),
               "-:4: In the table the figure went the other");
    assert_has(audit_edited("s/20% lower/2% lower/"), "but the table has -20.0%");
    assert_has(audit_edited("s/with 8 clients/with 1 client/"), "for another case");
    assert_has(audit_edited("s/| regression /| no-regression /"), "gives \"regression\"");
    assert_has(audit_edited("/20% lower/,+1d"), "but no highlight says so");
    assert_has(audit_edited("s/has 20% lower.*/is fine./"),
               "Not checked, in whole or in part: line");
    assert_has(
        json_at(sh("sed 's/8 clients./& So what?/' mail.md | pgverdict audit - --format json"),
                "unchecked_lines.*"),
        "4");
}
