#include "bench/lab/profile/profile.h"

static void free_hotspot(gpointer item) {
    g_free(((Hotspot *)item)->function);
    g_free(((Hotspot *)item)->file);
    g_free(item);
}

Profile *profile_new(void) {
    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){.totals = sample_empty(),
                         .functions = g_ptr_array_new_with_free_func(free_hotspot),
                         .lines = g_ptr_array_new_with_free_func(free_hotspot),
                         .index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return profile;
}

void profile_free(Profile *profile) {
    g_ptr_array_unref(profile->functions);
    g_ptr_array_unref(profile->lines);
    g_hash_table_unref(profile->index);
    g_free(profile);
}

/* callgrind and libdw may reach one file by different paths. */
static char *make_key(const char *function, const char *file, uint32_t line) {
    if (line == 0) {
        return g_strdup(function);
    }
    g_autofree char *resolved = g_canonicalize_filename(file, "/");
    return g_strdup_printf("\n%u %s", line, resolved);
}

static void add_to(Profile *profile, GPtrArray *list, const char *function, const char *file,
                   uint32_t line, uint64_t cost) {
    char *key = make_key(function, file, line);
    Hotspot *spot = g_hash_table_lookup(profile->index, key);
    if (spot == NULL) {
        spot = g_new(Hotspot, 1);
        *spot = (Hotspot){g_strdup(function), g_strdup(file), line, 0};
        g_ptr_array_add(list, spot);
    }
    g_hash_table_insert(profile->index, key, spot);
    spot->cost += cost;
}

void profile_add(Profile *profile, Place place, uint64_t cost) {
    profile->cost += cost;
    add_to(profile, profile->functions, place.function, place.function_file, 0, cost);
    if (place.line > 0) {
        add_to(profile, profile->lines, place.function, place.file, place.line, cost);
    }
}

static gint hottest_first(gconstpointer a, gconstpointer b) {
    const Hotspot *first = *(const Hotspot *const *)a;
    const Hotspot *second = *(const Hotspot *const *)b;
    if (first->cost != second->cost) {
        return first->cost > second->cost ? -1 : 1;
    }
    return strcmp(first->function, second->function);
}

void profile_sort(Profile *profile) {
    g_ptr_array_sort(profile->functions, hottest_first);
    g_ptr_array_sort(profile->lines, hottest_first);
}

const Hotspot *profile_find(const Profile *profile, const Hotspot *other) {
    g_autofree char *key = make_key(other->function, other->file, other->line);
    return g_hash_table_lookup(profile->index, key);
}

uint64_t profile_cost_at(const Profile *profile, const Hotspot *other) {
    const Hotspot *spot = profile_find(profile, other);
    return spot != NULL ? spot->cost : 0;
}

double profile_percent(const Profile *profile, uint64_t cost) {
    return cost > 0 ? 100 * (double)cost / (double)profile->cost : 0;
}
