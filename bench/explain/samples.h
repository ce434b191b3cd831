/* What helpers/sampler.c wrote, by binary, and from there by function and by line. */
#pragma once

#include "bench/explain/binary.h"
#include "bench/explain/profile.h"

/* The samples in one binary. */
typedef struct {
    Binary *binary;
    GArray *addresses; /* of uint64_t, one for each sample but those in the harness */
} Sampled;

/* Adds the samples to the profile, and sorts it. Returns an array of Sampled, or NULL. */
GPtrArray *samples_read(const char *path, Profile *profile, GError **error);
