#include "bench/core/compile/git.h"

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/git_access.h"

#define SHALLOW_HINT                                                                               \
    "the clone is shallow: 'git fetch --unshallow' gets the rest, as fetch-depth: 0 does in "      \
    "GitHub Actions"

void git_add_plain_environment(GStrvBuilder *argv) {
    g_strv_builder_add(argv, "env");
    for (const char *const *name = WORDS("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX",
                                         "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY");
         *name != NULL; name++) {
        g_strv_builder_add_many(argv, "-u", *name, NULL);
    }
}

/* A repository's settings can name a command that never ends. Writing a large checkout is slow too,
 * but `grade` must not wait that long to learn a student's commit. */
enum { GIT_SECONDS = 1800, DESCRIBING_SECONDS = 60 };

/* Where and how git is run. */
typedef struct {
    const char *folder;
    const char *git_folder; /* or NULL. With it, `folder` is the work tree. */
    const char *index;      /* or NULL. With it, git writes this index and the work tree. */
    bool only_describes;    /* it needs no object that a partial clone lacks */
} GitPlace;

/* With `access` NULL, git is not confined. Either way it starts no hook and no file monitor. */
static bool start_git(GitPlace place, const Access *access, const char *const *words, Child *child,
                      GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    git_add_plain_environment(builder);
    if (place.index != NULL) {
        g_autofree char *setting = g_strconcat("GIT_INDEX_FILE=", place.index, NULL);
        g_strv_builder_add(builder, setting);
    }
    g_strv_builder_add_many(builder, "git", "--no-optional-locks", "--literal-pathspecs", "-c",
                            "core.fsmonitor=", "-c", "core.hooksPath=/dev/null", "-C", place.folder,
                            NULL);
    if (place.git_folder != NULL) {
        g_strv_builder_add_many(builder, "--git-dir", place.git_folder, "--work-tree", ".", NULL);
    }
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    const ChildCommand command = {.argv = (const char *const *)argv,
                                  .limits.seconds =
                                      place.only_describes ? DESCRIBING_SECONDS : GIT_SECONDS,
                                  .access = access};
    return child_run(command, child, error);
}

/* git_access.h says when git is confined, and why. */
static bool run_git(GitPlace place, const char *const *words, Child *child, GError **error) {
    g_autofree char *git = paths_tool("git", "git", error);
    if (git == NULL) {
        return false;
    }
    g_autofree char *folder = file_real_path(place.folder);
    place.folder = folder != NULL ? folder : place.folder;
    const char *repository = place.git_folder != NULL ? place.git_folder : place.folder;
    g_autoptr(Access) access = git_access_new(git, repository);
    if (place.index != NULL) {
        g_autofree char *index_folder = g_path_get_dirname(place.index);
        access_write(access, index_folder);
        access_write(access, place.folder);
    }
    bool may_fetch = false;
    if (!place.only_describes && git_access_is_working_repository(repository)) {
        if (!start_git(place, access, WORDS("config", "--list", "--show-scope", "--name-only"),
                       child, error)) {
            return false;
        }
        may_fetch = child_succeeded(child) && git_access_may_fetch(child->output->str);
    }
    return start_git(place, may_fetch ? NULL : access, words, child, error);
}

static bool run_question(GitPlace place, const char *const *words, const char *complaint,
                         Child *child, GError **error) {
    if (!run_git(place, words, child, error)) {
        return false;
    }
    return child_succeeded(child) || failure(error, EXIT_USAGE, "%s%s%s%s", complaint,
                                             *child->messages != '\0' ? "; git says: " : "",
                                             child->messages, git_access_hint(child->messages));
}

static char *ask(GitPlace place, const char *const *words, const char *complaint, GError **error) {
    g_auto(Child) child = {0};
    if (!run_question(place, words, complaint, &child, error)) {
        return NULL;
    }
    return g_strndup(child.output->str, MAX(child.output->len, 1) - 1);
}

char *git_ask(const char *folder, const char *const *words, const char *complaint, GError **error) {
    return ask((GitPlace){.folder = folder}, words, complaint, error);
}

