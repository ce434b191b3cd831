#include "bench/lab/profile/profile.h"

#include "bench/core/base/format.h"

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

/* A function's key is its name, and a line's key is its number and file. The file's path is made
 * canonical, because callgrind and libdw may reach one file by different paths. */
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

/* ---- The names of functions ---- */

bool symbol_is_left_out(const char *binary, const char *file, const char *symbol) {
    g_autofree char *name = g_path_get_basename(binary);
    if (strcmp(name, "gridlab-gbench") == 0) {
        return strstr(file, "bench/lab/worker/") != NULL ||
               g_str_has_suffix(file, "variants/run.c") || strcmp(symbol, "solver_input") == 0;
    }
    return g_str_has_prefix(name, "ld-linux") || g_str_has_prefix(name, "ld-musl");
}

/* The pattern matches the parts of a symbol that are not shown: what a compiler or callgrind adds
 * to it, its version, and C++'s template arguments and parameters. */
static gpointer compile_extras(gpointer unused G_GNUC_UNUSED) {
    return g_regex_new("\\(anonymous namespace\\)::"
                       "|(?<=\\w)(?<!operator)(<(?:[^<>]++|(?1))*+>)"
                       "|(?<=[\\w>\\]])\\(.*"
                       "|('|@|\\.(\\d+|part|isra|constprop|cold|lto_priv|llvm|_omp_fn)\\b).*",
                       0, 0, NULL);
}

/* The C library has a function for each processor, such as __memcpy_avx_unaligned_erms in
 * memmove-vec-unaligned-erms.S: those go by the first word of their file. */
char *symbol_plain_name(const char *binary, const char *file, const char *symbol) {
    static GOnce extras = G_ONCE_INIT;
    if (strcmp(symbol, UNKNOWN_PLACE) == 0 || g_str_has_prefix(symbol, "0x")) {
        g_autofree char *base = g_path_get_basename(binary);
        g_autofree char *name = format_printable(base, false);
        return g_strdup_printf("(%s)", *binary != '\0' ? name : "code made at run time");
    }
    if (g_str_has_prefix(symbol, "__") && strstr(file, "/multiarch/") != NULL) {
        g_autofree char *base = g_path_get_basename(file);
        base[strcspn(base, "-.")] = '\0';
        return format_printable(base, false);
    }
    g_autofree char *shown = format_printable(symbol, false);
    g_autofree char *plain =
        g_regex_replace_literal(g_once(&extras, compile_extras, NULL), shown, -1, 0, "", 0, NULL);
    /* A template's name has its return type in front. */
    const char *space = strrchr(plain, ' ');
    const bool is_template = strchr(shown, '<') != NULL && strchr(plain, '<') == NULL &&
                             strstr(plain, "operator") == NULL;
    return g_strdup(is_template && space != NULL && space[1] != '\0' ? space + 1 : plain);
}
