#include "bench/core/compile/checkout.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/cache.h"
#include "bench/core/compile/git.h"

/* ---- Paths in the repository and in its copy ---- */

bool checkout_find(Checkout *checkout, const char *folder, const char *name, GError **error) {
    checkout->repository = git_top(folder, name, error);
    return checkout->repository != NULL;
}

/* Returns the absolute path, with the links resolved in as many of its folders as exist. */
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

/* Makes each link of a new copy mean what it meant in the repository. */
static bool mend_links(const char *repository, const char *top, GError **error) {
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

/* ---- The copy of a commit ---- */

#define SUBMODULE_ENTRY "160000 commit "

/* The repository itself, or one of its submodules. */
typedef struct {
    char *git_folder, *commit;
    char *path; /* from the top */
} CheckoutPart;

static void part_clear(gpointer pointer) {
    CheckoutPart *part = pointer;
    g_free(part->git_folder);
    g_free(part->commit);
    g_free(part->path);
}

static GStrv ask_part(const CheckoutPart *part, const char *const *words, GError **error) {
    g_autofree char *complaint =
        g_strdup_printf("cannot read the commit %.12s of ./%s, which may need a 'git fetch' there",
                        part->commit, part->path);
    return git_list_without_tree(part->git_folder, words, complaint, error);
}

/* Git keeps a submodule under its name, also once it is moved or removed. A setting is listed as
 * "submodule.NAME.path\nPATH". */
static char *find_stored_submodule(const CheckoutPart *parent, const char *path) {
    g_autofree char *blob = g_strconcat(parent->commit, ":.gitmodules", NULL);
    g_autofree char *ending = g_strconcat(".path\n", path, NULL);
    g_auto(GStrv) settings = ask_part(parent, WORDS("config", "-z", "--blob", blob, "-l"), NULL);
    for (char **setting = settings; setting != NULL && *setting != NULL; setting++) {
        if (g_str_has_prefix(*setting, "submodule.") && g_str_has_suffix(*setting, ending)) {
            (*setting)[strlen(*setting) - strlen(ending)] = '\0';
            return g_build_filename(parent->git_folder, "modules", strchr(*setting, '.') + 1, NULL);
        }
    }
    return NULL;
}

/* Returns the git folder of the submodule at that path, or NULL if it was never fetched. */
static char *find_submodule(const Checkout *checkout, const CheckoutPart *parent,
                            const char *path) {
    g_autofree char *stored = find_stored_submodule(parent, path);
    if (stored != NULL && g_file_test(stored, G_FILE_TEST_IS_DIR)) {
        return g_steal_pointer(&stored);
    }
    g_autofree char *own = g_build_filename(checkout->repository, parent->path, path, ".git", NULL);
    return git_ask(checkout->repository, WORDS("rev-parse", "--resolve-git-dir", own), "", NULL);
}

/* An entry is "MODE TYPE HASH\tPATH". */
static bool add_submodules(Checkout *checkout, GArray *parts, CheckoutPart parent, GError **error) {
    g_auto(GStrv) entries = ask_part(&parent, WORDS("ls-tree", "-r", "-z", parent.commit), error);
    for (char **entry = entries; entry != NULL && *entry != NULL; entry++) {
        if (!g_str_has_prefix(*entry, SUBMODULE_ENTRY) || strchr(*entry, '\t') == NULL) {
            continue;
        }
        char *path = *entry + strlen(SUBMODULE_ENTRY);
        const char *hash = strsep(&path, "\t");
        CheckoutPart part = {find_submodule(checkout, &parent, path), g_strdup(hash),
                             g_build_filename(parent.path, path, NULL)};
        if (part.git_folder != NULL) {
            g_array_append_val(parts, part);
        } else {
            g_free(checkout->absent_submodule);
            checkout->absent_submodule = g_strdup(part.path);
            part_clear(&part);
        }
    }
    return entries != NULL;
}

/* Lists the repository and its submodules at that revision. Each part comes after the one that it
 * lies in. Returns NULL after a failure. */
static GArray *list_parts(Checkout *checkout, const char *revision, GError **error) {
    checkout->commit = git_resolve(checkout->repository, revision, error);
    if (checkout->commit == NULL) {
        return NULL;
    }
    char *git_folder = git_ask(checkout->repository, WORDS("rev-parse", "--absolute-git-dir"),
                               "cannot find the repository", error);
    if (git_folder == NULL) {
        return NULL;
    }
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(CheckoutPart));
    g_array_set_clear_func(parts, part_clear);
    const CheckoutPart whole = {git_folder, g_strdup(checkout->commit), g_strdup("")};
    g_array_append_val(parts, whole);
    for (guint next = 0; next < parts->len; next++) {
        if (!add_submodules(checkout, parts, g_array_index(parts, CheckoutPart, next), error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&parts);
}

typedef struct {
    const char *repository;
    const GArray *parts;
} Export;

/* Git makes the empty folder of each submodule. A repository's filter could put a link in its
 * place, and git would then be allowed to write wherever that leads. */
static bool write_tree(const char *folder, void *context, GError **error) {
    const Export *export = context;
    g_autofree char *top = g_build_filename(folder, CHECKOUT_FOLDER, NULL);
    g_autofree char *real_top = g_mkdir_with_parents(top, 0700) == 0 ? file_real_path(top) : NULL;
    if (real_top == NULL) {
        return failure_of_file(error, "create", top);
    }
    for (guint i = 0; i < export->parts->len; i++) {
        const CheckoutPart *part = &g_array_index(export->parts, CheckoutPart, i);
        g_autofree char *path = g_build_filename(top, part->path, NULL);
        g_autofree char *target = file_real_path(path);
        if (target == NULL || !file_is_within(target, real_top)) {
            return failure(error, EXIT_USAGE, "the submodule %s is not a folder of the checkout",
                           part->path);
        }
        if (!git_write_files(part->git_folder, part->commit, target, error)) {
            return false;
        }
    }
    return mend_links(export->repository, top, error);
}

bool checkout_to_read(Checkout *checkout, const char *revision, GError **error) {
    g_autoptr(GArray) parts = list_parts(checkout, revision, error);
    if (parts == NULL) {
        return false;
    }
    g_autoptr(GString) key = g_string_new("checkout\n");
    g_string_append(key, checkout->repository);
    for (guint i = 0; i < parts->len; i++) {
        const CheckoutPart *part = &g_array_index(parts, CheckoutPart, i);
        g_string_append_printf(key, "\n%s %s", part->commit, part->path);
    }
    g_autofree char *entry =
        cache_obtain(key->str, write_tree, &(Export){checkout->repository, parts}, error);
    checkout->copy = entry != NULL ? g_build_filename(entry, CHECKOUT_FOLDER, NULL) : NULL;
    return entry != NULL;
}

bool checkout_to_build(Checkout *checkout, const char *revision, GError **error) {
    g_autoptr(GArray) parts = list_parts(checkout, revision, error);
    g_autofree char *folder = parts != NULL ? scratch_new_folder(error) : NULL;
    if (folder == NULL) {
        return false;
    }
    checkout->copy = g_build_filename(folder, CHECKOUT_FOLDER, NULL);
    return write_tree(folder, &(Export){checkout->repository, parts}, error);
}

/* ---- The copy of the work tree ---- */

/* Copies a file or a link. A file that git does not track keeps its time, so that an object file of
 * an earlier build is older than the copy of its source. */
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
 * them. They are left out of the copy. So are gridlab's scratch folder and cache, which may lie in
 * the work tree too. */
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
    return mend_links(checkout->repository, checkout->copy, error);
}
