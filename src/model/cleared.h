/* A bundle has stand-ins for private text. Where its copy meets the original, the original wins. */
#pragma once

#include "model/labels.h"

/* Whether TEXT is OTHER with stand-ins in place of some of it. Either may be NULL. */
gboolean cleared_is_copy_of(const char *text, const char *other);

/* FACTS, but with the value of OTHERS wherever theirs is a cleared copy of that. */
const Labels *cleared_restore_facts(const Labels *facts, const Labels *others);

/* The same in place, for the strings of an object and of the objects within it. */
void cleared_restore_json(json_t *object, const json_t *other);
