/* The options that say what to build, for every command that measures a patch. */
#pragma once

#include "cli/command.h"
#include "schedule/patch_sources.h"

extern const Option source_options[], recipe_options[];

/* Adds to GIVEN, the options of a plan, those that it keeps. The result borrows from ARGS. */
SourceRequest source_options_parse(Args *args, json_t *given);

/* The part of that for `recipe_options`, which say how to build. */
void source_options_parse_recipe(Args *args, json_t *given);

/* Adds a patch that is named as after --patch, for a command that takes them as operands too. */
void source_options_add_patch(Args *args, const char *word, json_t *given);
