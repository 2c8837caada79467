/* Mails as they are saved, with their headers, parts and encodings. */
#include "tests/support/support.h"

#define HEADERS                                                                                    \
    "Received: from a (a [192.0.2.1])\n\tby b with id 4; Tue, 4 Mar 2025 10:15:00 +0100\n"         \
    "From: tester@example.org\nSubject: 1 2 3\n"
#define TABLE "TPS:\n\nclients  master  patched\n1  1050  1060\n8  8020  8410\n"
#define FIGURES "1050 1060 8020 8410"

static const char *figures(void)
{
    return sql("SELECT value FROM results WHERE metric = 'tps' ORDER BY value");
}

static const char *lines(void)
{
    return sql("SELECT DISTINCT line FROM results ORDER BY line");
}

static const char *base64(const char *bytes, gsize length)
{
    g_autofree char *encoded = g_base64_encode((const guchar *)bytes, length);
    return text_intern_string(encoded);
}

TEST(headers_are_no_table_and_lines_keep_their_numbers)
{
    import_text(HEADERS "\n" TABLE, "");
    assert_equal(figures(), FIGURES);
    assert_equal(lines(), "9 10");
}

TEST(quoted_printable_in_another_charset)
{
    import_text("Content-Type: text/plain; charset=ISO-8859-2\r\n"
                "Content-Transfer-Encoding: quoted-printable\r\n\r\n"
                "A long=\r\n line=\r\n on TPS:\r\n\r\n"
                "clients=A0 master=A0 =B3atka\r\n1=A0 1050=A0 1060\r\n8=A0 8020=A0 84=\r\n10\r\n",
                "");
    assert_equal(figures(), FIGURES);
    assert_equal(lines(), "9 10");
    assert_equal(sql("SELECT DISTINCT variant FROM results ORDER BY 1"), "master łatka");
}

TEST(flowed_lines_are_joined)
{
    import_text("Content-Type: text/plain; format=flowed\n\nOn \nTPS:\n\n"
                "> clients  master \n> patched\n> 1  1050 \n> 1060\n> 8  8020  8410\n",
                "");
    assert_equal(figures(), FIGURES);
}

TEST(base64_says_how_its_lines_are_numbered)
{
    const char *mail = text_intern(HEADERS "Content-Transfer-Encoding: base64\n\n%s\n",
                                   base64(TABLE, strlen(TABLE)));
    assert_has(import_text(mail, ""), "its lines are numbered from 7");
    assert_equal(figures(), FIGURES);
}

TEST(parts_are_read_once_or_named)
{
    const char *mail = text_intern(
        HEADERS "Content-Type: multipart/mixed; boundary=a\n\n"
                "--a\nContent-Type: multipart/alternative; boundary=b\n\n"
                "--b\nContent-Type: text/plain\n\nSee the attachment.\n"
                "--b\nContent-Type: text/html\n\n<p>See the attachment.</p>\n--b--\n"
                "--a\nContent-Type: text/plain; name=results.txt\n\n" TABLE
                "--a\nContent-Type: text/plain; name=v1.patch\n\nid  a  b\n1  2  3\n2  4  5\n"
                "--a\nContent-Type: application/gzip; name=more.gz\n"
                "Content-Transfer-Encoding: base64\n\n%s\n--a--\n",
        base64("\x1f\0\1", 3));
    const char *messages = import_text(mail, "");
    assert_has(messages, "\"more.gz\" is left out");
    assert_lacks(messages, "html");
    assert_equal(figures(), FIGURES);
    assert_equal(lines(), "25 26");
}

TEST(every_mail_of_an_mbox)
{
    import_text("From a@example.org Tue Mar  4 10:15:00 2025\n" HEADERS "\nAny figures?\n\n"
                "From b@example.org Tue Mar  4 11:15:00 2025\n" HEADERS "\n" TABLE,
                "");
    assert_equal(figures(), FIGURES);
    assert_equal(lines(), "18 19");
}

TEST(audit_decodes_too)
{
    put("mail.eml",
        "Content-Transfer-Encoding: quoted-printable\n\n"
        "run=20head=20patched\n1=2010=2020\n2=2011=2021\n3=2012=2022\nmedian=2011=2025\n");
    assert_has(tool("audit mail.eml"), "mail.eml:7:");
}

TEST(lines_of_a_program_are_no_headers)
{
    import_text("Date: today\nTime: 12.500 ms\n\nTime: 13.500 ms\n", "");
    assert_equal(sql("SELECT count(*) FROM results"), "2");
}

TEST(attachments_name_their_sides)
{
    import_text(
        "Content-Type: multipart/mixed; boundary=a\n\n"
        "--a\nContent-Type: text/csv; name=head.csv\n\nclients,tps\n1,100\n8,700\n"
        "--a\nContent-Type: text/csv; name=patched.csv\n\nclients,tps\n1,110\n8,750\n--a--\n",
        "");
    assert_equal(sql("SELECT variant, value FROM results ORDER BY line"),
                 "head|100 head|700 patched|110 patched|750");
}
