/* A contest package in the Kattis/ICPC format, the legacy one or that of 2025-09, as its files
 * describe it. Nothing in this folder runs any of its code. */
#pragma once

#include "bench/core/compile/language.h"
#include "bench/kattis/expectation.h"
#include "bench/kattis/time_rules.h"

#define PACKAGE_FILE "problem.yaml"

/* A file of a program. */
typedef struct {
    char *name; /* within the program's folder */
    char *real_path;
    bool is_neighbour; /* a Python module that lies beside a lone file, which seems to import it */
} SourcePiece;

/* The files of one program: a submission, a generator, a validator or the checker. */
typedef struct {
    char *path;               /* in the package */
    GArray *pieces;           /* of SourcePiece */
    const char *entry;        /* the name of the piece that it starts from, or RUN_SCRIPT */
    const Language *language; /* NULL if the entry is a script, which is run as it is */
    bool has_build;           /* BUILD_SCRIPT must be run first */
    char *skip_reason;        /* why it cannot run here, in words that follow its name; or NULL */
} PackageSource;

#define BUILD_SCRIPT "build"
#define RUN_SCRIPT "run"

typedef struct {
    char *name; /* below submissions/ */
    const PackageSource *source;
    Expectation expected;
} PackageEntry;

/* Stands for the seed in a case's command. */
#define SEED_WORD "{seed}"

/* Replaces {name} in a command. A generator may write its case under this name, with .in and .ans.
 */
#define GENERATED_NAME "testcase"

typedef struct TestCase {
    char *name; /* below data/, and without .in */

    /* The real paths of what lies in data/; or NULL. */
    char *saved_input, *saved_answer;

    /* How generators.yaml makes it: by one of the next three, or not at all. */
    GStrv command;
    const char *input_text;
    char *copied_input;
    uint32_t seed, tries;
    const char *answer_text; /* or NULL */
    char *copied_answer;     /* or NULL */

    /* Writes the answer if there is none. If it is NULL, the accepted submissions must agree. */
    const PackageSource *solution;
    GStrv checker_arguments;
    const Node *validator_arguments; /* as its settings give them; or NULL */
} TestCase;

static inline bool test_case_has_rule(const TestCase *test_case) {
    return test_case->command != NULL || test_case->input_text != NULL ||
           test_case->copied_input != NULL;
}

typedef struct Package {
    Tree tree;
    const Node *problem; /* the keys of PACKAGE_FILE */
    bool is_legacy, has_scores;
    TimeRules time;
    uint32_t megabytes, output_megabytes;

    GPtrArray *entries;    /* of PackageEntry, by name */
    GPtrArray *cases;      /* of TestCase, by name */
    GPtrArray *validators; /* of PackageSource, also those that cannot run */
    GPtrArray
        *checkers; /* of PackageSource: all must accept; none stands for the usual comparison */

    GHashTable *sources; /* each PackageSource, by its path */
    GHashTable *named_cases;
} Package;

/* NULL after a failure, as for a problem that is interactive. */
Package *package_read(const char *folder, const char *real_path, GError **error);
void package_free(Package *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Package, package_free)

static inline const PackageEntry *package_entry(const Package *package, guint index) {
    return g_ptr_array_index(package->entries, index);
}

static inline TestCase *package_case(const Package *package, guint index) {
    return g_ptr_array_index(package->cases, index);
}

/* The generator that a command's first word names; or NULL. */
const PackageSource *package_generator(const Package *package, const char *word);
