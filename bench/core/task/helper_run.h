/* One run of a generator, a validator or a checker: code that no variant is to be blamed for. */
#pragma once

#include "bench/core/subject/runner.h"
#include "bench/core/task/folder.h"

typedef struct {
    const char *role; /* such as "the generator" */
    const Program *program;
    GPtrArray *arguments, *readable; /* each ends with NULL */
    GChecksum *checksum;             /* of its code, its arguments and the files that they name */
    const char *input;               /* the file of its standard input */
    const char *kept_folder;         /* as in RunnerSpec */
    double seconds;                  /* that it may take; at first the folder's patience */
    Runner runner;
} HelperRun;

/* For a program of the folder or in PATH, or a package's by its path, with no arguments yet. Clear
 * the helper run whether or not this succeeds. */
bool helper_run_start(HelperRun *helper, Folder *folder, const char *role, const char *name,
                      GError **error);

/* The same for a command as folder_read_command gives it. An argument that names a file of the
 * folder becomes its absolute path, and may be read. */
bool helper_run_prepare(HelperRun *helper, Folder *folder, const char *role, char *const *command,
                        GError **error);

/* Adds arguments, which stay words whatever they name. */
void helper_run_add_words(HelperRun *helper, char *const *words);

/* Adds an argument, which is a file for it to read. */
void helper_run_add_file(HelperRun *helper, const char *path);

/* Runs it. A helper that fails is no failure here: its outcome is in its runner. */
bool helper_run_run(HelperRun *helper, GError **error);

/* After a run that went wrong, fails as blame_helper does. */
bool helper_run_blame(const HelperRun *helper, const Input *input, GError **error);

/* A key for the cache, which changes with the helper's code, its arguments and the files that they
 * name. Nothing can be added to the run after this. */
const char *helper_run_key(const HelperRun *helper);

void helper_run_clear(HelperRun *helper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HelperRun, helper_run_clear)

/* Fails with the words "ROLE NAME failed on WHAT", and with how. `input` is that of the run. */
bool blame_helper(const Runner *runner, const char *role, const char *what, const char *input,
                  GError **error);
