#include "bench/core/compile/git_access.h"

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/process/child.h"

enum { LONGEST_POINTER_BYTES = 1 << 16 };

/* The folders of a repository, as real paths. All are NULL if there is no repository. */
typedef struct {
    char *top;    /* of the work tree, unless the search started in a git folder */
    char *own;    /* the git folder */
    char *common; /* the same, except in a linked work tree, where it is the main one's */
} Repository;

static void repository_clear(Repository *repository) {
    g_free(repository->top);
    g_free(repository->own);
    g_free(repository->common);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Repository, repository_clear)

static bool has_entry(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool is_git_folder(const char *folder) {
    return has_entry(folder, "HEAD") &&
           (has_entry(folder, "refs") || has_entry(folder, "commondir"));
}

/* The lines of one of the small files by which git points to other folders. Anything but a plain
 * file has none, since reading a pipe would never end. */
static GStrv read_pointers(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GString) text = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                  ? file_read(path, LONGEST_POINTER_BYTES, NULL)
                                  : NULL;
    return g_strsplit_set(text != NULL ? text->str : "", "\r\n", -1);
}

static char *resolve(const char *folder, const char *path) {
    g_autofree char *whole =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    return file_real_path(whole);
}

/* A pointer could lead anywhere, so it counts only if it leads to a git folder. */
static char *follow(const char *folder, const char *path) {
    g_autofree char *real = resolve(folder, path);
    return real != NULL && is_git_folder(real) ? g_steal_pointer(&real) : NULL;
}

/* The search goes upwards as git's own does, and stops at the first folder that git might stop at.
 * If git goes further, it cannot read what it finds there. */
static Repository find_repository(const char *start) {
    Repository found = {.top = file_real_path(start)};
    while (found.top != NULL && !has_entry(found.top, ".git") && !is_git_folder(found.top)) {
        g_autofree char *below = found.top;
        found.top = strcmp(below, "/") != 0 ? g_path_get_dirname(below) : NULL;
    }
    if (found.top == NULL) {
        return found;
    }
    g_auto(GStrv) link = read_pointers(found.top, ".git");
    if (link[0] != NULL && g_str_has_prefix(link[0], "gitdir: ")) {
        found.own = follow(found.top, link[0] + strlen("gitdir: "));
    } else {
        found.own = follow(found.top, has_entry(found.top, ".git") ? ".git" : ".");
    }
    if (found.own != NULL) {
        g_auto(GStrv) common = read_pointers(found.own, "commondir");
        found.common = follow(found.own, common[0] != NULL ? common[0] : ".");
    }
    return found;
}

/* A clone made with --shared or --reference borrows the objects of other repositories. */
static void read_borrowed_objects(Access *access, const char *git_folder) {
    g_autofree char *objects = g_build_filename(git_folder, "objects", NULL);
    g_auto(GStrv) lines = read_pointers(objects, "info/alternates");
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *other = **line != '\0' ? resolve(objects, *line) : NULL;
        if (other != NULL && g_str_has_suffix(other, "/objects") && has_entry(other, "pack")) {
            access_read(access, other);
        }
    }
}

/* A line of a file of settings. `name` is SECTION.KEY. */
static void append_setting(GString *text, const char *name, const char *value) {
    g_autoptr(GString) quoted = g_string_new(value);
    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "\"", "\\\"", 0);
    g_string_replace(quoted, "\n", "\\n", 0);
    const char *key = strchr(name, '.') + 1;
    g_string_append_printf(text, "[%.*s] %s = \"%s\"\n", (int)(key - 1 - name), name, key,
                           quoted->str);
}

static void pass_on(Access *access, GString *text, const char *name, const char *value) {
    append_setting(text, name, value);
    if (g_str_has_suffix(name, "file") && g_file_test(value, G_FILE_TEST_IS_REGULAR)) {
        access_read(access, value);
    }
}

/* The user's own settings may hold passwords, so a confined git cannot read their files. It gets a
 * file with only those that decide which files count as changed or ignored, and whose repositories
 * may be used. Git is asked for them outside any repository, and prints each as "NAME\nVALUE". */
