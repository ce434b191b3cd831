#include "bench/compile/cache.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

#include "bench/support/files.h"
#include "bench/support/scratch.h"

enum { KEPT_DAYS = 30 };

/* Every name that this file makes starts with a hash. */
static void remove_unused(const char *root) {
    g_autoptr(GPtrArray) entries = file_list(root, "");
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *name = g_path_get_basename(g_ptr_array_index(entries, i));
        GStatBuf entry;
        if (strspn(name, "0123456789abcdef") >= 32 &&
            g_lstat(g_ptr_array_index(entries, i), &entry) == 0 &&
            entry.st_mtime < g_get_real_time() / G_USEC_PER_SEC - KEPT_DAYS * 24 * 3600) {
            file_remove_tree(g_ptr_array_index(entries, i));
        }
    }
}

static char *open_root(void) {
    g_autofree char *relative = g_build_filename(g_get_user_cache_dir(), "gridlab", NULL);
    g_autofree char *root = g_canonicalize_filename(relative, NULL);
    const bool usable = g_mkdir_with_parents(root, 0700) == 0 && g_access(root, W_OK) == 0;
    return usable ? g_steal_pointer(&root) : scratch_path("");
}

char *cache_obtain(const char *key, CacheMaker *make, void *context, GError **error) {
    if (!scratch_open(error)) {
        return NULL;
    }
    g_autofree char *root = open_root();
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    g_autofree char *entry = g_strdup_printf("%s/%.32s", root, hash);
    if (g_utime(entry, NULL) == 0) {
        return g_steal_pointer(&entry);
    }
    remove_unused(root);
    g_autofree char *unfinished = g_strconcat(entry, ".XXXXXX", NULL);
    const bool made =
        (g_mkdtemp(unfinished) != NULL || failure_of_file(error, "create", unfinished)) &&
        make(unfinished, context, error);
    /* Another command may have made the same entry meanwhile. */
    const bool there =
        made && (g_rename(unfinished, entry) == 0 || g_file_test(entry, G_FILE_TEST_IS_DIR) ||
                 failure_of_file(error, "create", entry));
    file_remove_tree(unfinished);
    return there ? g_steal_pointer(&entry) : NULL;
}
