#include "bench/compile/git.h"

#include <stdlib.h>

#include "bench/compile/cache.h"
#include "bench/compile/toolchain.h"
#include "bench/support/files.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"

enum { LARGEST_NEIGHBOUR = 1 << 20 };

static bool run_git(const char *folder, const char *const *words, const char *input, Child *child,
                    GError **error) {
    g_autofree char *git = paths_tool("git", "git", error);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, git, "--no-optional-locks", "--literal-pathspecs", "-C",
                            folder, NULL);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return git != NULL && child_run((ChildCommand){.argv = (const char *const *)argv,
                                                   .input = input,
                                                   .limits.seconds = 300},
                                    child, error);
}

/* Its one line, or NULL. If git refuses, the error is `complaint` with git's own words. */
static char *ask_git(const char *folder, const char *const *words, const char *complaint,
                     GError **error) {
    g_auto(Child) child = {0};
    if (!run_git(folder, words, NULL, &child, error)) {
        return NULL;
    }
    if (!child_succeeded(&child)) {
        failure(error, EXIT_USAGE, "%s%s%s", complaint,
                *child.messages != '\0' ? "; git says: " : "", child.messages);
        return NULL;
    }
    return g_strndup(child.output->str, MAX(child.output->len, 1) - 1); /* its line break */
}

static char *find_repository(const char *file, GError **error) {
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *complaint = g_strdup_printf("%s is not in a git repository", file);
    return ask_git(folder, (const char *const[]){"rev-parse", "--show-toplevel", NULL}, complaint,
                   error);
}

typedef struct {
    const Checkout *checkout;
    const char *folder; /* of the file, within the repository; "" or ending in a slash */
    const char *file;
} Export;

/* Sources from anywhere in the commit, and whatever is small in the file's own folder. */
static bool is_wanted(const Export *export, const char *path, uint64_t bytes) {
    const bool beside = g_str_has_prefix(path, export->folder) &&
                        strchr(path + strlen(export->folder), '/') == NULL;
    return !g_regex_match_simple("(^|/)\\.\\.(/|$)", path, G_REGEX_RAW, 0) &&
           (strcmp(path, export->file) == 0 || (beside && bytes <= LARGEST_NEIGHBOUR) ||
            g_regex_match_simple("\\.([ch](pp|xx|\\+\\+)?|cc|hh|in[cl]|ipp|tcc|def|py)$", path,
                                 G_REGEX_RAW | G_REGEX_CASELESS, 0));
}

/* An entry is "MODE TYPE HASH SIZE\tPATH" and a zero. Links and submodules have other modes. */
static void list_wanted(const Export *export, const GString *listing, GPtrArray *paths,
                        GString *hashes) {
    for (const char *entry = listing->str; entry < listing->str + listing->len;
         entry += strlen(entry) + 1) {
        const char *hash = entry + strlen("100644 blob ");
        const char *tab = strchr(entry, '\t');
        if (g_str_has_prefix(entry, "100") && tab > hash &&
            is_wanted(export, tab + 1, g_ascii_strtoull(hash + strcspn(hash, " "), NULL, 10))) {
            g_ptr_array_add(paths, (gpointer)(tab + 1));
            g_string_append_printf(hashes, "%.*s\n", (int)strcspn(hash, " "), hash);
        }
    }
}