static gpointer make_user_access(gpointer git) {
    Access *access = access_new();
    access_tool(access, git);
    for (const char *const *name = WORDS("GIT_CEILING_DIRECTORIES", "SUDO_UID"); *name != NULL;
         name++) {
        if (g_getenv(*name) != NULL) {
            access_set_variable(access, *name, g_getenv(*name));
        }
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *ignore = g_build_filename(g_get_user_config_dir(), "git/ignore", NULL);
    g_autofree char *attributes = g_build_filename(g_get_user_config_dir(), "git/attributes", NULL);
    pass_on(access, text, "core.excludesfile", ignore);
    pass_on(access, text, "core.attributesfile", attributes);
    const char *wanted = "^(core\\.(autocrlf|eol|excludesfile|attributesfile)|safe\\.directory)$";
    const ChildCommand command = {.argv = WORDS(git, "-C", "/", "--git-dir=/dev/null", "config",
                                                "-z", "--type=path", "--get-regexp", wanted),
                                  .limits.seconds = 60};
    g_auto(Child) child = {0};
    if (!child_run(command, &child, NULL)) {
        return access;
    }
    const char *end = child.output->str + child.output->len;
    for (const char *item = child.output->str; item < end; item += strlen(item) + 1) {
        g_auto(GStrv) parts = g_strsplit(item, "\n", 2);
        if (g_strv_length(parts) == 2) {
            pass_on(access, text, parts[0], parts[1]);
        }
    }
    g_autofree char *file = scratch_new_path();
    if (file_write(file, text, false, NULL)) {
        access_read(access, file);
        access_set_variable(access, "GIT_CONFIG_GLOBAL", file);
    }
    return access;
}

Access *git_access_new(const char *git, const char *folder) {
    static GOnce user_access = G_ONCE_INIT;
    Access *access = access_copy(g_once(&user_access, make_user_access, (gpointer)git));
    g_auto(Repository) repository = find_repository(folder);
    if (repository.common != NULL) {
        access_read(access, repository.top);
        access_read(access, repository.own);
        access_read(access, repository.common);
        read_borrowed_objects(access, repository.common);
    }
    return access;
}

bool git_access_is_working_repository(const char *folder) {
    g_auto(Repository) given = find_repository(folder);
    g_auto(Repository) working = find_repository(".");
    return given.common != NULL && working.common != NULL &&
           file_is_within(given.common, working.common);
}

/* The settings that `git clone`, `git lfs`, everyday work and the checkouts of CI services leave in
 * a repository, and that name no command. git.c overrules core.fsmonitor and core.hookspath. */
#define HARMLESS                                                                                   \
    "core\\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|symlinks|autocrlf|" \
    "eol|precomposeunicode|worktree|sparsecheckout(cone)?|fsmonitor|hookspath)|"                   \
    "remote\\..+\\.(url|pushurl|fetch|tagopt|promisor|partialclonefilter)|"                        \
    "submodule\\.(.+\\.)?(url|active)|(branch|extensions|index|pull|push|user)\\..+|gc\\.auto|"    \
    "http\\..+\\.extraheader|lfs\\.(repositoryformatversion|.+\\.(access|locksverify))"

bool git_access_may_fetch(const char *settings) {
    return pattern_found(
               "(?m)^local\\t(remote\\..+\\.promisor|extensions\\.partialclone|lfs\\..+)$",
               settings) &&
           !pattern_found("(?m)^(local|worktree)\\t(?!(" HARMLESS ")(\\n|\\z))", settings);
}

const char *git_access_hint(const char *messages) {
    const bool may_be_refused = pattern_found(
        "Permission denied|Operation not permitted|promisor remote|filter .* failed", messages);
    return may_be_refused && sandbox_is_on() ? "\nGit runs in the sandbox, where it cannot fetch "
                                               "or change the repository; " SANDBOX_HINT
                                             : "";
}
