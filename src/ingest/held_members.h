/*
 * The run folders of an archive. A run's files are read in its manifest's order, and an archive has
 * them in any, so they are held in memory.
 */
#pragma once

#include "base/stream.h"

typedef struct {
    GHashTable *contents; /* GString, by the member's name */
    guint64 bytes;
} HeldMembers;

HeldMembers held_members_new(void);
void held_members_clear(HeldMembers *held);

/* Reads all of MEMBER into HELD. */
gboolean held_members_add(HeldMembers *held, Stream *member, GError **error);
