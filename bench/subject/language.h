/* The languages that a user's program can be in: how each is built, and what it is allowed. */
#pragma once

#include "bench/support/child.h"
#include "engine/problem.h"

/* What a subject is opened for, which decides how C and C++ are built. */
typedef enum { PURPOSE_CHECK, PURPOSE_TIME, PURPOSE_COUNT } Purpose;

typedef struct {
    const Problem *problem;
    const char *source, *folder; /* absolute; the folder is empty, for what is built */

    /* The caller frees these. One of them is set. */
    GStrv argv;
    char *messages; /* the compiler's, if it does not compile */
} Compilation;

/* How much more than the judge's limits a language gets. */
typedef struct {
    double time_factor, extra_seconds;
    uint32_t memory_factor, extra_megabytes;
} Allowance;

typedef struct {
    const char *name;
    const char *extensions[4];
    const char *commands[3]; /* patterns for the name of an interpreter */
    Allowance allowance;
    bool has_threads; /* its runtime has, so it must not be pinned to one CPU */
    /* C and C++ have a recipe and the name that -x takes, for native.h. The others have `build`. */
    const char *recipe, *dialect;
    bool (*build)(Compilation *compilation, GError **error);
} Language;

/* NULL if the name has no known extension. */
const Language *language_of_file(const char *path);

/* An executable that is no known interpreter counts as C. */
const Language *language_of_command(const char *path);

/* Sets `*messages` if the source does not compile. Fails if the compiler or the disk does. */
bool language_run_compiler(const char *const *argv, char **messages, GError **error);

double language_seconds(const Language *language, const Problem *problem);
uint32_t language_megabytes(const Language *language, const Problem *problem);