static GStrv list(GitPlace place, const char *const *words, const char *complaint, GError **error) {
    g_auto(Child) child = {0};
    if (!run_question(place, words, complaint, &child, error)) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    const char *end = child.output->str + child.output->len;
    for (const char *part = child.output->str; part < end; part += strlen(part) + 1) {
        g_strv_builder_add(parts, part);
    }
    return g_strv_builder_end(parts);
}

GStrv git_list(const char *folder, const char *const *words, const char *complaint,
               GError **error) {
    return list((GitPlace){.folder = folder}, words, complaint, error);
}

/* A submodule's own work tree may be gone, so git is given one that exists. */
GStrv git_list_without_tree(const char *git_folder, const char *const *words, const char *complaint,
                            GError **error) {
    return list((GitPlace){.folder = git_folder, .git_folder = git_folder}, words, complaint,
                error);
}

/* A partial clone fetches what read-tree lacks in one request. The settings keep git from leaving
 * files out, from writing beside the user's index, and from changing the mode of the new one. */
bool git_write_files(const char *git_folder, const char *commit, const char *target,
                     GError **error) {
    g_autofree char *index_folder = scratch_new_folder(error);
    if (index_folder == NULL) {
        return false;
    }
    g_autofree char *index = g_build_filename(index_folder, "index", NULL);
    g_auto(Child) child = {0};
    if (!run_git((GitPlace){.folder = target, .git_folder = git_folder, .index = index},
                 WORDS("-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c",
                       "core.sharedRepository=false", "read-tree", "--reset", "-u",
                       "--no-recurse-submodules", commit),
                 &child, error)) {
        return false;
    }
    if (child_succeeded(&child)) {
        return true;
    }
    g_autofree char *said = child.messages;
    child.messages = g_strconcat(said, git_access_hint(said), NULL);
    return child_blame_tool(&child, "git", error);
}

char *git_top(const char *folder, const char *name, GError **error) {
    g_autofree char *complaint = g_strdup_printf("%s is not in a git repository", name);
    return git_ask(folder, WORDS("rev-parse", "--show-toplevel"), complaint, error);
}

static bool is_shallow(const char *top) {
    g_autofree char *answer = git_ask(top, WORDS("rev-parse", "--is-shallow-repository"), "", NULL);
    return g_strcmp0(answer, "true") == 0;
}

static char *word_unknown(const char *top, const char *kind, const char *name) {
    return g_strdup_printf("the repository %s has no %s '%s'%s", top, kind, name,
                           is_shallow(top) ? "; " SHALLOW_HINT : "");
}

char *git_resolve(const char *top, const char *revision, GError **error) {
    g_autofree char *as_commit = g_strconcat(revision, "^{commit}", NULL);
    g_autofree char *complaint = word_unknown(top, "revision", revision);
    return git_ask(top, WORDS("rev-parse", "--verify", "--quiet", "--end-of-options", as_commit),
                   complaint, error);
}

/* A rename is listed in three parts: its status, the old path and the new one. */
GStrv git_earlier_names(const char *top, const char *file, const char *commit) {
    g_autofree char *range = g_strconcat(commit, "..HEAD", NULL);
    g_auto(GStrv) parts =
        git_list(top,
                 WORDS("log", "--follow", "--first-parent", "--no-show-signature", "-z",
                       "--format=", "--name-status", "--diff-filter=R", range, "--", file),
                 "", NULL);
    if (parts == NULL) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    const guint count = g_strv_length(parts);
    for (guint i = 0; i + 2 < count; i += 3) {
        g_strv_builder_add(names, parts[i + 1]);
    }
    return g_strv_builder_end(names);
}

static void commit_clear(gpointer pointer) {
    Commit *commit = pointer;
    g_free(commit->hash);
    g_free(commit->title);
}

