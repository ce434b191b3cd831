/* A user's problem: what is in its folder. gridlab only ever reads there. The task of bare files is
 * one of these with no folder, and so with nothing in it. A contest package is one too, which
 * package_task.h fills in. */
#pragma once

#include "bench/task/difference.h"
#include "bench/task/task.h"

#define PROBLEM_FILE "problem.suite"
#define PROBLEM_GROUP "problem"

/* The limits on memory and output unless the folder gives others. A generator and a checker always
 * get these. */
enum { USUAL_MEGABYTES = 4096, USUAL_OUTPUT_BYTES = 256 << 20 };

/* Of that group. It ends with NULL. */
extern const char *const problem_keys[];

typedef struct {
    Task task; /* first, for folder_of */
    char *real_path;
    GHashTable *variant_files; /* by name */
    char *reference;           /* a variant's name, or a file's path; or NULL */
    GStrv checker;             /* its command; or NULL */
    WordComparison comparison; /* if there is no checker */

    /* From task_trust; or NULL. */
    Subject *trusted;
    const char *trusted_role;

    /* What is found out on the way. */
    GMutex lock;
    Build *build;
    GHashTable *programs;  /* those that were opened */
    GHashTable *accepted;  /* the hashes of what the checker has accepted */
    GHashTable *slow_from; /* by variant: the fewest bytes of an input that it did not finish */
    GStrv hardest;         /* the names of a package's cases, once they are chosen */
} Folder;

/* The task is not a built-in one. */
static inline Folder *folder_of(const Task *task) {
    return (Folder *)task;
}

/* NULL after a failure. */
const Task *folder_open(const char *path, GError **error);

/* The words of a key whose value is a command, such as `generate`. The first is a file of the
 * folder or a program in PATH. NULL if the key is not there, or is refused. */
GStrv folder_read_command(const Task *task, Keys *keys, const char *key);

/* The path of a plain file that the word names in the folder, as a new string; or NULL. */
char *folder_file(const Folder *folder, const char *word);

/* The answer that lies beside NAME.in, as a new string; or NULL. */
char *folder_saved_answer(const char *input);
