#include "bench/core/base/pattern.h"

const GRegex *pattern_compiled(const char *pattern) {
    static GMutex lock;
    static GHashTable *compiled;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (compiled == NULL) {
        compiled = g_hash_table_new(g_str_hash, g_str_equal);
    }
    GRegex *regex = g_hash_table_lookup(compiled, pattern);
    if (regex == NULL) {
        regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        g_hash_table_insert(compiled, g_strdup(pattern), regex);
    }
    return regex;
}

bool pattern_found(const char *pattern, const char *text) {
    return g_regex_match(pattern_compiled(pattern), text, 0, NULL);
}

GPtrArray *pattern_find_all(const char *pattern, const char *text) {
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern_compiled(pattern), text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    }
    return found;
}
