/* Opening whatever a user names: a solver, a program or a variant. */
#pragma once

#include "bench/core/subject/subject.h"

typedef enum {
    WANTED_ANY, /* a file by what is in it, else a variant, else a command */
    WANTED_SOLVER,
    WANTED_PROGRAM,
} WantedKind;

typedef struct Opening {
    /* The task sets these four. */
    const Problem *problem; /* NULL unless it is a built-in one */
    RunLimits limits;
    const char *harness; /* the absolute path of what calls a C or C++ file without main; or NULL */
    BuildLines lines;

    VariantDefaults defaults;
    Purpose purpose;
    WantedKind wanted;
    const char *folder; /* the program's own, in which the given file is the entry point; or NULL */
    const char *recipe; /* 'CC FLAGS' for C and C++; or NULL */
    const char *revision; /* take the file from git; or NULL */
    const char *make; /* the command that makes the file, in a copy of the repository; or NULL */
    const Language *language; /* of every source file; NULL goes by its extension */
    Rules rules;
    const CommandOptions *command; /* NULL if a problem is named; it must outlive the subject */
} Opening;

/* Opens a file, a folder, a variant or a command. The subject's name is `given`, with @REVISION if
 * there is one. With `make` or `revision`, a command must start with the file that those give. A
 * folder stands for its entry point. A source that does not compile gives a subject that is
 * `unfit`, which is no failure. NULL after a failure. */
Subject *subject_open(const char *given, const Opening *opening, GError **error);

/* Builds a subject from its source again: for PURPOSE_SANITIZE or PURPOSE_SAMPLE, or in another
 * language that takes the same file. NULL after a failure. */
Subject *subject_reopen(const Subject *subject, const Language *language, Purpose purpose,
                        GError **error);

/* Where no problem is named: whether `given` is a file or a folder to run, and not a command. */
bool subject_word_is_file(const char *given);

/* Whether `given` is a C or C++ file or the folder of one such program, which a recipe can build.
 */
bool subject_takes_recipe(const char *given);

/* Adds " [RECIPE]" to its name, for a race among builds. */
void subject_name_recipe(Subject *subject, const char *recipe);
