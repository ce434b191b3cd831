/* What callgrind counted, in all, by function and by line. */
#pragma once

#include "bench/support/failure.h"
#include "bench/support/terms.h"

/* A function, or one of its lines. */
typedef struct {
    char *function, *file;
    uint32_t line; /* 0 for a whole function, and where callgrind knows none */
    uint64_t instructions;
} Hotspot;

typedef struct {
    Sample totals;                /* instructions, and the three kinds of miss */
    GPtrArray *functions, *lines; /* of Hotspot, the hottest first; without what they call */
} Profile;

/* Of a file written with --compress-strings=no and --compress-pos=no. NULL if it is not one. */
Profile *profile_parse(const char *text, GError **error);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

/* The instructions of the function of that name, or 0. */
uint64_t profile_instructions(const Profile *profile, const char *function);

/* Such as "ages_sort 35%, memmove 31%". A new string. */
char *profile_summarize(const Profile *profile);

/* The hottest lines, as the results' column hottest_lines has them. A new string. */
char *profile_list_lines(const Profile *profile);

/* The start of that line of the source, or "" if the file is not at hand. A new string. */
char *hotspot_source(const Hotspot *spot, size_t letters);
