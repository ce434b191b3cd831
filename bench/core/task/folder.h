/* What the kinds of task share whose programs are a user's files: a problem's folder
 * (folder_task.h) and a contest package (kattis/). Each program is opened once, however many
 * threads ask for it. gridlab only ever reads in such a folder. */
#pragma once

#include "bench/core/task/difference.h"
#include "bench/core/task/task.h"

/* In seconds: see folder_patience. */
enum { USUAL_PATIENCE = 10 };

typedef struct {
    Task task; /* first, for folder_of */
    double least_patience;
    GHashTable *variant_files;   /* by name */
    GHashTable *variant_folders; /* by name, of the variants that are folders */

    /* What is found out on the way, under the lock. */
    GMutex lock;
    Build *build;
    GHashTable *programs; /* those that were opened */
    GHashTable *accepted; /* the hashes of what the checker has accepted */
    bool has_agreement; /* the variants have agreed on an answer, so the checker has accepted one */
    GHashTable *slow_from; /* by variant: the fewest bytes of an input that it did not finish */
} Folder;

/* For a task of one of those kinds. */
static inline Folder *folder_of(const Task *task) {
    return (Folder *)task;
}

/* Fills in a folder that has only its paths. */
typedef bool FolderReader(Folder *folder, GError **error);

/* The task that is already open at that path, or else a new one. `size` is that of the kind's own
 * struct, which starts with a Folder. NULL after a failure. */
const Task *folder_open(const char *path, const TaskKind *kind, size_t size, FolderReader *read,
                        GError **error);

/* The seconds that a generator, a checker or a reference may take: three times the time limit, and
 * at least `least_patience`. */
double folder_patience(const Folder *folder);

/* The path of a plain file that the word names in the folder, as a new string; or NULL. */
char *folder_file(const Folder *folder, const char *word);

/* Refuses the key if the word names a file that is out of reach. Such a file must not pass for a
 * plain word, or for a mistyped name. */
bool folder_check_named_file(const Folder *folder, Keys *keys, const char *key, const char *word);

/* Why a command cannot be run, in words that follow its key; or NULL. A new string. */
typedef char *CommandObjector(const Folder *folder, char *const *command);

/* The words of a key whose value is a command, such as `generate`. NULL if the key is not there, or
 * is refused. */
GStrv folder_read_command(const Task *task, Keys *keys, const char *key, CommandObjector *object);

/* A program that belongs to its folder. */
typedef struct {
    Subject *subject;
    const char *key; /* its fingerprint, for what is cached of its outputs */
} Program;

/* A variant by its name, or the reference's file. It may be unfit. NULL after a failure. */
const Program *folder_solution(Folder *folder, const char *name, uint32_t threads, GError **error);

/* A program that is never timed, named as for helper_run_start. It may be unfit. */
const Program *folder_helper(Folder *folder, const char *name, GError **error);

/* Hooks for a TaskKind. */
Subject *folder_open_subject(const Task *task, const char *given, Opening opening, GError **error);
Subject *folder_variant(const Task *task, const char *name, VariantDefaults defaults,
                        GError **error);
const char *folder_variant_file(const Task *task, const char *name);
