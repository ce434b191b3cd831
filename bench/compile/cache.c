#include "bench/compile/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <unistd.h>
#include <utime.h>

#include "bench/support/files.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"
#include "bench/support/sorting.h"

/* Beside an entry's files: how many bytes they had when it was made. Tools that clean a cache often
 * delete files and leave the folders. */
#define SIZE_FILE ".gridlab-size"

enum { MOST_BYTES = 512 << 20, KEPT_DAYS = 30, HASH_DIGITS = 32, BYTES_BETWEEN_TRIMS = 16 << 20 };

/* These last as long as the process. Each command holds a shared lock on one file, and entries are
 * removed only by a command that is alone, so none goes while it is in use. */
static struct {
    char *root;
    int lock;
    GHashTable *used;   /* the hashes that this command has asked for */
    uint64_t allowance; /* the bytes that it may add before it trims again */
} cache;
G_LOCK_DEFINE_STATIC(cache);

/* Unlike flock, this keeps the shared lock if it cannot have the exclusive one. */
static bool set_lock(short type, int command) {
    struct flock whole = {.l_type = type, .l_whence = SEEK_SET};
    return fcntl(cache.lock, command, &whole) == 0;
}

static void open_cache(void) {
    g_autofree char *root = paths_cache();
    g_autofree char *lock = g_build_filename(root, ".in-use", NULL);
    const bool usable = g_mkdir_with_parents(root, 0700) == 0 && g_access(root, W_OK) == 0;
    cache.root = usable ? g_steal_pointer(&root) : scratch_path("");
    cache.lock = usable ? open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    cache.used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    set_lock(F_RDLCK, F_SETLKW);
}

/* Of all files below the folder but the SIZE_FILE. An empty file counts as one byte. */
static uint64_t count_bytes(const char *folder) {
    g_autoptr(GPtrArray) left = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(left, g_strdup(folder));
    uint64_t bytes = 0;
    while (left->len > 0) {
        g_autofree char *path = g_ptr_array_steal_index(left, left->len - 1);
        GStatBuf found;
        if (g_lstat(path, &found) != 0 || g_str_has_suffix(path, "/" SIZE_FILE)) {
            continue;
        }
        if (S_ISDIR(found.st_mode)) {
            g_ptr_array_extend_and_steal(left, file_list(path, ""));
        } else {
            bytes += (uint64_t)MAX(found.st_size, 1);
        }
    }
    return bytes;
}

static bool write_size(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, SIZE_FILE, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%" PRIu64 "\n", count_bytes(folder));
    return file_write(path, text, false, error);
}

static bool is_whole(const char *folder) {
    g_autofree char *path = g_build_filename(folder, SIZE_FILE, NULL);
    g_autofree char *size = file_line(path, 1);
    return size != NULL && g_ascii_strtoull(size, NULL, 10) == count_bytes(folder);
}

typedef struct {
    const char *path;
    int64_t last_use; /* in seconds since 1970 */
    bool is_in_use;
} Entry;

static gint latest_first(gconstpointer a, gconstpointer b) {
    const int64_t first = ((const Entry *)a)->last_use;
    const int64_t second = ((const Entry *)b)->last_use;
    return smaller_first((double)second, (double)first);
}

/* Every folder that this file makes has a name that starts with a hash. Nothing else is touched. */
static void trim(void) {
    g_autoptr(GPtrArray) paths = file_list(cache.root, "");
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        g_autofree char *hash = g_path_get_basename(path);
        GStatBuf found;
        if (strspn(hash, "0123456789abcdef") >= HASH_DIGITS && g_lstat(path, &found) == 0) {
            hash[HASH_DIGITS] = '\0';
            const Entry entry = {path, found.st_mtime, g_hash_table_contains(cache.used, hash)};
            g_array_append_val(entries, entry);
        }
    }
    g_array_sort(entries, latest_first);
    const int64_t oldest_kept = g_get_real_time() / G_USEC_PER_SEC - KEPT_DAYS * 24 * 3600;
    uint64_t bytes = 0;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        bytes += count_bytes(entry->path);
        if (!entry->is_in_use && (bytes > MOST_BYTES || entry->last_use < oldest_kept)) {
            file_remove_tree(entry->path);
        }
    }
}

/* Trimming looks at every entry, so a command that makes hundreds of small ones does it once. */
static void trim_if_due(uint64_t added_bytes) {
    G_LOCK(cache);
    if (added_bytes < cache.allowance) {
        cache.allowance -= added_bytes;
    } else if (set_lock(F_WRLCK, F_SETLK)) {
        cache.allowance = BYTES_BETWEEN_TRIMS;
        trim();
        set_lock(F_RDLCK, F_SETLK);
    }
    G_UNLOCK(cache);
}

/* Another command or thread may have made the same entry meanwhile. */
static bool put_in_place(const char *unfinished, const char *entry, GError **error) {
    G_LOCK(cache);
    if (g_file_test(entry, G_FILE_TEST_EXISTS) && !is_whole(entry)) {
        file_remove_tree(entry);
    }
    const bool renamed = g_rename(unfinished, entry) == 0;
    const int cause = errno;
    G_UNLOCK(cache);
    if (renamed || is_whole(entry)) {
        return true;
    }
    errno = cause;
    return failure_of_file(error, "create", entry);
}

static bool make_entry(const char *entry, CacheMaker *make, void *context, GError **error) {
    g_autofree char *unfinished = g_strconcat(entry, ".XXXXXX", NULL);
    if (g_mkdtemp(unfinished) == NULL) {
        return failure_of_file(error, "create", unfinished);
    }
    const bool made = make(unfinished, context, error) && write_size(unfinished, error) &&
                      put_in_place(unfinished, entry, error);
    file_remove_tree(unfinished);
    return made;
}

char *cache_obtain(const char *key, CacheMaker *make, void *context, GError **error) {
    if (!scratch_open(error)) {
        return NULL;
    }
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    hash[HASH_DIGITS] = '\0';
    G_LOCK(cache);
    if (cache.root == NULL) {
        open_cache();
    }
    g_hash_table_add(cache.used, g_strdup(hash));
    G_UNLOCK(cache);

    g_autofree char *entry = g_build_filename(cache.root, hash, NULL);
    if (is_whole(entry)) {
        g_utime(entry, NULL);
        return g_steal_pointer(&entry);
    }
    const bool made = make_entry(entry, make, context, error);
    trim_if_due(count_bytes(entry));
    return made ? g_steal_pointer(&entry) : NULL;
}
