/* Counts, written for people. */
#pragma once

#include <stdint.h>

/* Returned by value, so that `counted(n, "tree").text` can be an argument of printf. */
typedef struct {
    char text[48];
} Formatted;

Formatted format_count(uint64_t count);              /* 1,234,567 */
Formatted counted(uint64_t count, const char *noun); /* 1 tree, or 1,234 trees */
