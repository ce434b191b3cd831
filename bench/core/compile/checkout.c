/* The paths of a repository and of its copy. checkout_commit.c and checkout_work_tree.c make the
 * copies. */
#include "bench/core/compile/checkout.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/git.h"

bool checkout_find(Checkout *checkout, const char *folder, const char *name, GError **error) {
    checkout->repository = git_top(folder, name, error);
    return checkout->repository != NULL;
}

/* With the links resolved in as many of its folders as exist. */
static char *with_real_folders(const char *path) {
    g_autofree char *here = file_real_path(".");
    g_autofree char *absolute = g_canonicalize_filename(path, here);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *real = NULL;
    while ((real = file_real_path(folder)) == NULL) {
        g_autofree char *missing = folder;
        folder = g_path_get_dirname(missing);
    }
    return g_build_filename(real, absolute + strlen(folder), NULL);
}

static char *relative_to(const char *top, const char *path) {
    if (path == NULL || !file_is_within(path, top)) {
        return NULL;
    }
    const char *rest = path + strlen(top);
    return g_strdup(rest + strspn(rest, "/"));
}

char *checkout_relative_path(const Checkout *checkout, const char *path) {
    g_autofree char *resolved = with_real_folders(path);
    return relative_to(checkout->repository, resolved);
}

/* The path as it is written comes first, since a link in it may have led elsewhere at the commit.
 */
char *checkout_path(const Checkout *checkout, const char *path) {
    g_autofree char *here = file_real_path(".");
    g_autofree char *written = g_canonicalize_filename(path, here);
    g_autofree char *resolved = with_real_folders(path);
    g_autofree char *real = file_real_path(path);
    for (const char *const *form = WORDS(written, resolved, real); *form != NULL; form++) {
        g_autofree char *relative = relative_to(checkout->repository, *form);
        if (relative != NULL) {
            return g_build_filename(checkout->copy, relative, NULL);
        }
    }
    return NULL;
}

/* A link that leaves the repository's tree gets a target that means the same from the copy. `link`
 * is relative to the top. */
static bool mend_link(const char *repository, const char *top, const char *link, GError **error) {
    g_autofree char *path = g_build_filename(top, link, NULL);
    g_autofree char *target = g_file_read_link(path, error);
    if (target == NULL) {
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(link);
    g_autofree char *folder_in_copy = g_build_filename(top, folder, NULL);
    g_autofree char *in_copy = g_canonicalize_filename(target, folder_in_copy);
    if (file_is_within(in_copy, top)) {
        return true;
    }
    g_autofree char *own_folder = g_build_filename(repository, folder, NULL);
    g_autofree char *meant = g_canonicalize_filename(target, own_folder);
    g_autofree char *real = file_real_path(meant);
    g_autofree char *inside = relative_to(repository, meant);
    if (inside == NULL) {
        inside = relative_to(repository, real);
    }
    g_autoptr(GString) mended = g_string_new(inside != NULL ? "./" : meant);
    if (inside != NULL) {
        for (const char *slash = link; (slash = strchr(slash, '/')) != NULL; slash++) {
            g_string_append(mended, "../");
        }
        g_string_append(mended, inside);
    }
    return (g_unlink(path) == 0 && symlink(mended->str, path) == 0) ||
           failure_of_file(error, "create", path);
}

bool checkout_mend_links(const char *repository, const char *top, GError **error) {
    g_autoptr(GPtrArray) paths = file_list(top, "");
    for (guint next = 0; next < paths->len; next++) {
        const char *path = g_ptr_array_index(paths, next);
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            if (!mend_link(repository, top, path + strlen(top) + 1, error)) {
                return false;
            }
        } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            g_ptr_array_extend_and_steal(paths, file_list(path, ""));
        }
    }
    return true;
}

static char *file_in_copy(const Checkout *checkout, const char *relative) {
    g_autofree char *path = g_build_filename(checkout->copy, relative, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

char *checkout_find_file(const Checkout *checkout, const char *file) {
    g_autofree char *relative = checkout_relative_path(checkout, file);
    if (relative == NULL) {
        return NULL;
    }
    char *path = file_in_copy(checkout, relative);
    if (path != NULL) {
        return path;
    }
    g_auto(GStrv) names = git_earlier_names(checkout->repository, relative, checkout->commit);
    for (guint i = names != NULL ? g_strv_length(names) : 0; path == NULL && i > 0; i--) {
        path = file_in_copy(checkout, names[i - 1]);
    }
    return path;
}

GStrv checkout_environment(const Checkout *checkout) {
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    for (const char *const *name = WORDS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                         "LIBRARY_PATH", "LD_LIBRARY_PATH", "PYTHONPATH");
         *name != NULL; name++) {
        const char *value = g_getenv(*name);
        g_auto(GStrv) paths = g_strsplit(value != NULL ? value : "", ":", -1);
        bool leads_inside = false;
        for (char **path = paths; *path != NULL; path++) {
            g_autofree char *given = *path;
            *path = checkout_path(checkout, given);
            if (*path != NULL) {
                leads_inside = true;
            } else {
                *path = g_canonicalize_filename(given, NULL);
            }
        }
        if (leads_inside) {
            g_autofree char *joined = g_strjoinv(":", paths);
            g_autofree char *setting = g_strjoin("=", *name, joined, NULL);
            g_strv_builder_add(settings, setting);
        }
    }
    return g_strv_builder_end(settings);
}

void checkout_clear(Checkout *checkout) {
    g_free(checkout->repository);
    g_free(checkout->copy);
    g_free(checkout->commit);
    g_free(checkout->absent_submodule);
}
