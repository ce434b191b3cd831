#include "bench/core/base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/core/libexec/folder.h"

typedef void TakeBytes(void *context, const char *bytes, size_t count);

static bool read_pieces(const char *path, size_t limit, TakeBytes *take, void *context,
                        GError **error) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return failure_of_file(error, "open", path);
    }
    char piece[1 << 16];
    for (size_t count = 0; (count = fread(piece, 1, MIN(sizeof piece, limit), file)) > 0;
         limit -= count) {
        take(context, piece, count);
    }
    const bool read = !ferror(file) || failure_of_file(error, "read", path);
    fclose(file);
    return read;
}

static void append(void *text, const char *bytes, size_t count) {
    g_string_append_len(text, bytes, (gssize)count);
}

GString *file_read(const char *path, size_t limit, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    return read_pieces(path, limit, append, text, error) ? g_steal_pointer(&text) : NULL;
}

bool file_read_left(const char *path, size_t limit, GString **text, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        return true;
    }
    *text = file_read(path, limit, error);
    return *text != NULL;
}

bool file_starts_with(const char *path, const char *magic) {
    g_autoptr(GString) start = file_read(path, strlen(magic), NULL);
    return start != NULL && strcmp(start->str, magic) == 0;
}

char *file_line(const char *path, uint64_t number) {
    g_autoptr(GString) text =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, LARGEST_SOURCE, NULL) : NULL;
    if (text == NULL || number == 0) {
        return NULL;
    }
    const char *start = text->str;
    for (; number > 1; number--) {
        const char *end = strchr(start, '\n');
        if (end == NULL) {
            return NULL;
        }
        start = end + 1;
    }
    return g_strndup(start, strcspn(start, "\n"));
}

static void digest(void *checksum, const char *bytes, size_t count) {
    g_checksum_update(checksum, (const guchar *)bytes, (gssize)count);
}

bool file_checksum(const char *path, GChecksum *checksum, GError **error) {
    return read_pieces(path, SIZE_MAX, digest, checksum, error);
}

static void ignore(void *context G_GNUC_UNUSED, const char *bytes G_GNUC_UNUSED,
                   size_t count G_GNUC_UNUSED) {
}

void file_reload(const char *path) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    fdatasync(file); /* only pages that are on the disk can be dropped */
    posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
    close(file);
    read_pieces(path, SIZE_MAX, ignore, NULL, NULL);
}

bool file_check_creatable(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *inside = g_strconcat(folder, "/.", NULL);
    return g_access(inside, W_OK) == 0 || failure_of_file(error, "write", path);
}

bool file_check_output(const char *path, bool may_replace, const char *advice, GError **error) {
    if (*path == '\0' || strcmp(path, "-") == 0) {
        return failure(error, EXIT_USAGE, "the output must be a file's name, not '%s'", path);
    }
    GStatBuf found;
    if (g_lstat(path, &found) != 0) {
        if (errno != ENOENT) {
            return failure_of_file(error, "write", path);
        }
    } else if (!S_ISREG(found.st_mode)) {
        return failure(error, EXIT_USAGE, "%s exists, and is not a plain file", path);
    } else if (!may_replace) {
        return failure(error, EXIT_USAGE, "%s exists; %s", path, advice);
    }
    return file_check_creatable(path, error);
}

bool file_check_writable(const char *path, bool may_replace, GError **error) {
    return file_check_output(path, may_replace, "choose another name, or add --force", error);
}

bool file_check_readable(const char *path, GError **error) {
    return g_access(path, R_OK) == 0 || errno == ENOENT || errno == ENOTDIR || errno == ELOOP ||
           errno == ENAMETOOLONG || failure_of_file(error, "read", path);
}

bool file_check_usable(const char *path, GError **error) {
    return file_check_readable(path, error) &&
           (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) || g_file_test(path, G_FILE_TEST_EXISTS) ||
            failure(error, EXIT_USAGE, "the link %s leads nowhere", path));
}

bool file_is_hidden(const char *path) {
    const char *slash = strrchr(path, '/');
    return *(slash != NULL ? slash + 1 : path) == '.';
}

bool file_check_rereadable(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return failure_of_file(error, "open", path);
    }
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
           failure(error, EXIT_USAGE, "%s must be a plain file, because it is read many times",
                   path);
}

bool file_check_distinct(const char *output, char *const *inputs, GError **error) {
    GStatBuf target;
    GStatBuf source;
    for (; *inputs != NULL && g_stat(output, &target) == 0; inputs++) {
        if (g_stat(*inputs, &source) == 0 && source.st_dev == target.st_dev &&
            source.st_ino == target.st_ino) {
            return failure(error, EXIT_USAGE,
                           "%s is an input of this command; choose another name for the output",
                           output);
        }
    }
    return true;
}

static bool write_and_close(int descriptor, const GString *content) {
    for (size_t done = 0; done < content->len;) {
        const ssize_t count = write(descriptor, content->str + done, content->len - done);
        if (count < 0) {
            const int cause = errno;
            close(descriptor);
            errno = cause;
            return false;
        }
        done += (size_t)count;
    }
    return close(descriptor) == 0;
}

/* Unlike rename, link refuses a name that is taken. Some file systems have no links. */
static bool take_name(const char *temporary, const char *path, bool replace) {
    if (!replace && link(temporary, path) == 0) {
        return true;
    }
    if (!replace && errno == EEXIST) {
        return false;
    }
    return g_rename(temporary, path) == 0;
}

