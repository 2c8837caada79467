/* Run by make; it is not installed. */
#include "base/text.h"
#include "manual/manual.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    void (*const writers[])(GString *) = {manual_write_page, manual_write_bash, manual_write_zsh};
    int kind = argc == 2 ? text_find_word(argv[1], WORDS("1", "bash", "zsh")) : -1;
    if (kind < 0) {
        fprintf(stderr, "usage: %s 1|bash|zsh\n", argv[0]);
        return 2;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    writers[kind](text);
    return fputs(text->str, stdout) < 0 || fflush(stdout) != 0;
}
