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

static void clear_frame(gpointer item) {
    g_free(((StackFrame *)item)->file);
}

GArray *stack_frames_new(void) {
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(StackFrame));
    g_array_set_clear_func(frames, clear_frame);
    return frames;
}

/* A line of the file. A binary is asked about all of its addresses at once, so these wait. */
typedef struct {
    guint sample;
    guint binary, address; /* indices into the array of Sampled, and into that one's addresses */
} StackLine;

static bool read_stack_lines(char *unread, GPtrArray *all, GArray *lines, GError **error) {
    guint samples = 0;
    for (char *line = NULL; (line = strsep(&unread, "\n")) != NULL && unread != NULL;) {
        const bool is_caller = samples > 0 && g_str_has_prefix(line, SAMPLER_CALLER);
        const uint64_t offset =
            g_ascii_strtoull(line + (is_caller ? strlen(SAMPLER_CALLER) : 0), &line, 16);
        if (*line != ' ') {
            continue;
        }
        samples += is_caller ? 0 : 1;
        Sampled *sampled = find_sampled(all, line + 1, error);
        if (sampled == NULL) {
            return false;
        }
        StackLine found = {.sample = samples - 1, .address = sampled->addresses->len};
        g_ptr_array_find(all, sampled, &found.binary);
        g_array_append_val(lines, found);
        const uint64_t address = binary_address(sampled->binary, offset);
        g_array_append_val(sampled->addresses, address);
    }
    return true;
}

bool samples_read_stacks(const char *path, GArray *frames, GError **error) {
    g_autoptr(GString) text = file_read(path, SIZE_MAX, error);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(free_sampled);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(StackLine));
    if (text == NULL || !read_stack_lines(text->str, all, lines, error)) {
        return false;
    }
    g_autoptr(GPtrArray) origins = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < all->len; i++) {
        const Sampled *sampled = g_ptr_array_index(all, i);
        GArray *of_binary = binary_origins(sampled->binary->path, sampled->addresses, error);
        if (of_binary == NULL) {
            return false;
        }
        g_ptr_array_add(origins, of_binary);
    }
    for (guint i = 0; i < lines->len; i++) {
        const StackLine *line = &g_array_index(lines, StackLine, i);
        const GArray *of_binary = g_ptr_array_index(origins, line->binary);
        for (const Origin *origin = &g_array_index(of_binary, Origin, line->address);
             origin != NULL; origin = origin->inlined_at) {
            const StackFrame frame = {line->sample, g_strdup(origin->file), origin->line};
            g_array_append_val(frames, frame);
        }
    }
    return true;
}
