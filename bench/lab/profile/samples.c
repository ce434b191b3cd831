#include "bench/lab/profile/samples.h"

#include "bench/core/base/files.h"
#include "bench/core/libexec/sampler.h"

static void free_sampled(gpointer item) {
    Sampled *sampled = item;
    binary_free(sampled->binary);
    g_array_unref(sampled->addresses);
    g_free(sampled);
}

/* Returns the entry for that binary, which is added if there is none yet. Returns NULL after a
 * failure. */
static Sampled *find_sampled(GPtrArray *all, const char *path, GError **error) {
    for (guint i = 0; i < all->len; i++) {
        Sampled *sampled = g_ptr_array_index(all, i);
        if (strcmp(sampled->binary->path, path) == 0) {
            return sampled;
        }
    }
    Binary *binary = binary_open(path, error);
    if (binary == NULL) {
        return NULL;
    }
    Sampled *added = g_new(Sampled, 1);
    *added = (Sampled){binary, g_array_new(FALSE, FALSE, sizeof(uint64_t))};
    g_ptr_array_add(all, added);
    return added;
}

static bool add_to_profile(Sampled *sampled, Profile *profile, GError **error) {
    g_autoptr(GArray) origins = binary_origins(sampled->binary->path, sampled->addresses, error);
    if (origins == NULL) {
        return false;
    }
    guint kept = 0;
    for (guint i = 0; i < origins->len; i++) {
        const uint64_t address = g_array_index(sampled->addresses, uint64_t, i);
        const Origin *origin = &g_array_index(origins, Origin, i);
        const char *file = origin->file != NULL ? origin_function_file(origin) : UNKNOWN_PLACE;
        const Function *found = binary_function_at(sampled->binary, address);
        const char *symbol = found != NULL ? found->name : UNKNOWN_PLACE;
        if (symbol_is_left_out(sampled->binary->path, file, symbol)) {
            continue;
        }
        g_autofree char *function = symbol_plain_name(sampled->binary->path, file, symbol);
        profile_add(profile, (Place){function, file, origin->file, origin->line}, 1);
        g_array_index(sampled->addresses, uint64_t, kept++) = address;
    }
    g_array_set_size(sampled->addresses, kept);
    return true;
}

GPtrArray *samples_read(const char *path, Profile *profile, Waiting *waiting, GError **error) {
    g_autoptr(GString) text = file_read(path, SIZE_MAX, error);
    if (text == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(free_sampled);
    char *unread = text->str;
    for (char *line = NULL; (line = strsep(&unread, "\n")) != NULL;) {
        if (g_str_has_prefix(line, SAMPLER_WAITING)) {
            waiting->samples++;
            waiting->nanoseconds +=
                (double)g_ascii_strtoull(line + strlen(SAMPLER_WAITING), NULL, 10);
            continue;
        }
        const uint64_t offset = g_ascii_strtoull(line, &line, 16);
        if (*line != ' ' || symbol_is_left_out(line + 1, UNKNOWN_PLACE, UNKNOWN_PLACE)) {
            continue;
        }
        Sampled *sampled = find_sampled(all, line + 1, error);
        if (sampled == NULL) {
            return NULL;
        }
        const uint64_t address = binary_address(sampled->binary, offset);
        g_array_append_val(sampled->addresses, address);
    }
    for (guint i = 0; i < all->len; i++) {
        if (!add_to_profile(g_ptr_array_index(all, i), profile, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&all);
}
