/* A user's problem: what is in its folder. gridlab only ever reads there. The task of bare files is
 * one of these with no folder, and so with nothing in it. A contest package is one too, which
 * package_task.h fills in. */
#pragma once

#include "bench/core/task/difference.h"
#include "bench/core/task/task.h"

#define PROBLEM_FILE "problem.suite"
#define PROBLEM_GROUP "problem"

/* The limits on memory and output unless the folder gives others. A generator and a checker always
 * get these. */
enum { USUAL_MEGABYTES = 4096, USUAL_OUTPUT_BYTES = 256 << 20 };

/* In seconds: see folder_patience. */
enum { USUAL_PATIENCE = 10 };

/* Of that group. It ends with NULL. */
extern const char *const problem_keys[];

typedef struct FolderKind FolderKind;

typedef struct {
    Task task; /* first, for folder_of */
    const FolderKind *kind;
    char *real_path;
    GHashTable *variant_files;   /* by name */
    GHashTable *variant_folders; /* by name, of the variants that are folders */
    char *reference;             /* a variant's name, or a file's path; or NULL */
    GStrv checker;               /* its command; or NULL */
    WordComparison comparison;   /* if there is no checker */

    /* From task_trust; or NULL. */
    Subject *trusted;
    const char *trusted_role;

    /* What is found out on the way. */
    GMutex lock;
    Build *build;
    GHashTable *programs; /* those that were opened */
    GHashTable *accepted; /* the hashes of what the checker has accepted */
    bool has_agreement; /* the variants have agreed on an answer, so the checker has accepted one */
    GHashTable *slow_from; /* by variant: the fewest bytes of an input that it did not finish */
    GStrv hardest;         /* the names of a package's cases, once they are chosen */
} Folder;

/* How an output is told from a wrong one. */
typedef struct {
    bool has_checker;
    WordComparison comparison; /* if it has none */
} OutputRules;

/* What a checker reads besides the input. */
typedef struct {
    const char *answer, *output;
    const char *doubt; /* unless NULL, a refusal is the checker's failure, and this says why */
} CheckedFiles;

/* What differs between a problem's folder and a package, besides their TaskKind. */
struct FolderKind {
    double least_patience; /* for folder_patience */

    /* `variant_file` is NULL unless `given` names a variant. */
    Subject *(*open_subject)(const Folder *folder, const char *given, const char *variant_file,
                             Opening opening, GError **error);
    Subject *(*open_helper)(const Folder *folder, const char *name, Opening opening,
                            GError **error);

    /* Why a suite's command cannot be run, in words that follow its key; or NULL. A new string. */
    char *(*object_to_command)(const Folder *folder, char *const *command);
    char *(*generator_key)(Folder *folder, char *const *command, GError **error);

    bool (*output_rules)(const Folder *folder, const Input *input, OutputRules *rules,
                         GError **error);
    bool (*run_checker)(Folder *folder, const Input *input, CheckedFiles files,
                        Acceptance *acceptance, GError **error);
    bool (*append_checker_key)(Folder *folder, const Input *input, GString *key, GError **error);
};

/* The task is not a built-in one. */
static inline Folder *folder_of(const Task *task) {
    return (Folder *)task;
}

/* NULL after a failure. */
const Task *folder_open(const char *path, GError **error);

/* The words of a key whose value is a command, such as `generate`. The first is a file of the
 * folder or a program in PATH. NULL if the key is not there, or is refused. */
GStrv folder_read_command(const Task *task, Keys *keys, const char *key);

/* The seconds that a generator, a checker or a reference may take: three times the time limit, and
 * at least what the kind of folder grants. */
double folder_patience(const Folder *folder);

/* The path of a plain file that the word names in the folder, as a new string; or NULL. */
char *folder_file(const Folder *folder, const char *word);
