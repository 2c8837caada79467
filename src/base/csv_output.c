#include "base/csv_output.h"

#include <csv.h>
#include <string.h>

void csv_output_field(GString *out, const char *text)
{
    /* libcsv quotes every field, and then a spreadsheet may take a number for text. */
    if (!strpbrk(text, ",;\"\n\r\t") && *text != ' ' && !g_str_has_suffix(text, " ")) {
        g_string_append(out, text);
        return;
    }
    size_t start = out->len, length = strlen(text), size = csv_write(NULL, 0, text, length);
    g_string_set_size(out, start + size);
    csv_write(out->str + start, size, text, length);
}
