/* Asking git about a repository, which may be a student's. Nothing here changes its work tree or
 * its index, and git is confined as git_access.h says. */
#pragma once

#include "bench/core/process/child.h"

/* Starts a command without the variables by which git tells a hook its repository. They would
 * overrule the folder that a later git is run in. */
void git_add_plain_environment(GStrvBuilder *argv);

/* These two run git in `folder`. If it refuses, the error is `complaint` with git's own words. The
 * first returns its output without the last line break, and the second the parts between its null
 * bytes. */
char *git_ask(const char *folder, const char *const *words, const char *complaint, GError **error);
GStrv git_list(const char *folder, const char *const *words, const char *complaint, GError **error);

/* Like git_list, for a question to the git folder of a repository or a submodule. */
GStrv git_list_without_tree(const char *git_folder, const char *const *words, const char *complaint,
                            GError **error);

/* Writes all files of a commit into `target`, which exists. */
bool git_write_files(const char *git_folder, const char *commit, const char *target,
                     GError **error);

/* The real path of the top of the work tree that `folder` lies in. `name` is for the error. */
char *git_top(const char *folder, const char *name, GError **error);

/* The commit's full hash; or NULL. */
char *git_resolve(const char *top, const char *revision, GError **error);

/* The paths that a file of HEAD has had since that commit, the latest first. Paths are relative to
 * the top. NULL if git cannot tell. */
GStrv git_earlier_names(const char *top, const char *file, const char *commit);

typedef struct {
    char *hash;
    char *title; /* its short hash and its subject */
    bool changes_file;
} Commit;

/* Returns an array of Commit, oldest first: the range's base, and then the range's commits along
 * their first parents. `file` is relative to the top, or NULL. The commits from before it was added
 * are left out. NULL after a failure. */
GArray *git_history(const char *top, const char *range, const char *file, GError **error);

/* The commit that the work tree is at, with "-dirty" after changes, and also if `file` is not
 * tracked. `file` may be a folder. NULL if it is not in a repository. */
char *git_describe(const char *file);
