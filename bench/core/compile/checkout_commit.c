/* The copy of a repository as it was at a commit, with its submodules. */
#include <glib/gstdio.h>

#include "bench/core/base/files.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/cache.h"
#include "bench/core/compile/checkout.h"
#include "bench/core/compile/git.h"

#define SUBMODULE_ENTRY "160000 commit "

/* The repository itself, or one of its submodules. */
typedef struct {
    char *git_folder, *commit;
    char *path; /* from the top */
} Part;

static void part_clear(gpointer pointer) {
    Part *part = pointer;
    g_free(part->git_folder);
    g_free(part->commit);
    g_free(part->path);
}

static GStrv ask_part(const Part *part, const char *const *words, GError **error) {
    g_autofree char *complaint =
        g_strdup_printf("cannot read the commit %.12s of ./%s, which may need a 'git fetch' there",
                        part->commit, part->path);
    return git_list_without_tree(part->git_folder, words, complaint, error);
}

/* Git keeps a submodule under its name, also once it is moved or removed. A setting is listed as
 * "submodule.NAME.path\nPATH". */
static char *find_kept_submodule(const Part *parent, const char *path) {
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

/* Its git folder; or NULL. */
static char *find_submodule(const Checkout *checkout, const Part *parent, const char *path) {
    g_autofree char *kept = find_kept_submodule(parent, path);
    if (kept != NULL && g_file_test(kept, G_FILE_TEST_IS_DIR)) {
        return g_steal_pointer(&kept);
    }
    g_autofree char *own = g_build_filename(checkout->repository, parent->path, path, ".git", NULL);
    return git_ask(checkout->repository, WORDS("rev-parse", "--resolve-git-dir", own), "", NULL);
}

/* An entry is "MODE TYPE HASH\tPATH". */
static bool add_submodules(Checkout *checkout, GArray *parts, Part parent, GError **error) {
    g_auto(GStrv) entries = ask_part(&parent, WORDS("ls-tree", "-r", "-z", parent.commit), error);
    for (char **entry = entries; entry != NULL && *entry != NULL; entry++) {
        if (!g_str_has_prefix(*entry, SUBMODULE_ENTRY) || strchr(*entry, '\t') == NULL) {
            continue;
        }
        char *path = *entry + strlen(SUBMODULE_ENTRY);
        const char *hash = strsep(&path, "\t");
        Part part = {find_submodule(checkout, &parent, path), g_strdup(hash),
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

/* Each comes after the one that it lies in. NULL after a failure. */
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
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));
    g_array_set_clear_func(parts, part_clear);
    const Part whole = {git_folder, g_strdup(checkout->commit), g_strdup("")};
    g_array_append_val(parts, whole);
    for (guint next = 0; next < parts->len; next++) {
        if (!add_submodules(checkout, parts, g_array_index(parts, Part, next), error)) {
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
        const Part *part = &g_array_index(export->parts, Part, i);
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
    return checkout_mend_links(export->repository, top, error);
}

bool checkout_to_read(Checkout *checkout, const char *revision, GError **error) {
    g_autoptr(GArray) parts = list_parts(checkout, revision, error);
    if (parts == NULL) {
        return false;
    }
    g_autoptr(GString) key = g_string_new("checkout\n");
    g_string_append(key, checkout->repository);
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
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