static bool write_with_mode(const char *path, const GString *content, int mode, bool may_replace,
                            GError **error) {
    if (!file_check_output(path, may_replace, "choose another name", error)) {
        return false;
    }
    const bool replace = may_replace && g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *temporary = g_strconcat(path, ".XXXXXX", NULL);
    const int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, mode);
    if (descriptor < 0) {
        return failure_of_file(error, "write", path);
    }
    const bool written =
        write_and_close(descriptor, content) && take_name(temporary, path, replace);
    if (!written) {
        failure_of_file(error, "write", path);
    } else if (replace) {
        say("replaced %s", path);
    }
    g_unlink(temporary);
    return written;
}

bool file_write(const char *path, const GString *content, bool may_replace, GError **error) {
    return write_with_mode(path, content, 0666, may_replace, error);
}

bool file_copy(const char *from, const char *to, GError **error) {
    g_autoptr(GString) bytes = file_read(from, SIZE_MAX, error);
    GStatBuf found;
    const bool is_executable = g_stat(from, &found) == 0 && (found.st_mode & S_IXUSR) != 0;
    return bytes != NULL && write_with_mode(to, bytes, is_executable ? 0777 : 0666, false, error);
}

bool file_copy_tree(const char *from, const char *to, GError **error) {
    g_autoptr(GPtrArray) paths = file_list_all(from, "", error);
    for (guint next = 0; paths != NULL && next < paths->len; next++) {
        const char *path = g_ptr_array_index(paths, next);
        g_autofree char *copy = g_build_filename(to, path + strlen(from), NULL);
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            continue;
        }
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (g_mkdir(copy, 0777) != 0) {
                return failure_of_file(error, "create", copy);
            }
            if (!file_list_into(paths, path, error)) {
                return false;
            }
        } else if (!file_copy(path, copy, error)) {
            return false;
        }
    }
    return paths != NULL;
}

char *file_unused_name(const char *wanted) {
    const char *dot = strrchr(wanted, '.');
    const int stem =
        (int)(dot != NULL && strchr(dot, '/') == NULL ? (size_t)(dot - wanted) : strlen(wanted));
    char *path = g_strdup(wanted);
    for (guint number = 2; g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
         number++) {
        g_free(path);
        path = g_strdup_printf("%.*s-%u%s", stem, wanted, number, wanted + stem);
    }
    return path;
}

char *file_write_new(const char *wanted, const GString *content, GError **error) {
    for (;;) {
        g_autofree char *path = file_unused_name(wanted);
        g_autoptr(GError) cause = NULL;
        if (file_write(path, content, false, &cause)) {
            return g_steal_pointer(&path);
        }
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
    }
}

char *file_save(const char *wanted, const GString *content, bool may_replace, GError **error) {
    if (!may_replace) {
        return file_write_new(wanted, content, error);
    }
    return file_write(wanted, content, true, error) ? g_strdup(wanted) : NULL;
}

GBytes *file_map(const char *path, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (file == NULL) {
        return NULL;
    }
    /* GLib gives an empty file a null pointer. */
    return g_mapped_file_get_length(file) > 0 ? g_mapped_file_get_bytes(file)
                                              : g_bytes_new_static("", 0);
}

static gint compare_paths(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GString bytes_as_text(GBytes *bytes) {
    return (GString){.str = (char *)g_bytes_get_data(bytes, NULL), .len = g_bytes_get_size(bytes)};
}

static bool add_names(DIR *listing, const char *folder, const char *suffix, GPtrArray *paths) {
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(listing);
        if (entry == NULL) {
            return errno == 0;
        }
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && g_str_has_suffix(name, suffix)) {
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        }
    }
}

GPtrArray *file_list_all(const char *folder, const char *suffix, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    /* Going through "." also asks for the right to enter the folder. Without that right its names
     * can be listed, but every one of them looks like a missing file. */
    g_autofree char *inside = g_strconcat(folder, "/.", NULL);
    DIR *listing = opendir(inside);
    const bool is_listed = listing != NULL ? add_names(listing, folder, suffix, paths)
                                           : errno == ENOENT || errno == ENOTDIR;
    if (!is_listed) {
        failure_of_file(error, "read", folder);
    }
    if (listing != NULL) {
        closedir(listing);
    }
    g_ptr_array_sort(paths, compare_paths);
    return is_listed ? g_steal_pointer(&paths) : NULL;
}

bool file_list_into(GPtrArray *paths, const char *folder, GError **error) {
    GPtrArray *inner = file_list_all(folder, "", error);
    if (inner != NULL) {
        g_ptr_array_extend_and_steal(paths, inner);
    }
    return inner != NULL;
}

GPtrArray *file_list(const char *folder, const char *suffix) {
    GPtrArray *paths = file_list_all(folder, suffix, NULL);
    return paths != NULL ? paths : g_ptr_array_new_with_free_func(g_free);
}

char *file_real_path(const char *path) {
    char *real = realpath(path, NULL);
    char *copy = g_strdup(real);
    free(real);
    return copy;
}

bool file_is_within(const char *path, const char *folder) {
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

void file_remove_tree(const char *path) {
    folder_empty(path);
    g_remove(path);
}

bool files_have_same_bytes(const char *first, const char *second) {
    if (!g_file_test(first, G_FILE_TEST_IS_REGULAR) ||
        !g_file_test(second, G_FILE_TEST_IS_REGULAR)) {
        return false;
    }
    g_autoptr(GBytes) one = file_map(first, NULL);
    g_autoptr(GBytes) other = file_map(second, NULL);
    return one != NULL && other != NULL && g_bytes_equal(one, other);
}

bool file_is_same(const char *first, const char *second) {
    g_autofree char *real_first = file_real_path(first);
    g_autofree char *real_second = file_real_path(second);
    return real_first != NULL && g_strcmp0(real_first, real_second) == 0;
}