/* Each blob is "SIZE\n", its bytes, and "\n". */
static bool write_blobs(const char *target, const GPtrArray *paths, const GString *blobs,
                        GError **error) {
    char *at = blobs->str;
    for (guint i = 0; i < paths->len; i++) {
        const size_t size = g_ascii_strtoull(at, &at, 10);
        if (*at++ != '\n' || size >= (size_t)(blobs->str + blobs->len - at)) {
            return failure(error, EXIT_SYSTEM, "git cannot read %s",
                           (const char *)g_ptr_array_index(paths, i));
        }
        g_autofree char *path = g_build_filename(target, g_ptr_array_index(paths, i), NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        if (g_mkdir_with_parents(folder, 0700) != 0) {
            return failure_of_file(error, "create", folder);
        }
        if (!g_file_set_contents_full(path, at, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0700,
                                      error)) {
            return false;
        }
        at += size + 1;
    }
    return true;
}

static bool export_files(const char *target, void *context, GError **error) {
    const Export *export = context;
    const char *repository = export->checkout->repository;
    g_auto(Child) listing = {0};
    g_auto(Child) blobs = {0};
    if (!run_git(repository,
                 (const char *const[]){"ls-tree", "-r", "-l", "-z", export->checkout->commit, NULL},
                 NULL, &listing, error)) {
        return false;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GString) hashes = g_string_new(NULL);
    list_wanted(export, listing.output, paths, hashes);
    g_autofree char *request = scratch_path("blobs");
    remove(request);
    return (child_succeeded(&listing) || child_blame_tool(&listing, "git", error)) &&
           file_write(request, hashes, false, error) &&
           run_git(repository, (const char *const[]){"cat-file", "--batch=%(objectsize)", NULL},
                   request, &blobs, error) &&
           (child_succeeded(&blobs) || child_blame_tool(&blobs, "git", error)) &&
           write_blobs(target, paths, blobs.output, error);
}

bool git_check_out(const char *file, const char *revision, Checkout *checkout, GError **error) {
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *as_commit = g_strconcat(revision, "^{commit}", NULL);
    g_autofree char *complaint =
        g_strdup_printf("the repository of %s has no revision '%s'", file, revision);
    checkout->repository = find_repository(file, error);
    if (checkout->repository == NULL) {
        return false;
    }
    checkout->commit =
        ask_git(folder, WORDS("rev-parse", "--verify", "--quiet", "--end-of-options", as_commit),
                complaint, error);
    if (checkout->commit == NULL) {
        return false;
    }
    g_autofree char *prefix =
        ask_git(folder, WORDS("rev-parse", "--show-prefix"), complaint, error);
    if (prefix == NULL) {
        return false;
    }
    g_autofree char *inside = g_strconcat(prefix, name, NULL);
    g_autofree char *key = g_strjoin("\n", "sources", checkout->commit, inside, NULL);
    checkout->copy = cache_obtain(key, export_files, &(Export){checkout, prefix, inside}, error);
    g_autofree char *path =
        checkout->copy != NULL ? g_build_filename(checkout->copy, inside, NULL) : NULL;
    if (path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        checkout->path = g_steal_pointer(&path);
    }
    return checkout->copy != NULL;
}

void checkout_clear(Checkout *checkout) {
    g_free(checkout->commit);
    g_free(checkout->repository);
    g_free(checkout->copy);
    g_free(checkout->path);
}

GStrv git_history(const char *file, const char *range, GError **error) {
    g_autofree char *repository = find_repository(file, error);
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *complaint =
        g_strdup_printf("the repository of %s has no range '%s'", file, range);
    const char *const words[] = {"log",
                                 "--reverse",
                                 "--first-parent",
                                 "--no-show-signature",
                                 "--format=%h %s",
                                 "--end-of-options",
                                 range,
                                 "--",
                                 name,
                                 NULL};
    g_autofree char *lines = repository != NULL ? ask_git(folder, words, complaint, error) : NULL;
    return lines != NULL ? g_strsplit(lines, "\n", -1) : NULL;
}

char *git_describe(const char *file) {
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *commit = ask_git(folder, WORDS("rev-parse", "--short=12", "HEAD"), "", NULL);
    if (commit == NULL) {
        return NULL;
    }
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *changes =
        ask_git(folder, WORDS("status", "--porcelain", "--untracked-files=no"), "", NULL);
    g_autofree char *tracked = ask_git(folder, WORDS("ls-files", "--", name), "", NULL);
    if (changes == NULL || tracked == NULL) {
        return NULL;
    }
    const bool is_dirty = *changes != '\0' || *tracked == '\0';
    return g_strconcat(commit, is_dirty ? "-dirty" : "", NULL);
}
