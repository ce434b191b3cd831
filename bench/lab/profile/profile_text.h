/* A profile's hotspots as short texts, for tables and for the results. */
#pragma once

#include "bench/lab/profile/profile.h"

enum { NAME_LETTERS = 40 }; /* the letters that are shown of a function's or a file's name */

/* Returns the hottest functions as a new string, such as "ages_sort 35%, memmove 31%". */
char *profile_summarize(const Profile *profile);

/* The hottest lines, as the results' column hottest_lines has them. A new string. */
char *profile_list_lines(const Profile *profile);

/* The start of that line of a source, or "" if the file is not at hand. A new string. */
char *profile_source(const char *file, uint32_t line, size_t letters);
