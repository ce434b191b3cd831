#include "bench/kattis/tree.h"

#include "bench/core/base/decoder.h"
#include "bench/core/base/files.h"

enum { DEEPEST = 24, MOST_FILES = 100000 };

/* The git work tree that the package lies in; or NULL. Some people keep their whole home folder in
 * git, so neither that nor a folder above it counts. */
static char *find_repository(const char *real_path) {
    g_autofree char *home = file_real_path(g_get_home_dir());
    g_autofree char *folder = g_strdup(real_path);
    while (strcmp(folder, "/") != 0 && (home == NULL || !file_is_within(home, folder))) {
        g_autofree char *git = g_build_filename(folder, ".git", NULL);
        if (g_file_test(git, G_FILE_TEST_EXISTS)) {
            return g_steal_pointer(&folder);
        }
        g_autofree char *inner = folder;
        folder = g_path_get_dirname(inner);
    }
    return NULL;
}

void tree_open(Tree *tree, const char *folder, const char *real_path) {
    char *work_tree = find_repository(real_path);
    *tree = (Tree){.folder = g_strdup(folder),
                   .repository = work_tree != NULL ? work_tree : g_strdup(real_path),
                   .is_in_git = work_tree != NULL,
                   .documents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                      (GDestroyNotify)document_free),
                   .warnings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_mutex_init(&tree->lock);
}

void tree_clear(Tree *tree) {
    g_free(tree->folder);
    g_free(tree->repository);
    g_hash_table_unref(tree->documents);
    g_hash_table_unref(tree->warnings);
    g_mutex_clear(&tree->lock);
}

void tree_warn(Tree *tree, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_mutex_lock(&tree->lock);
    if (g_hash_table_add(tree->warnings, text)) {
        say("warning: %s", text);
    }
    g_mutex_unlock(&tree->lock);
}

/* Git's own folder does not count as part of the repository, since it may hold a password. */
static bool is_in_repository(const Tree *tree, const char *real) {
    g_autofree char *as_folder = g_strconcat(real, "/", NULL);
    return file_is_within(real, tree->repository) &&
           strstr(as_folder + strlen(tree->repository), "/.git/") == NULL;
}

bool tree_find(Tree *tree, const char *path, char **real, GError **error) {
    g_autofree char *joined = g_build_filename(tree->folder, path, NULL);
    g_autofree char *found = file_real_path(joined);
    if (found == NULL) {
        if (!file_check_readable(joined, error)) {
            return false;
        }
        if (g_file_test(joined, G_FILE_TEST_IS_SYMLINK)) {
            tree_warn(tree, "the link %s leads nowhere", path);
        }
        return true;
    }
    if (!is_in_repository(tree, found)) {
        return failure(
            error, EXIT_USAGE, "%s leads out of the package's repository, to %s. %s", joined, found,
            tree->is_in_git ? "If the package is to have that file, copy it there"
                            : "Outside a git work tree, that is only the package's own folder. If "
                              "the package is to have that file, copy it there, or run 'git init' "
                              "in a folder that holds both, other than your home folder");
    }
    if (!file_check_readable(joined, error)) {
        return false;
    }
    if (g_file_test(found, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR)) {
        *real = g_steal_pointer(&found);
    }
    return true;
}

bool tree_find_file(Tree *tree, const char *path, char **real, GError **error) {
    g_autofree char *found = NULL;
    const bool is_allowed = tree_find(tree, path, &found, error);
    if (found != NULL && g_file_test(found, G_FILE_TEST_IS_REGULAR)) {
        *real = g_steal_pointer(&found);
    }
    return is_allowed;
}

GPtrArray *tree_list(Tree *tree, const char *folder, GError **error) {
    g_autofree char *real = NULL;
    if (!tree_find(tree, folder, &real, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) found = real != NULL ? file_list_all(real, "", error) : g_ptr_array_new();
    if (found == NULL) {
        return NULL;
    }
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < found->len; i++) {
        const char *name = strrchr(g_ptr_array_index(found, i), '/') + 1;
        if (*name != '.') {
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        }
    }
    return paths;
}

static guint depth_of(const char *path) {
    guint depth = 0;
    for (; *path != '\0'; path++) {
        depth += *path == '/' ? 1 : 0;
    }
    return depth;
}

/* The walk is depth first, so that links in a circle reach the limit on depth at once. */
GPtrArray *tree_walk(Tree *tree, const char *folder, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) left = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(left, g_strdup(folder));
    for (guint visited = 0; left->len > 0; visited++) {
        g_autofree char *path = g_ptr_array_steal_index(left, left->len - 1);
        if (depth_of(path) > DEEPEST || visited > MOST_FILES) {
            failure(error, EXIT_USAGE,
                    "%s/%s has over %d files or %d levels; do its links go in a circle?",
                    tree->folder, folder, MOST_FILES, DEEPEST);
            return NULL;
        }
        g_autofree char *real = NULL;
        if (!tree_find_file(tree, path, &real, error)) {
            return NULL;
        }
        if (real != NULL) {
            g_ptr_array_add(files, g_steal_pointer(&path));
            continue;
        }
        g_autoptr(GPtrArray) inner = tree_list(tree, path, error);
        if (inner == NULL) {
            return NULL;
        }
        while (inner->len > 0) {
            g_ptr_array_add(left, g_ptr_array_steal_index(inner, inner->len - 1));
        }
    }
    return g_steal_pointer(&files);
}

GString *tree_read_text(const char *real_path, GError **error) {
    g_autoptr(GString) bytes = file_read(real_path, LARGEST_DOCUMENT + 1, error);
    if (bytes != NULL && bytes->len > LARGEST_DOCUMENT) {
        failure(error, EXIT_USAGE, "%s is over %d MiB, which is too large for settings", real_path,
                LARGEST_DOCUMENT >> 20);
        return NULL;
    }
    const char *saved_as = NULL;
    return bytes != NULL ? decoder_read_all(bytes, &saved_as, error) : NULL;
}

bool tree_read_map(Tree *tree, const char *path, const Node **map, GError **error) {
    *map = NULL;
    Document *document = g_hash_table_lookup(tree->documents, path);
    if (document == NULL) {
        g_autofree char *real = NULL;
        if (!tree_find_file(tree, path, &real, error)) {
            return false;
        }
        if (real == NULL) {
            return true;
        }
        g_autofree char *shown = g_build_filename(tree->folder, path, NULL);
        g_autoptr(GString) text = tree_read_text(real, error);
        document = text != NULL ? document_parse(text, shown, error) : NULL;
        if (document == NULL) {
            return false;
        }
        g_hash_table_insert(tree->documents, g_strdup(path), document);
    }
    *map = document->root;
    return node_expect(document->root, NODE_MAP, path, error);
}
