/* The manual page and the shells' completions, made from the tables that --help is made from. */
#pragma once

#include "cli/command.h"

void manual_write_page(GString *out);
void manual_write_bash(GString *out);
void manual_write_zsh(GString *out);
