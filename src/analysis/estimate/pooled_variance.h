/*
 * Shared noise: each comparison's estimate of its noise is combined with those of other cases and
 * earlier revisions. See docs/method/statistics.md.
 */
#pragma once

#include "analysis/study.h"

/* The most revisions that are remembered. Older ones say little about the machine as it is. */
enum { POOLED_REVISIONS = 8 };

typedef enum {
    MEMORY_OF_REVISION, /* an earlier revision, whose noise is lent to the same case */
    MEMORY_OF_CASES,    /* more cases of this revision, which join the family */
} MemoryKind;

NoiseMemory *noise_memory_new(void);
void noise_memory_free(NoiseMemory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NoiseMemory, noise_memory_free)

/*
 * Remembers the noise of each comparison in STUDY, from its own runs only, even if the study shared
 * noise.
 */
void noise_memory_add(NoiseMemory *memory, const Study *study, MemoryKind kind);

/* Gives FAMILY its intervals and p values, with the memory in the study's options. */
void pooled_variance_apply(Study *study, const GPtrArray *family);
