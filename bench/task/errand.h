/* One run of a generator, a validator or a checker: code that no variant is to be blamed for. */
#pragma once

#include "bench/subject/runner.h"
#include "bench/task/folder_programs.h"

typedef struct {
    const char *role; /* such as "the generator" */
    const Program *program;
    GPtrArray *arguments, *readable; /* each ends with NULL */
    GChecksum *checksum;             /* of its code, its arguments and the files that they name */
    const char *input;               /* the file of its standard input */
    const char *kept_folder;         /* as in RunnerSpec */
    double seconds;                  /* that it may take; at first the folder's patience */
    Runner runner;
} Errand;

/* For a program of the folder or in PATH, or a package's by its path, with no arguments yet. Clear
 * the errand whether or not this succeeds. */
bool errand_start(Errand *errand, Folder *folder, const char *role, const char *name,
                  GError **error);

/* The same for a command as folder_read_command gives it. An argument that names a file of the
 * folder becomes its absolute path, and may be read. */
bool errand_prepare(Errand *errand, Folder *folder, const char *role, char *const *command,
                    GError **error);

/* Adds arguments, which stay words whatever they name. */
void errand_add_words(Errand *errand, char *const *words);

/* Adds an argument, which is a file for it to read. */
void errand_add_file(Errand *errand, const char *path);

/* How it fared is in its runner. */
bool errand_run(Errand *errand, GError **error);

/* After a run: blame_helper for it. */
bool errand_blame(const Errand *errand, const Input *input, GError **error);

/* Changes with all that the checksum covers. Nothing more can be added after it. */
const char *errand_key(const Errand *errand);

void errand_clear(Errand *errand);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Errand, errand_clear)

/* Fails with the words "ROLE NAME failed on WHAT", and with how. `input` is that of the run. */
bool blame_helper(const Runner *runner, const char *role, const char *what, const char *input,
                  ExitStatus status, GError **error);
