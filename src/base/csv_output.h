/* Writing CSV. */
#pragma once

#include <glib.h>

/* Appends TEXT as one field, in quotes only if some reader would need them. */
void csv_output_field(GString *out, const char *text);
