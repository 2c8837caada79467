/* Which lines of an experiment's steps a mail may break. */
#include "analysis/history/workload.h"
#include "model/facts.h"
#include "plan/describe.h"
#include "plan/plan.h"
#include "reports/document/plain.h"
#include "tests/support/support.h"

#include <string.h>

#define WORDY "so many words that no line of any mail could have room for all of them"
#define NEXT_STEP "SELECT " WORDY "\n"

static const char *in_mail(const char *steps)
{
    g_autoptr(Document) document = document_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    document_add(document, BLOCK_COMMANDS, "%s", steps);
    plain_write(text, document, (PlainStyle){.markdown = TRUE, .width = MAIL_WIDTH});
    return text_intern_string(text->str);
}

TEST(a_long_string_stays_whole_and_the_next_step_is_wrapped)
{
    for (const char *const *step =
             WORDS("SELECT $$" WORDY "$$", "DO $body$\n  " WORDY "\n  $body$",
                   "SELECT 'first\n  " WORDY "\n  last'", "SELECT E'it\\'s\n  " WORDY "'",
                   "SELECT 'one\n  two', 'three\n  " WORDY "'", "$ psql -c 'SELECT\n  " WORDY "'");
         *step; step++) {
        const char *mail = in_mail(text_intern("%s\n" NEXT_STEP, *step));
        g_assert_nonnull(strstr(mail, WORDY));
        g_assert_null(strstr(mail, NEXT_STEP));
    }
}

TEST(a_later_line_of_sql_is_not_taken_for_a_command)
{
    const char *mail = in_mail("SELECT 'a',\n  b || " WORDY "\n");
    g_assert_null(strstr(mail, WORDY));
    g_assert_null(strchr(mail, '\\'));
}

static const char *described(const char *step)
{
    put("x.yaml", text_intern("nodes: {db: {}}\nsteps: [{time: t, %s}]\n", step));
    g_autoptr(GPtrArray) files = text_array(WORDS("x.yaml"));
    g_autoptr(Plan) plan = plan_load(files, &(PlanOptions){0}, NULL);
    return describe_steps(((const Job *)plan->jobs->pdata[0])->steps);
}

TEST(a_string_keeps_its_blank_lines_and_gets_no_indent)
{
    assert_equal(described("sql: \"SELECT 'a\\n\\n b', -- don't\\n\\n$x$'\\nc$x$\\nFROM t\""),
                 "db: SELECT 'a\n\n b', -- don't\n  $x$'\nc$x$\n  FROM t\n  => timed as t\n");
    const char *steps = described("command: \"cat <<'END'\\n\\n" WORDY "\\nEND\\ntrue\"");
    assert_has(steps, "=> timed as t");
    g_assert_nonnull(strstr(steps, "$ cat <<'END'\n\n" WORDY "\nEND\n  true\n"));
    g_assert_nonnull(strstr(in_mail(steps), WORDY));
}

TEST(a_history_takes_another_indent_for_the_same_steps)
{
    Revision before = {.facts = labels_with(NULL, FACT_STEPS, "SELECT 'a\n  b'\n")};
    Revision after = {.facts = labels_with(NULL, FACT_STEPS, "SELECT 'a\n\nb'\n")};
    g_assert_null(revisions_workload_difference(&before, &after));
    after.facts = labels_with(NULL, FACT_STEPS, "SELECT 'a\nc'\n");
    assert_equal(revisions_workload_difference(&before, &after), "the steps differ");
}
