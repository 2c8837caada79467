/* The files that a shell command may name, judged from its text. It runs and opens nothing. */
#pragma once

#include "model/labels.h"

/*
 * Adds to READS the words of COMMAND that may be files, and to WRITES those that it plainly writes.
 * They are interned, and may be globs. Variables come from VARIABLES or the environment, and a word
 * with an unknown one is left out.
 */
void command_words_find(const char *command, const Labels *variables, GPtrArray *reads,
                        GPtrArray *writes);

/* The NAME of a variable as a shell can spell it: pub_conninfo for pub.conninfo. */
char *command_words_shell_name(const char *name);
