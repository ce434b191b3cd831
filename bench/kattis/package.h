/* A contest package in the Kattis/ICPC format, the legacy one or that of 2025-09, as its files
 * describe it. Start here to read this room, which works in three steps.
 *
 * package_read fills in the types below, and runs none of the package's code. It reaches every file
 * through tree.h, and reads YAML with document.h. sources.h finds the files of each program,
 * submissions.h what is expected of each submission, and cases.h the test cases.
 *
 * package_task.h then presents the package to the rest of gridlab as a task. Its hooks build the
 * programs (package_programs.h), make the inputs (package_inputs.h), validate them
 * (package_validators.h) and judge outputs (package_checker.h).
 *
 * verification.h runs every submission on every case. From its results come the advice on the time
 * limit (limit_range.h) and the cases on which the solutions are raced (hardest.h). A solution is a
 * submission that is meant to be accepted. */
#pragma once

#include "bench/core/compile/language.h"
#include "bench/kattis/expectation.h"
#include "bench/kattis/time_rules.h"

#define PACKAGE_FILE "problem.yaml"

enum { MOST_PACKAGE_CASES = 10000 };

/* A file of a program. */
typedef struct {
    char *name; /* within the program's folder */
    char *real_path;
    bool is_neighbour; /* a Python module that lies beside a lone file, which seems to import it */
} SourcePiece;

/* The files of one program: a submission, a generator, a validator or the checker. */
typedef struct {
    char *path;        /* in the package */
    GArray *pieces;    /* of SourcePiece */
    const char *entry; /* the name of the piece that the program starts from, or RUN_SCRIPT */
    const Language *language; /* NULL if the entry is a script, which is run as it is */
    bool has_build;           /* BUILD_SCRIPT must be run first */
    char *skip_reason;        /* why it cannot run here, in words that follow its name; or NULL */
} PackageSource;

#define BUILD_SCRIPT "build"
#define RUN_SCRIPT "run"

/* A submission. */
typedef struct {
    char *name; /* its path below submissions/ */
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

    /* The real paths of the case's files in data/. Each is NULL if there is no such file. */
    char *saved_input, *saved_answer;

    /* If generators.yaml has a rule for the input, exactly one of the next three is set: a
     * generator with its arguments, the input itself, or the real path of a file to copy. */
    GStrv command;
    const char *input_text;
    char *copied_input;
    uint32_t seed, tries; /* a generator that fails is tried again with the next seed */
    /* The answer that the rule gives, as a text or as a file to copy; or NULL. */
    const char *answer_text;
    char *copied_answer;

    /* The program that writes the answer of a case that has none. Without one, the accepted
     * submissions must agree. */
    const PackageSource *solution;
    GStrv checker_arguments;
    const Node *validator_arguments; /* for test_case_validator_arguments; or NULL */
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
    /* Of PackageSource. An output must pass them all. With none, it is compared word by word. */
    GPtrArray *checkers;

    GHashTable *sources;     /* each PackageSource, by its path */
    GHashTable *named_cases; /* each TestCase, by its name */
} Package;

/* NULL after a failure. A package that gridlab cannot judge, such as an interactive one, is one. */
Package *package_read(const char *folder, const char *real_path, GError **error);
void package_free(Package *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Package, package_free)

static inline const PackageEntry *package_entry(const Package *package, guint index) {
    return g_ptr_array_index(package->entries, index);
}

static inline TestCase *package_case(const Package *package, guint index) {
    return g_ptr_array_index(package->cases, index);
}

/* Adds a case that has nothing but its name, which no other case has. Fails, with NULL, if the
 * package would have over MOST_PACKAGE_CASES. */
TestCase *package_add_case(Package *package, const char *name, GError **error);

/* The generator that a command's first word names; or NULL. */
const PackageSource *package_generator(const Package *package, const char *word);
