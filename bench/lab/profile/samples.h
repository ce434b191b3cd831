/* Reading the file that core/libexec/sampler.c wrote, and looking its places up to find their
 * functions and lines. */
#pragma once

#include "bench/lab/profile/binary.h"
#include "bench/lab/profile/profile.h"

/* An executable or a library that some stack was in. */
typedef struct {
    Binary *binary;
    GHashTable *sites; /* by their offsets in the file */
    GArray *origins;   /* of Origin, which those point into */
    bool has_lines;    /* some site in it has a line */
    GArray *addresses; /* of uint64_t, one for each sample that fell in it and is not left out */
} Sampled;

/* A place in the code that a sample was at, or that had a call under way. */
typedef struct {
    uint64_t offset, address;
    Sampled *sampled;
    const Origin *origin;
    char *function;   /* as symbol_plain_name gives it */
    const char *file; /* the function's; or UNKNOWN_PLACE */
    bool has_symbol;
    bool is_left_out; /* as symbol_is_left_out says */
} Site;

/* The samples at which every thread was waiting, and the time that they stand for. */
typedef struct {
    uint64_t samples;
    double nanoseconds;
} Waiting;

typedef struct {
    /* One GPtrArray of Site for each sample of a running thread, the innermost first. A stack ends
     * before its first site that is left out, and a sample at such a site has no stack. */
    GPtrArray *stacks;
    Waiting waiting;
    GPtrArray *binaries; /* of Sampled */
} Samples;

/* NULL after a failure. */
Samples *samples_read(const char *path, GError **error);
void samples_free(Samples *samples);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Samples, samples_free)

static inline const Site *stack_site(const GPtrArray *stack, guint depth) {
    return g_ptr_array_index(stack, depth);
}

/* A profile in which each sample costs 1, at its innermost site. It is not sorted yet. */
Profile *samples_profile(const Samples *samples);
