#include "bench/lab/profile/samples.h"

#include "bench/core/base/files.h"
#include "bench/core/libexec/sampler.h"

static void free_site(gpointer item) {
    Site *site = item;
    g_free(site->function);
    g_free(site);
}

static void free_sampled(gpointer item) {
    Sampled *sampled = item;
    binary_free(sampled->binary);
    g_hash_table_unref(sampled->sites);
    g_clear_pointer(&sampled->origins, g_array_unref);
    g_array_unref(sampled->addresses);
    g_free(sampled);
}

void samples_free(Samples *samples) {
    g_ptr_array_unref(samples->stacks);
    g_ptr_array_unref(samples->binaries);
    g_free(samples);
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
    *added = (Sampled){.binary = binary,
                       .sites = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_site),
                       .addresses = g_array_new(FALSE, FALSE, sizeof(uint64_t))};
    g_ptr_array_add(all, added);
    return added;
}

static Site *find_site(Sampled *sampled, uint64_t offset) {
    Site *site = g_hash_table_lookup(sampled->sites, &offset);
    if (site == NULL) {
        site = g_new(Site, 1);
        *site = (Site){.offset = offset,
                       .address = binary_address(sampled->binary, offset),
                       .sampled = sampled};
        g_hash_table_insert(sampled->sites, &site->offset, site);
    }
    return site;
}

/* The last line is passed over unless it is whole, since the sampler may have been killed. Nothing
 * is asked about the dynamic loader, whose sites are all left out. */
static bool read_lines(char *unread, Samples *samples, GError **error) {
    Sampled *sampled = NULL;
    GPtrArray *stack = NULL;
    for (char *line = NULL; (line = strsep(&unread, "\n")) != NULL && unread != NULL;) {
        if (g_str_has_prefix(line, SAMPLER_WAITING)) {
            samples->waiting.samples++;
            samples->waiting.nanoseconds +=
                (double)g_ascii_strtoull(line + strlen(SAMPLER_WAITING), NULL, 10);
            continue;
        }
        if (g_str_has_prefix(line, SAMPLER_CALLER)) {
            line += strlen(SAMPLER_CALLER);
        } else {
            stack = g_ptr_array_new();
            g_ptr_array_add(samples->stacks, stack);
        }
        const uint64_t offset = g_ascii_strtoull(line, &line, 16);
        const bool has_path = *line == ' ';
        if (has_path && symbol_is_left_out(line + 1, UNKNOWN_PLACE, UNKNOWN_PLACE)) {
            stack = NULL;
        } else if (has_path && stack != NULL) {
            sampled = find_sampled(samples->binaries, line + 1, error);
            if (sampled == NULL) {
                return false;
            }
        }
        if (stack != NULL && sampled != NULL) {
            g_ptr_array_add(stack, find_site(sampled, offset));
        }
    }
    return true;
}

static void describe_site(Site *site, const Origin *origin) {
    const Binary *binary = site->sampled->binary;
    const Function *found = binary_function_at(binary, site->address);
    const char *symbol = found != NULL ? found->name : UNKNOWN_PLACE;
    site->origin = origin;
    site->file = origin->file != NULL ? origin_function_file(origin) : UNKNOWN_PLACE;
    site->function = symbol_plain_name(binary->path, site->file, symbol);
    site->has_symbol = found != NULL;
    site->is_left_out = symbol_is_left_out(binary->path, site->file, symbol);
    site->sampled->has_lines |= origin->file != NULL;
}

/* A binary is asked about all of its sites at once. */
static bool describe_sites(Sampled *sampled, GError **error) {
    g_autoptr(GList) sites = g_hash_table_get_values(sampled->sites);
    g_autoptr(GArray) addresses = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (const GList *item = sites; item != NULL; item = item->next) {
        g_array_append_val(addresses, ((Site *)item->data)->address);
    }
    sampled->origins = binary_origins(sampled->binary->path, addresses, error);
    guint index = 0;
    for (const GList *item = sites; sampled->origins != NULL && item != NULL; item = item->next) {
        describe_site(item->data, &g_array_index(sampled->origins, Origin, index++));
    }
    return sampled->origins != NULL;
}

/* Cuts each stack before its first site that is left out, and drops those that are then empty. */
static void trim_stacks(Samples *samples) {
    for (guint i = samples->stacks->len; i-- > 0;) {
        GPtrArray *stack = g_ptr_array_index(samples->stacks, i);
        guint depth = 0;
        while (depth < stack->len && !stack_site(stack, depth)->is_left_out) {
            depth++;
        }
        g_ptr_array_set_size(stack, (gint)depth);
        if (depth == 0) {
            g_ptr_array_remove_index_fast(samples->stacks, i);
        } else {
            const Site *innermost = stack_site(stack, 0);
            g_array_append_val(innermost->sampled->addresses, innermost->address);
        }
    }
}

Samples *samples_read(const char *path, GError **error) {
    g_autoptr(Samples) samples = g_new(Samples, 1);
    *samples =
        (Samples){.stacks = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                  .binaries = g_ptr_array_new_with_free_func(free_sampled)};
    g_autoptr(GString) text = file_read(path, SIZE_MAX, error);
    bool going = text != NULL && read_lines(text->str, samples, error);
    for (guint i = 0; going && i < samples->binaries->len; i++) {
        going = describe_sites(g_ptr_array_index(samples->binaries, i), error);
    }
    if (!going) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
        return NULL;
    }
    trim_stacks(samples);
    return g_steal_pointer(&samples);
}

Profile *samples_profile(const Samples *samples) {
    Profile *profile = profile_new();
    for (guint i = 0; i < samples->stacks->len; i++) {
        const Site *site = stack_site(g_ptr_array_index(samples->stacks, i), 0);
        profile_add(profile,
                    (Place){site->function, site->file, site->origin->file, site->origin->line}, 1);
    }
    return profile;
}
