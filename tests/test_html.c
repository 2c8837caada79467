/* The HTML writer, as far as it takes no browser; tests/browser has the rest. */
#include "reports/document/html.h"
#include "tests/support/support.h"

static const char *page_with_detail(int rows, DetailKind kind, const char *title, const char *text)
{
    g_autoptr(Document) document = document_new("x");
    Table *table = table_with_columns(WORDS("case"));
    for (int row = 0; row < rows; row++) {
        table_add_number(table, row);
        table_add_detail(table, row, kind, title, text);
    }
    document_add_table(document, table);
    g_autoptr(Redactor) redactor = redactor_new();
    document_redact(document, redactor);
    g_autoptr(GString) page = g_string_new(NULL);
    html_write(page, document, "x");
    return text_intern_string(page->str);
}

TEST(details_stay_text)
{
    const char *page = page_with_detail(1, DETAIL_CODE, "<!--", "</script><b>");
    assert_has(page, "\\u003c/script>\\u003cb>");
    assert_lacks(page, "<b>");
    assert_lacks(page, "<!--");
}

TEST(details_are_redacted)
{
    for (DetailKind kind = DETAIL_LABEL; kind <= DETAIL_CODE; kind++)
        assert_lacks(page_with_detail(1, kind, "password=sesame", "1"), "sesame");
    assert_lacks(page_with_detail(1, DETAIL_LABEL, "dsn", "password=sesame"), "sesame");
    assert_lacks(page_with_detail(1, DETAIL_SENTENCE, "note", "password=sesame"), "sesame");
    assert_lacks(page_with_detail(1, DETAIL_CODE, "Plan", "password=sesame"), "sesame");
}

TEST(a_detail_that_rows_share_is_written_once)
{
    const char *page = page_with_detail(1000, DETAIL_CODE, "Plan", "Seq Scan");
    g_assert_null(strstr(text_after_first(page, "Seq Scan"), "Seq Scan"));
}

TEST(a_page_without_tools_has_no_script)
{
    assert_lacks(page_with_detail(3, DETAIL_CODE, "Plan", NULL), "<script");
}
