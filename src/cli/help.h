/* Help, made from the table of commands. */
#pragma once

#include "cli/command.h"

void help_overview(GString *out);
void help_command(GString *out, const Command *command);

/* "-e, --experiment NAME" */
char *help_option_form(const Option *option);
