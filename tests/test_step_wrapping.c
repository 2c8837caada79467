/* Which lines of an experiment's steps a mail may break. */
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
