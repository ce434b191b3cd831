#include "bench/core/compile/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>
#include <utime.h>
#include <zlib.h>

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/sorting.h"
#include "bench/core/libexec/folder.h"
#include "bench/core/process/sandbox.h"
#include "bench/core/process/shortage.h"

/* This file marks a folder as an entry, and is written before any other. Once the entry is
 * finished, it holds the summary of the others: the room that they take, and their checksum. */
#define SUMMARY_FILE ".gridlab-size"

/* The hash, to which g_mkdtemp adds six letters while the entry is being made. */
#define ENTRY_NAME "/[0-9a-f]{32}(\\.\\w{6})?\\z"

enum { MOST_BYTES = 512 << 20, MOST_IDLE_DAYS = 30, HASH_DIGITS = 32, BLOCK_BYTES = 4096 };

/* These last as long as the process. Each command holds a shared lock on one file, and only a
 * command that is alone trims the cache, so no entry goes while it is in use. */
static struct {
    char *root;
    char *command_id; /* random, for the keys of entries that no other command may find */
    int lock;
} cache;
G_LOCK_DEFINE_STATIC(cache);

typedef struct {
    uint64_t bytes, checksum;
} Summary;

static uLong add_text(uLong checksum, const char *text) {
    return crc32_z(checksum, (const Bytef *)text, strlen(text) + 1);
}

/* A file that cannot be read adds nothing, and so differs from the file that it was. */
static uLong add_contents(uLong checksum, const char *path) {
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        return checksum;
    }
    Bytef piece[1 << 16];
    for (size_t count = 0; (count = fread(piece, 1, sizeof piece, file)) > 0;) {
        checksum = crc32_z(checksum, piece, count);
    }
    fclose(file);
    return checksum;
}

/* The room counts whole blocks, because a checkout's many small files take far more of a disk than
 * their bytes. The checksum is a CRC, which is quick enough to be taken at every use. It covers
 * each file's name and contents, and whether it is executable. */
static Summary summarize(const char *folder) {
    g_autoptr(GPtrArray) paths = file_list(folder, "");
    uint64_t blocks = 2; /* for the folder and its SUMMARY_FILE */
    uLong checksum = 1;  /* so that an emptied entry does not match an emptied summary */
    for (guint next = 0; next < paths->len; next++) {
        const char *path = g_ptr_array_index(paths, next);
        const char *name = path + strlen(folder) + 1;
        GStatBuf found;
        if (strcmp(name, SUMMARY_FILE) == 0 || g_lstat(path, &found) != 0) {
            continue;
        }
        checksum = add_text(checksum, name);
        if (S_ISDIR(found.st_mode)) {
            blocks++;
            g_ptr_array_extend_and_steal(paths, file_list(path, ""));
        } else if (S_ISREG(found.st_mode)) {
            blocks += ((uint64_t)found.st_size + BLOCK_BYTES - 1) / BLOCK_BYTES;
            checksum = add_text(checksum, (found.st_mode & S_IXUSR) != 0 ? "executable" : "plain");
            checksum = add_contents(checksum, path);
        } else {
            g_autofree char *target = g_file_read_link(path, NULL);
            checksum = add_text(checksum, target != NULL ? target : "");
        }
    }
    return (Summary){blocks * BLOCK_BYTES, checksum};
}

static bool write_summary(const char *folder, Summary summary, GError **error) {
    g_autofree char *path = g_build_filename(folder, SUMMARY_FILE, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%" PRIu64 " %" PRIu64 "\n", summary.bytes, summary.checksum);
    g_unlink(path);
    return file_write(path, text, false, error);
}

/* False unless the path is a folder that gridlab has marked, and not a link to one. */
static bool read_summary(const char *folder, Summary *summary) {
    g_autofree char *path = g_build_filename(folder, SUMMARY_FILE, NULL);
    g_autofree char *line = g_file_test(folder, G_FILE_TEST_IS_SYMLINK) ? NULL : file_line(path, 1);
    if (line == NULL) {
        return false;
    }
    char *rest = NULL;
    summary->bytes = g_ascii_strtoull(line, &rest, 10);
    summary->checksum = g_ascii_strtoull(rest, NULL, 10);
    return true;
}

static bool is_intact(const char *folder) {
    Summary recorded;
    return read_summary(folder, &recorded) && recorded.checksum == summarize(folder).checksum;
}

typedef struct {
    const char *path;
    double last_use; /* in seconds since 1970 */
    uint64_t bytes;  /* 0 if it is unfinished, or served only one command */
} CacheEntry;

static gint latest_first(gconstpointer a, gconstpointer b) {
    return smaller_first(((const CacheEntry *)b)->last_use, ((const CacheEntry *)a)->last_use);
}

/* XDG_CACHE_HOME or a link may have put the cache among the user's own files, and those may be
 * named by hashes too. So only a folder that has both an entry's name and its mark is removed. */
static void trim(void) {
    g_autoptr(GPtrArray) paths = file_list(cache.root, "");
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(CacheEntry));
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        Summary summary;
        GStatBuf found;
        if (pattern_found(ENTRY_NAME, path) && read_summary(path, &summary) &&
            g_lstat(path, &found) == 0) {
            const CacheEntry entry = {
                path, (double)found.st_mtim.tv_sec + (double)found.st_mtim.tv_nsec / 1e9,
                summary.bytes};
            g_array_append_val(entries, entry);
        }
    }
    g_array_sort(entries, latest_first);
    const double oldest_allowed =
        (double)g_get_real_time() / G_USEC_PER_SEC - MOST_IDLE_DAYS * 24 * 3600;
    uint64_t room = MOST_BYTES;
    for (guint i = 0; i < entries->len; i++) {
        const CacheEntry *entry = &g_array_index(entries, CacheEntry, i);
        if (entry->bytes == 0 || entry->bytes > room || entry->last_use < oldest_allowed) {
            file_remove_tree(entry->path);
        } else {
            room -= entry->bytes;
        }
    }
}

