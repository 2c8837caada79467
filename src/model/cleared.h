/*
 * A bundle is "cleared": it has stand-ins in place of private text. These functions recognise such
 * a copy, so that the original text can be kept where both are known.
 */
#pragma once

#include "model/labels.h"

/* Whether TEXT is OTHER with stand-ins in place of some of it. Either may be NULL. */
gboolean cleared_is_copy_of(const char *text, const char *other);

/* FACTS, with each value that is a cleared copy of the one in OTHERS replaced by that original. */
const Labels *cleared_restore_facts(const Labels *facts, const Labels *others);

/* The same in place, for the strings of an object and of the objects within it. */
void cleared_restore_json(json_t *object, const json_t *other);
