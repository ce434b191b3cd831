/* The copy of a repository as its work tree is now. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/checkout.h"
#include "bench/core/compile/git.h"

/* A file or a link. What git does not track keeps its time, so that an object file of an earlier
 * build is older than the copy of its source. */
static bool copy_file(const char *from, const GStatBuf *found, const char *to, bool is_tracked,
                      GError **error) {
    g_autofree char *folder = g_path_get_dirname(to);
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        return failure_of_file(error, "create", folder);
    }
    if (S_ISLNK(found->st_mode)) {
        g_autofree char *target = g_file_read_link(from, error);
        if (target == NULL) {
            return false;
        }
        return symlink(target, to) == 0 || failure_of_file(error, "create", to);
    }
    g_autoptr(GMappedFile) bytes = g_mapped_file_new(from, FALSE, error);
    if (bytes == NULL ||
        !g_file_set_contents_full(to, g_mapped_file_get_contents(bytes),
                                  (gssize)g_mapped_file_get_length(bytes), G_FILE_SET_CONTENTS_NONE,
                                  (int)(found->st_mode & 0777), error)) {
        return false;
    }
    const struct timespec times[] = {found->st_atim, found->st_mtim};
    return is_tracked || utimensat(AT_FDCWD, to, times, 0) == 0 ||
           failure_of_file(error, "write", to);
}

/* The folders of CMake, Ninja and Cargo hold paths into the work tree, and a build would follow
 * them. gridlab's own may lie in the work tree too. */
static GPtrArray *list_left_out(const char *top, char *const *untracked) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *scratch = scratch_path("");
    g_autofree char *cache = paths_cache();
    g_ptr_array_add(paths, file_real_path(scratch));
    char *real_cache = file_real_path(cache);
    if (real_cache != NULL) {
        g_ptr_array_add(paths, real_cache);
    }
    for (; *untracked != NULL; untracked++) {
        g_autofree char *name = g_path_get_basename(*untracked);
        if (g_strv_contains(WORDS("CMakeCache.txt", "build.ninja", "CACHEDIR.TAG"), name)) {
            g_autofree char *path = g_build_filename(top, *untracked, NULL);
            const bool is_at_top = strcmp(name, *untracked) == 0;
            g_ptr_array_add(paths, is_at_top ? g_strdup(path) : g_path_get_dirname(path));
        }
    }
    return paths;
}

static bool is_within_any(const char *path, const GPtrArray *folders) {
    for (guint i = 0; folders != NULL && i < folders->len; i++) {
        if (file_is_within(path, g_ptr_array_index(folders, i))) {
            return true;
        }
    }
    return false;
}

/* Git still lists the files of a folder that was replaced by a link. The copy has that link too, so
 * writing those files would write into the user's own folder. `path` starts with a real path. */
static bool lies_behind_link(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real = file_real_path(folder);
    return g_strcmp0(real, folder) != 0;
}

/* `left_out` is NULL for tracked files. Git lists a repository within another as one folder, which
 * joins `repositories`. */
static void add_listed(const char *top, char *const *names, const GPtrArray *left_out,
                       GPtrArray *repositories, GArray *files) {
    for (; *names != NULL; names++) {
        g_autofree char *path = g_canonicalize_filename(*names, top);
        g_autofree char *own_git = g_build_filename(path, ".git", NULL);
        GStatBuf found;
        if (g_lstat(path, &found) != 0 || is_within_any(path, left_out) || lies_behind_link(path)) {
            continue;
        }
        if (S_ISDIR(found.st_mode) && g_file_test(own_git, G_FILE_TEST_EXISTS)) {
            g_ptr_array_add(repositories, g_steal_pointer(&path));
        } else if (S_ISREG(found.st_mode) || S_ISLNK(found.st_mode)) {
            const WorkTreeFile file = {g_steal_pointer(&path), found, left_out == NULL};
            g_array_append_val(files, file);
        }
    }
}

static bool list_repository(const char *top, GPtrArray *repositories, GArray *files,
                            GError **error) {
    const char *complaint = "cannot list the work tree";
    g_auto(GStrv) tracked = git_list(top, WORDS("ls-files", "-z"), complaint, error);
    if (tracked == NULL) {
        return false;
    }
    g_auto(GStrv) untracked =
        git_list(top, WORDS("ls-files", "-z", "--others", "--exclude-standard"), complaint, error);
    if (untracked == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) left_out = list_left_out(top, untracked);
    add_listed(top, tracked, NULL, repositories, files);
    add_listed(top, untracked, left_out, repositories, files);
    return true;
}

static void clear_file(gpointer item) {
    g_free(((WorkTreeFile *)item)->path);
}

GArray *checkout_list_work_tree(const Checkout *checkout, GError **error) {
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(WorkTreeFile));
    g_array_set_clear_func(files, clear_file);
    g_autoptr(GPtrArray) repositories = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(repositories, g_strdup(checkout->repository));
    for (guint next = 0; next < repositories->len; next++) {
        if (!list_repository(repositories->pdata[next], repositories, files, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&files);
}

bool checkout_work_tree(Checkout *checkout, GError **error) {
    g_autofree char *folder = scratch_new_folder(error);
    if (folder == NULL) {
        return false;
    }
    checkout->copy = g_build_filename(folder, CHECKOUT_FOLDER, NULL);
    g_autoptr(GArray) files = checkout_list_work_tree(checkout, error);
    if (files == NULL) {
        return false;
    }
    for (guint i = 0; i < files->len; i++) {
        const WorkTreeFile *file = &g_array_index(files, WorkTreeFile, i);
        g_autofree char *to =
            g_build_filename(checkout->copy, file->path + strlen(checkout->repository), NULL);
        g_unlink(to); /* a file with a conflict is listed more than once */
        if (!interrupt_check(error) ||
            !copy_file(file->path, &file->facts, to, file->is_tracked, error)) {
            return false;
        }
    }
    return checkout_mend_links(checkout->repository, checkout->copy, error);
}