static bool set_lock(short type, int command) {
    struct flock whole = {.l_type = type, .l_whence = SEEK_SET};
    return fcntl(cache.lock, command, &whole) == 0;
}

/* The shared lock is given up first, or two commands that end together would each leave the
 * trimming to the other. */
static void close_cache(void) {
    if (set_lock(F_UNLCK, F_SETLK) && set_lock(F_WRLCK, F_SETLK)) {
        trim();
    }
}

static void open_cache(void) {
    cache.command_id = g_uuid_string_random();
    g_autofree char *root = paths_cache();
    if (g_mkdir_with_parents(root, 0700) != 0 || g_access(root, W_OK) != 0) {
        cache.root = scratch_path("");
        return;
    }
    g_autofree char *lock = g_build_filename(root, ".in-use", NULL);
    cache.root = g_steal_pointer(&root);
    cache.lock = open(lock, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    set_lock(F_RDLCK, F_SETLKW);
    atexit(close_cache);
}

/* Another command or thread may have made the same entry meanwhile. */
static bool put_in_place(const char *unfinished, const char *entry, GError **error) {
    G_LOCK(cache);
    if (!is_intact(entry)) {
        file_remove_tree(entry);
    }
    const bool renamed = g_rename(unfinished, entry) == 0;
    const int cause = errno;
    G_UNLOCK(cache);
    if (renamed || is_intact(entry)) {
        return true;
    }
    errno = cause;
    return failure_of_file(error, "create", entry);
}

/* An entry that is to serve this command alone records no room, as an unfinished one does, so the
 * next trimming removes it. */
static bool fill(const char *folder, bool is_lasting, CacheMaker *make, void *context,
                 GError **error) {
    if (!write_summary(folder, (Summary){0}, error) || !make(folder, context, error)) {
        return false;
    }
    Summary summary = summarize(folder);
    summary.bytes = is_lasting ? summary.bytes : 0;
    return write_summary(folder, summary, error);
}

typedef bool EntryMaker(const char *entry, bool is_lasting, CacheMaker *make, void *context,
                        GError **error);

static bool make_and_rename(const char *entry, bool is_lasting, CacheMaker *make, void *context,
                            GError **error) {
    g_autofree char *unfinished = g_strconcat(entry, ".XXXXXX", NULL);
    if (g_mkdtemp(unfinished) == NULL) {
        return failure_of_file(error, "create", unfinished);
    }
    const bool is_made = fill(unfinished, is_lasting, make, context, error) &&
                         put_in_place(unfinished, entry, error);
    file_remove_tree(unfinished);
    return is_made;
}

/* A lock on the folder makes any other command wait that wants the same entry. Until its summary is
 * written the entry is not intact, so one that a killed command has left is made again. */
static bool make_in_place(const char *entry, bool is_lasting, CacheMaker *make, void *context,
                          GError **error) {
    g_mkdir(entry, 0700);
    const int lock = open(entry, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock < 0) {
        return failure_of_file(error, "create", entry);
    }
    flock(lock, LOCK_EX);
    bool is_made = is_intact(entry);
    if (!is_made) {
        folder_empty(entry);
        is_made = fill(entry, is_lasting, make, context, error);
    }
    close(lock);
    return is_made;
}

/* The hash includes gridlab's version, since another version may make something else for the same
 * key. */
static char *obtain(const char *key, bool is_lasting, EntryMaker *make_entry, CacheMaker *make,
                    void *context, GError **error) {
    G_LOCK(cache);
    if (cache.root == NULL) {
        open_cache();
    }
    G_UNLOCK(cache);
    g_autofree char *whole =
        g_strjoin("\n", is_lasting ? GRIDLAB_VERSION : cache.command_id, key, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    hash[HASH_DIGITS] = '\0';
    g_autofree char *entry = g_build_filename(cache.root, hash, NULL);
    if (is_intact(entry)) {
        g_utime(entry, NULL);
    } else if (!make_entry(entry, is_lasting, make, context, error)) {
        return NULL;
    }
    return g_steal_pointer(&entry);
}

char *cache_obtain(const char *key, CacheMaker *make, void *context, GError **error) {
    return scratch_open(error) ? obtain(key, true, make_and_rename, make, context, error) : NULL;
}

static bool confined_entry_lasts(void) {
    return sandbox_confines() && !shortage_disk_is_small();
}

char *cache_obtain_confined(const char *key, CacheMaker *make, void *context, GError **error) {
    return scratch_open(error)
               ? obtain(key, confined_entry_lasts(), make_and_rename, make, context, error)
               : NULL;
}

char *cache_obtain_in_place(const char *key, CacheMaker *make, void *context, GError **error) {
    return scratch_open(error)
               ? obtain(key, confined_entry_lasts(), make_in_place, make, context, error)
               : NULL;
}
