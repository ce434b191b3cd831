/* Regular expressions on a user's text, which is any bytes and need not be UTF-8. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Anywhere in the text. With (?m) in front, ^ and $ hold at each line, and (?i) ignores case. */
static inline bool pattern_found(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}
