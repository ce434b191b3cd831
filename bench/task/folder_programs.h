/* Opening and running a folder's programs. All of them go through the runner, in the sandbox. */
#pragma once

#include "bench/subject/runner.h"
#include "bench/task/folder.h"

/* It belongs to its folder, which opens it once. */
typedef struct {
    Subject *subject;
    char *key; /* changes with its code, for what is cached of its outputs */
} Program;

/* task_open_subject for a folder. */
Subject *folder_open_subject(const Folder *folder, const char *given, Opening opening,
                             GError **error);

/* A variant by its name, or the reference's file. It may be unfit. NULL after a failure. */
const Program *folder_solution(Folder *folder, const char *name, uint32_t threads, GError **error);

/* A program that is never timed, named as for errand_start. It may be unfit. */
const Program *folder_helper(Folder *folder, const char *name, GError **error);

/* One run of a generator, a checker or a reference: code that no variant is to be blamed for. */
typedef struct {
    const char *role; /* such as "the generator" */
    const Program *program;
    GPtrArray *arguments, *readable; /* each ends with NULL */
    GChecksum *checksum;             /* of its code, its arguments and the files that they name */
    const char *input;               /* the file of its standard input */
    const char *kept_folder;         /* as in RunnerSpec */
    bool is_only_a_try;              /* of a search, which does not wait long */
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
bool errand_run(Errand *errand, const Folder *folder, GError **error);

void errand_clear(Errand *errand);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Errand, errand_clear)

/* A run of a program against a limit on its CPU time. One that sleeps is ended soon after. */
RunnerSpec judged_run(const Subject *subject, double cpu_seconds);

/* What such code may take: three times the time limit, and at least ten seconds, or in a package
 * two minutes. */
double folder_patience(const Folder *folder);

/* Fails with the words "ROLE NAME failed on WHAT", and with how. `input` is that of the run. */
bool blame_helper(const Runner *runner, const char *role, const char *what, const char *input,
                  ExitStatus status, GError **error);