/* Appends the range's commits, oldest first. */
static bool add_commits(GArray *commits, const char *top, const char *range, const char *complaint,
                        GError **error) {
    g_auto(GStrv) lines =
        git_list(top,
                 WORDS("log", "--reverse", "--first-parent", "--no-show-signature", "-z",
                       "--format=%H %h %s", "--end-of-options", range, "--"),
                 complaint, error);
    for (char **line = lines; line != NULL && *line != NULL; line++) {
        char *title = *line;
        const char *hash = strsep(&title, " ");
        const Commit commit = {.hash = g_strdup(hash),
                               .title = g_strdup(title != NULL ? title : "")};
        g_array_append_val(commits, commit);
    }
    return lines != NULL;
}

/* Returns the hashes of the commits that changed the file in a way that `filter`, a --diff-filter,
 * selects. The latest comes first. */
static GStrv list_changes(const char *top, const char *range, const char *file, const char *filter,
                          GError **error) {
    return git_list(top,
                    WORDS("log", "--follow", "--first-parent", "--no-show-signature", "-z", "-s",
                          "--format=%H", filter, "--end-of-options", range, "--", file),
                    "cannot follow the file", error);
}

static bool mark_changes(GArray *commits, const char *top, const char *range, const char *file,
                         GError **error) {
    g_auto(GStrv) changed = list_changes(top, range, file, "--diff-filter=ACDMRT", error);
    g_auto(GStrv) added =
        changed != NULL ? list_changes(top, range, file, "--diff-filter=A", error) : NULL;
    if (added == NULL) {
        return false;
    }
    const guint changes = g_strv_length(changed);
    const char *oldest = changes > 0 ? changed[changes - 1] : "";
    guint first = 0;
    for (guint i = 0; i < commits->len; i++) {
        Commit *commit = &g_array_index(commits, Commit, i);
        commit->changes_file = g_strv_contains((const char *const *)changed, commit->hash);
        if (strcmp(commit->hash, oldest) == 0 &&
            g_strv_contains((const char *const *)added, oldest)) {
            first = i;
        }
    }
    g_array_remove_range(commits, 0, first);
    return true;
}

/* The base is the parent of the oldest commit. A history that reaches its root has none. */
static bool add_base(GArray *commits, const char *top, GError **error) {
    g_autofree char *parent = g_strconcat(g_array_index(commits, Commit, 0).hash, "^", NULL);
    g_autofree char *hash = git_resolve(top, parent, NULL);
    if (hash == NULL) {
        if (is_shallow(top)) {
            say("the history starts late, because " SHALLOW_HINT);
        }
        return true;
    }
    char *title = git_ask(top, WORDS("log", "-1", "--no-show-signature", "--format=%h %s", hash),
                          "cannot read the range's base", error);
    const Commit base = {.hash = g_steal_pointer(&hash), .title = title};
    g_array_prepend_val(commits, base);
    return title != NULL;
}

GArray *git_history(const char *top, const char *range, const char *file, GError **error) {
    g_autoptr(GArray) commits = g_array_new(FALSE, FALSE, sizeof(Commit));
    g_array_set_clear_func(commits, commit_clear);
    g_autofree char *complaint = word_unknown(top, "range", range);
    if (!add_commits(commits, top, range, complaint, error) ||
        (commits->len > 0 && !add_base(commits, top, error)) ||
        (file != NULL && !mark_changes(commits, top, range, file, error))) {
        return NULL;
    }
    return g_steal_pointer(&commits);
}

char *git_describe(const char *file) {
    const bool is_folder = g_file_test(file, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_folder ? g_strdup(file) : g_path_get_dirname(file);
    const GitPlace place = {.folder = folder, .only_describes = true};
    g_autofree char *commit = ask(place, WORDS("rev-parse", "--short=12", "HEAD"), "", NULL);
    if (commit == NULL) {
        return NULL;
    }
    g_autofree char *name = is_folder ? g_strdup(".") : g_path_get_basename(file);
    g_autofree char *changes =
        ask(place, WORDS("status", "--porcelain", "--untracked-files=no"), "", NULL);
    g_autofree char *tracked = ask(place, WORDS("ls-files", "--", name), "", NULL);
    if (changes == NULL || tracked == NULL) {
        return NULL;
    }
    const bool is_dirty = *changes != '\0' || *tracked == '\0';
    return g_strconcat(commit, is_dirty ? "-dirty" : "", NULL);
}
