/* What a solve costs by function and by line, in callgrind's instructions or in samples of time. */
#pragma once

#include "bench/core/base/failure.h"
#include "bench/core/base/terms.h"

/* Stands for a function or a file that is not known, as it does in callgrind's output. */
#define UNKNOWN_PLACE "???"

/* A function, or one of its lines. */
typedef struct {
    char *function, *file;
    uint32_t line; /* 0 for a whole function */
    uint64_t cost;
} Hotspot;

typedef struct {
    uint64_t cost;                /* the sum over all functions */
    Sample totals;                /* from callgrind: instructions, and the three kinds of miss */
    GPtrArray *functions, *lines; /* of Hotspot, the hottest first; without what they call */
    GHashTable *index;
} Profile;

typedef struct {
    const char *function, *function_file;
    const char *file; /* the line's file, which differs from the function's in inlined code */
    uint32_t line;    /* or 0 */
} Place;

/* To make a profile, add every cost to a new one, and then sort it. */
Profile *profile_new(void);
void profile_add(Profile *profile, Place place, uint64_t cost);
void profile_sort(Profile *profile);

void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

/* `other` may belong to any profile. profile_find returns the same function or line in this one, or
 * NULL. profile_cost_at returns its cost, or 0. */
const Hotspot *profile_find(const Profile *profile, const Hotspot *other);
uint64_t profile_cost_at(const Profile *profile, const Hotspot *other);
double profile_percent(const Profile *profile, uint64_t cost);

/* Whether a function is the worker's or the dynamic loader's, and so no part of the solve. */
bool symbol_is_left_out(const char *binary, const char *file, const char *symbol);

/* The name that a reader knows, or the binary's where there is no symbol. A new string. */
char *symbol_plain_name(const char *binary, const char *file, const char *symbol);
