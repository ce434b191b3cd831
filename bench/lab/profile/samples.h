/* Reading the file that core/libexec/sampler.c wrote. Its samples are grouped by binary, and then
 * looked up to find their functions and lines. */
#pragma once

#include "bench/lab/profile/binary.h"
#include "bench/lab/profile/profile.h"

/* The samples in one binary. */
typedef struct {
    Binary *binary;
    GArray *addresses; /* of uint64_t, one for each sample that symbol_is_left_out does not drop */
} Sampled;

/* The samples at which every thread was waiting, and the time that they stand for. */
typedef struct {
    uint64_t samples;
    double nanoseconds;
} Waiting;

/* Adds the samples of running threads to the profile, and the others to `waiting`. Returns an array
 * of Sampled, or NULL. */
GPtrArray *samples_read(const char *path, Profile *profile, Waiting *waiting, GError **error);

/* One of the places that a sample was in: its own, or that of a call that was under way. */
typedef struct {
    guint sample; /* counted from 0 */
    char *file;   /* NULL where there are no line tables */
    uint32_t line;
} StackFrame;

/* An empty array of StackFrame, which owns their files. */
GArray *stack_frames_new(void);

/* For the scope SAMPLER_STACKS. Adds the frames of each sample in turn, the innermost first, with
 * one for each call that was inlined too. */
bool samples_read_stacks(const char *path, GArray *frames, GError **error);
