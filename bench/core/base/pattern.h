/* Regular expressions on a user's text, which is any bytes and need not be UTF-8. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether the pattern matches anywhere in the text. With (?m) in front, ^ and $ hold at each line,
 * and (?i) ignores case. */
static inline bool pattern_found(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* The first group of each match. */
static inline GPtrArray *pattern_find_all(const char *pattern, const char *text) {
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    }
    return found;
}
