/* What a solve costs by function and by line, in callgrind's instructions or in samples of time. */
#pragma once

#include "bench/support/failure.h"
#include "bench/support/terms.h"

/* Stands for a function or a file that is not known, as it does in callgrind's output. */
#define UNKNOWN_PLACE "???"

/* A function, or one of its lines. */
typedef struct {
    char *function, *file;
    uint32_t line; /* 0 for a whole function */
    uint64_t cost;
} Hotspot;

typedef struct {
    uint64_t cost;                /* in all */
    Sample totals;                /* from callgrind: instructions, and the three kinds of miss */
    GPtrArray *functions, *lines; /* of Hotspot, the hottest first; without what they call */
    GHashTable *index;
} Profile;

/* Of files written with --compress-strings=no and --compress-pos=no, one after the other. NULL if
 * it is none. */
Profile *profile_parse(const char *text, GError **error);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

typedef struct {
    const char *function, *function_file;
    const char *file; /* which is another in inlined code */
    uint32_t line;    /* or 0 */
} Place;

/* Making one: add every cost, and then sort. */
Profile *profile_new(void);
void profile_add(Profile *profile, Place place, uint64_t cost);
void profile_sort(Profile *profile);

/* Whether a function is the worker's or the dynamic loader's, and so no part of the solve. */
bool profile_leaves_out(const char *binary, const char *file, const char *symbol);

/* The name that a reader knows, or the binary's where there is no symbol. A new string. */
char *profile_name_function(const char *binary, const char *file, const char *symbol);

/* The same function or line as a hotspot of any profile, or NULL; and its cost, or 0. */
const Hotspot *profile_find(const Profile *profile, const Hotspot *other);
uint64_t profile_cost_at(const Profile *profile, const Hotspot *other);
double profile_percent(const Profile *profile, uint64_t cost);

/* Such as "ages_sort 35%, memmove 31%". A new string. */
char *profile_summarize(const Profile *profile);

/* The hottest lines, as the results' column hottest_lines has them. A new string. */
char *profile_list_lines(const Profile *profile);

/* The start of that line of a source, or "" if the file is not at hand. A new string. */
char *profile_source(const char *file, uint32_t line, size_t letters);
